"""Names a mistake by the way in which tests fail, where there are no inputs to search."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from grader.feedback.attempts import RIGHT
from grader.feedback.diagnosis import Suspect
from grader.grading.disclosure import Judged
from grader.grading.exam import Exam
from grader.grading.folders import hint_of
from grader.grading.reference import Reference
from grader.grading.runner import Runner
from grader.grading.solutions import named_parts, solutions, teachers_exam
from grader.key.model import Case, Part, Task
from grader.kinds.trial import EXHAUSTED, NO_ANSWER
from grader.results.model import Verdict
from grader.stamps import digest

_WITH_VALUE, _WITHOUT_VALUE = "=", "!"
_BLAND = ("", "None", "null", "True", "true", "False", "false", "0", "0.0", "''", "[]", "{}", "()")
"""Wrong values that all sorts of bugs give."""
_ENOUGH = 3
_ADDRESS = re.compile(r"(?<= at 0x)[0-9a-fA-F.]+|(?<=@)[0-9a-f]{5,8}\b")
Answers = Sequence[str | None]


def answer_of(judged: Judged) -> str | None:
    """Returns a text that is equal where a test ends alike, or None if it did not run.

    Handouts store these texts, so they must stay as they are.
    """
    verdict, got = judged.judgement.finding.verdict, judged.judgement.got
    if verdict is Verdict.PASSED:
        return RIGHT
    if verdict in EXHAUSTED:
        return _WITHOUT_VALUE + verdict
    if verdict not in (Verdict.WRONG_ANSWER, Verdict.ERROR) or judged.got is NO_ANSWER:
        return None
    is_telling = got is not NO_ANSWER and got not in _BLAND
    # The value comes first, so that the same one in several tests is seen to be the same.
    value = _WITH_VALUE + digest(_ADDRESS.sub("", got)).hex()[:8] if is_telling else _WITHOUT_VALUE
    whole = _ADDRESS.sub("", repr((judged.got, judged.judgement.said)))
    return f"{value} {digest(whole).hex()[:16]}"


def is_beyond_chance(answers: Answers) -> bool:
    """Returns whether no other bug is likely to fail the tests in just this way.

    That takes two failures, one of them with a telling value, or else three. Code that fails
    all tests must also give different values, which a stub or a constant does not.
    """
    failed = [each for each in answers if each and each != RIGHT]
    values = {each.partition(" ")[0] for each in failed if each.startswith(_WITH_VALUE)}
    is_varied = RIGHT in answers or len(values) > 1
    return all(answers) and is_varied and len(failed) + len(values) >= _ENOUGH


def named(answers: Answers, cases: Sequence[Case], suspects: Sequence[Suspect]) -> Suspect | None:
    """Returns the one mistake under which each test ends as it does here."""
    alike = [each for each in suspects if list(each.answers(cases)) == list(answers)]
    return alike[0] if len(alike) == 1 else None


def mistakes_under_test(
    reference: Reference, task: Task, part: Part, runner: Runner
) -> dict[str, Suspect]:
    """Returns a part's mistakes by their files. Each is run when its answers are first asked."""
    return {
        file: Suspect(
            name=posixpath.splitext(program.entry)[0],
            hint=hint_of(program),
            answers=partial(_answers, teachers_exam(program, task, runner, [part]), part),
        )
        for file, program in solutions(reference, "mistakes", task)
        if runner.version(program.language) and part.id in (named_parts(program) or [part.id])
    }


def _answers(exam: Exam, part: Part, cases: Iterable[Case]) -> Iterator[str | None]:
    if new := [(part, case) for case in part.counted if case not in exam.done]:
        exam.done |= {each.case: each for each in exam.judged(new)}
    return (answer_of(exam.done[case]) for case in cases)
