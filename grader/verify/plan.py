"""All checks of a course, for `grader verify` and for pytest."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.course.load import TASKS_FILE, read_course
from grader.errors import Advice, CourseError, Problem
from grader.execution.model import Program
from grader.feedback.fresh import FreshEvidence
from grader.grading.answers import Answers, build_answers
from grader.grading.reference import Reference
from grader.grading.runner import Runner
from grader.grading.solutions import solutions
from grader.grading.workers import Options, local_runner
from grader.key.model import Task
from grader.kinds.registry import kind_of, solved_parts
from grader.verify.cases import check_group, constant_answers, left_to_chance
from grader.verify.feedback import check_feedback, check_hints
from grader.verify.mutants import Trials
from grader.verify.own_tests import check_own_tests
from grader.verify.solutions import check_accepted, check_mistake
from grader.verify.suites import check_named, check_steady
from grader.wording import told


class Check(NamedTuple):
    name: str
    run: Callable[[], Iterator[Problem]]


class Plan(NamedTuple):
    checks: list[Check]
    runner: Runner
    cases: int
    solutions: int
    trials: list[Trials]


@contextmanager
def plan_checks(folder: Path, jobs: int | None) -> Iterator[Plan]:
    """Yields the checks of a course, on a runner without a cache, so that all runs afresh."""
    course, faults = read_course(folder)
    with local_runner(course, Options(jobs)) as runner:
        answers = build_answers(course, runner)
        if faults:
            raise CourseError([*faults, *answers.problems])
        checks = [Check(TASKS_FILE, partial(iter, answers.problems))]
        checks += [Check("tests", partial(iter, answers.notices))] if answers.notices else []
        for each in answers.groups:
            name = f"{each.task.id}/{each.part.id}/{each.group.id}"
            checks.append(Check(name, partial(check_group, each, runner)))
        evidence, count = FreshEvidence(answers, runner), 0
        for task, reference in _whole_tasks(answers):
            for place, check in (("accepted", check_accepted), ("mistakes", check_mistake)):
                for name, program in solutions(reference, place, task):
                    can_run = runner.version(program.language) is not None
                    count += can_run
                    run = partial(check, name, program, task, runner)
                    checks.append(
                        Check(name, run if can_run else partial(_unchecked, name, program))
                    )
            checks += _feedback_checks(task, reference, evidence, runner)
        checks.append(Check("advice", partial(_advice, answers)))
        cases = sum(len(each.cases) for each in answers.groups)
        tried = (
            each for each in _whole_tasks(answers) if any(p.counted for p in solved_parts(each[0]))
        )
        trials = [Trials(task, reference, evidence, runner) for task, reference in tried]
        yield Plan(checks, runner, cases=cases, solutions=count, trials=trials)


def _advice(answers: Answers) -> Iterator[Problem]:
    yield from constant_answers(answers)
    yield from left_to_chance(answers)


def _whole_tasks(answers: Answers) -> Iterator[tuple[Task, Reference]]:
    """Yields the tasks whose cases are all answered, as nothing can be judged by half a key."""
    for task in answers.key.tasks:
        groups = [group for group in answers.groups if group.task.id == task.id]
        if groups and all(group.cases and not group.problems for group in groups):
            yield task, groups[0].reference


def _feedback_checks(
    task: Task, reference: Reference, evidence: FreshEvidence, runner: Runner
) -> Iterator[Check]:
    yield Check(f"{task.id}/hints", partial(check_hints, reference, task))
    for part in (part for part in task.parts if part.counted):
        check = partial(check_feedback, reference, evidence(task, part))
        if kind_of(task, part).wants_tests:
            check = partial(check_own_tests, reference, task, part, runner)
        elif not kind_of(task, part).has_inputs:
            check = partial(check_named, reference, task, part, runner)
            steady = partial(check_steady, reference, task, part, runner)
            yield Check(f"{task.id}/{part.id}/again", steady)
        yield Check(f"{task.id}/{part.id}/feedback", check)


def _unchecked(name: str, program: Program) -> Iterator[Problem]:
    yield Advice(name, None, told("verify_unchecked", language=program.language))
