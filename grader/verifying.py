"""All checks of a course, for `grader verify` and for pytest."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.course.load import TASKS_FILE, read_course
from grader.errors import CourseError
from grader.feedback import verify as feedback
from grader.judging import verify
from grader.judging.answers import build_answers
from grader.judging.runner import Runner
from grader.session import Options, local_runner


class Plan(NamedTuple):
    checks: list[verify.Check]
    runner: Runner
    cases: int
    solutions: int


@contextmanager
def plan_checks(folder: Path, jobs: int | None) -> Iterator[Plan]:
    """Raises CourseError if `tasks.yaml` cannot be read."""
    course, faults = read_course(folder)
    with local_runner(course, Options(jobs)) as runner:
        answers = build_answers(course, runner)
        if faults:
            raise CourseError([*faults, *answers.problems])
        own = list(verify.checks(answers, runner))
        checks = [
            verify.Check(TASKS_FILE, partial(iter, answers.problems)),
            *own,
            *feedback.checks(answers, runner),
            verify.Check("advice", partial(verify.warnings, answers, runner)),
        ]
        cases = sum(len(group.cases) for group in answers.groups)
        yield Plan(checks, runner, cases, len(own) - len(answers.groups))
