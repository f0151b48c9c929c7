"""Runs the tests of a session, whatever their language, so that a deadly one costs only itself.

What a host hands back for one test is an `Outcome`. Its reply is one that `read_reply` reads, with
the student's exception if there was one, and under "test" the fields of a `Report`.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from typing import Any, NamedTuple

from grader.execution.model import Outcome, Session, Stop, Test

PASSED, FAILED, SKIPPED, UNCROSSED = "passed", "failed", "skipped", "uncrossed"
_GIVEN_UP = Outcome(Stop.TIME)
_BY_THE_MACHINE = (Stop.WALL, Stop.FAILED, Stop.PROCESSES)
Attempt = Callable[[Sequence[Test]], Iterator[Outcome]]
"""Starts both processes, and yields each test's outcome until one of them has died."""


class Report(NamedTuple):
    """What the test process says of one test. Any text may quote the test, or the student."""

    state: str = FAILED
    """UNCROSSED if it needs something that cannot pass between the processes."""
    line: Sequence[Any] = ()
    """The file and line in the tests where it ended."""
    message: str = ""
    call: str = ""
    """The last call of the student's code."""
    place: Sequence[Any] = ()
    """The student's file and line of what was called, unchecked."""
    expected: str | None = None
    got: str | None = None
    missing: str = ""
    """A name that the reference has and the student lacks, which the test needs."""
    operators: Sequence[str] = ()
    """The student's operators that were shown plain data, and so could agree with anything."""
    gullible: bool = False
    """Whether the student's equality also said yes to a decoy."""
    tainted: bool = False
    """Whether the student may have seen a hidden test's data before this visible one."""


class Found(NamedTuple):
    """A test as a run without tests lists it, under "found". Its "shape" goes into the `Suite`."""

    id: str
    name: str
    number: int
    file: str
    line: int
    source: str


def report_of(outcome: Outcome) -> Report | None:
    data = json.loads(outcome.reply or "{}").get("test")
    return None if data is None else Report(**data)


def run_session(session: Session, attempt: Attempt) -> Outcome:
    """Returns one outcome that holds each test's. `outcome_of` takes them out again."""
    tests, done = session.tests or (), dict[Test, Outcome]()
    while left := _left(tests, done):
        with closing(attempt(left)) as outcomes:  # type: ignore[type-var]
            done.update(zip(left, outcomes, strict=False))
        if left[0] not in done:
            raise OSError("the tests could not start")
    each = [done.get(test, _GIVEN_UP) for test in tests]
    is_doubtful = any(map(_may_be_the_machines, tests, each))
    # A session that the machine may have decided runs again alone, and is not kept.
    return Outcome(Stop.WALL if is_doubtful else Stop.ENDED, files=json.dumps(each))


def outcome_of(whole: Outcome, test: Test, index: int) -> Outcome:
    """Returns one test's outcome, or the session's if that never got to its tests."""
    if not whole.files:
        return whole
    outcome = _unpacked(whole.files)[index]
    is_late = outcome.stop is Stop.ENDED and outcome.cpu > test.limits.time
    return outcome._replace(stop=Stop.TIME, reply="") if is_late else outcome


@lru_cache(maxsize=16)
def _unpacked(text: str) -> list[Outcome]:
    return [Outcome(Stop(stop), *rest) for stop, *rest in json.loads(text)]


def _left(tests: Sequence[Test], done: dict[Test, Outcome]) -> list[Test]:
    """Returns the tests yet to run, without those of a group whose first ones all timed out."""
    ran = Counter(test.group for test in done)
    late = Counter(test.group for test, outcome in done.items() if outcome.stop is Stop.TIME)
    return [
        test
        for test in tests
        if test not in done
        and not (test.patience and test.patience <= ran[test.group] == late[test.group])
        and not (test.patience == 0 and late[test.group])
    ]


def _may_be_the_machines(test: Test, outcome: Outcome) -> bool:
    is_near = outcome.stop is Stop.ENDED and outcome.cpu > test.limits.time
    return is_near or outcome.stop in _BY_THE_MACHINE or outcome.was_killed
