"""Joins the cases that are tests into sessions: one for the visible, and one for the hidden."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.execution.model import Session, Suite
from grader.key.model import Case, Part, Task


def in_sessions(cases: Sequence[Case], suite: Suite) -> list[Case]:
    """Returns the cases, each with its session. They must be in the order in which they run."""
    runs = [case.run for case in cases]
    sessions = {
        shown: Session(suite, tuple(run.test for run in runs if run.test and run.shown is shown))
        for shown in (True, False)
    }
    return [replace(c, run=c.run._replace(session=sessions[c.run.shown])) for c in cases]


def suite_of(task: Task) -> Suite | None:
    sessions = (case.run.session for part in task.parts for case in part.cases[:1])
    return next((session.suite for session in sessions if session), None)


def tests_of(task: Task) -> list[Case]:
    """Returns the cases that are tests, in the order in which they run."""
    return sorted((c for part in task.parts for c in part.cases if c.run.test), key=place_of)


def place_of(case: Case) -> int:
    """Returns when a test runs in its session, and 0 for any other case."""
    run = case.run
    return run.session.places[run.test] if run.session and run.test else 0


def hurried(task: Task) -> Task:
    """Returns the task with tests that a part gives up on after its first timeout."""
    if (suite := suite_of(task)) is None:
        return task
    parts = {case: part.id for part in task.parts for case in part.cases}
    tests = {
        case: replace(
            case, run=case.run._replace(test=test._replace(group=parts[case], patience=0))
        )
        for case in tests_of(task)
        if (test := case.run.test)
    }
    return with_tests(task, tests, suite)


def only_tests(task: Task, tests: Sequence[Case], suite: Suite) -> Task:
    """Returns the task with no other of its tests than these."""
    return with_tests(task, dict(zip(tests, tests, strict=True)), suite)


def with_tests(task: Task, tests: Mapping[Case, Case], suite: Suite) -> Task:
    """Returns the task with these cases replaced, to run in this order, and with no other test."""
    joined = dict(zip(tests, in_sessions(list(tests.values()), suite), strict=True))

    def kept(cases: Sequence[Case]) -> Iterator[Case]:
        return (joined.get(c, c) for c in cases if c in joined or not c.run.test)

    def part_with(part: Part) -> Part:
        groups = (replace(group, cases=tuple(kept(group.cases))) for group in part.groups)
        return replace(part, groups=tuple(group for group in groups if group.cases))

    return replace(task, parts=tuple(map(part_with, task.parts)))
