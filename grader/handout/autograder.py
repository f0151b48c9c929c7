"""What `run_autograder` starts on Gradescope, with the folder /autograder as its argument."""

import sys
from functools import partial
from pathlib import Path

from grader.execution.model import Setup
from grader.execution.pool import Pool
from grader.execution.sandbox import unprivileged_user
from grader.exports.gradescope import GRADESCOPE
from grader.exports.protocol import Audience
from grader.feedback.explainer import Explainer
from grader.feedback.prepared import Prepared
from grader.grading.cache import Cache
from grader.grading.runner import Runner
from grader.grading.submission import grade_submission
from grader.intake.entries import folder_entries
from grader.intake.submission import Submission
from grader.key.file import read_key
from grader.languages.registry import HOSTS
from grader.results.model import Verdict
from grader.results.run import Results
from grader.wording import Wording
from grader.writing.files import write_file


def main(root: Path) -> None:
    """Grades the one submission under `root`, and writes Gradescope's results there."""
    stored = read_key(root / "source/answer-key.json")
    setup = Setup(HOSTS, stored.packages, (str(root / "source"), str(root / "results")))
    submission = Submission("", "", partial(folder_entries, str(root / "submission")))
    # One job: without Landlock, two children would be one user, and could read each other's input.
    with Runner(Pool(setup, jobs=1), Cache(None)) as runner:
        if runner.executor.runtime.unconfined and unprivileged_user() is None:
            sys.exit("Student code can be neither confined nor run as another user.")
        graded = grade_submission(submission, stored.key, runner)
        student = Explainer(Prepared).student(submission, graded, runner)
        confined = not runner.executor.runtime.unconfined
    words = Wording(stored.lang)
    for finding in (each for part in student.parts for each in part.findings):
        if finding.verdict is Verdict.GRADER_ERROR and finding.reason:
            # Gradescope then shows that the autograder failed, and not a mark that is too low.
            sys.exit(words(finding.reason))
    results = Results(stored.key.title, stored.lang, (student,), confined, warnings=())
    data = GRADESCOPE.write(results, Audience(words))
    write_file(root / "results/results.json", data, lambda found: found.startswith(b'{"score": '))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
