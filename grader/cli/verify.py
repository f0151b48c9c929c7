"""`grader verify`."""

from pathlib import Path

from grader.api import load_course
from grader.cli.terminal import progress, say
from grader.errors import in_file_order
from grader.feedback import verify as feedback
from grader.judging.answers import build_answers
from grader.judging.verify import Advice, checks, warnings
from grader.session import Options, local_runner


def run(folder: Path, jobs: int | None) -> int:
    course = load_course(folder)
    with local_runner(course, Options(jobs)) as runner, progress("Verifying") as advance:
        answers = build_answers(course, runner)
        problems = list(answers.problems)
        planned = list(checks(answers, runner))
        solutions = len(planned) - len(answers.groups)
        planned += feedback.checks(answers, runner)
        for found in runner.each(lambda check: list(check.run()), planned):
            problems += found
            advance(len(planned))
        problems += warnings(answers, runner)
    for warning in in_file_order(each for each in problems if isinstance(each, Advice)):
        say(f"warning: {warning}")
    for problem in (ordered := in_file_order(p for p in problems if not isinstance(p, Advice))):
        say(str(problem))
    if ordered:
        say(f"The course is not sound: {len(ordered)} to mend.")
        return 1
    cases = sum(len(group.cases) for group in answers.groups)
    say(f"The course is sound. Cases: {cases}. Accepted solutions and mistakes: {solutions}.")
    return 0
