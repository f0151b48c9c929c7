"""Runs a session of pytest's tests: the tests in one process, and the student's code in another."""

import json
import os
import queue
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import psutil

from grader.execution.family import Family
from grader.execution.model import MIB, Limits, Outcome, Run, Session, Stop, Suite, Test
from grader.execution.sandbox import Sandbox
from grader.execution.sessions import run_session
from grader.execution.watch import TICK, Watch
from grader.languages.python.encoding import declared_as_utf_8
from grader.languages.python.interpreter import Interpreter, codes
from grader.languages.python.sides import Forked, Side, Started

_PEER = ("wire", "copies", "containers", "tables", "standins", "codec", "peer")
_STUDENT = (*_PEER, "decoys", "student", "server")
_TEACHER = (*_PEER, "reach", "teacher", "modules", "mirror", "fences", "reports", "running")
_USED_BY_TESTS = {"mock": "unittest.mock", "caplog": "logging", "assertLogs": "logging"}
_TEST_PROCESS = Limits(time=0, memory=1024, output=0)
_LOADING_SECONDS = 2.0
"""For collecting the tests, on top of what one of them may take."""
_KEPT_SIDES = 3
_REHEARSAL = b"""\
import pytest, unittest
@pytest.mark.parametrize("a, b", [(n, n) for n in range(9)])
def test_plain(a, b): assert a == b
class Classic(unittest.TestCase):
    def test_classic(self): self.assertEqual(1, 1)
"""
_START = {"start/pytest.ini": b"", "start/rehearsal_of_ours.py": _REHEARSAL}
"""Where pytest starts, apart from the tests."""


class Work(NamedTuple):
    """A compiled program, as a session needs it."""

    request: tuple[Any, ...]
    """What `bridge.student` is given."""
    home: str
    file: str
    preload: tuple[str, ...]
    prepare: Callable[[], None]
    """Fills the scratch folder."""


class Suites:
    def __init__(self, packages: tuple[str, ...], interpreter: Interpreter, sandbox: Sandbox):
        self._packages, self._interpreter, self._sandbox = packages, interpreter, sandbox
        self._students: dict[tuple[str, ...], Side] = {}
        self._teachers: dict[tuple[tuple[str, bytes], ...], Side] = {}
        self._folders: dict[Side, Path] = {}

    def run(self, work: Work, run: Run) -> Outcome:
        session = run.session
        assert session
        if session.tests is not None:
            return run_session(session, partial(self._attempt, work, session, run.shown))
        with self._conversation(work, session, (), run.limits) as conversation:
            return conversation.next(run.limits)

    def close(self) -> None:
        for side in (*self._students.values(), *self._teachers.values()):
            side.close()

    def _attempt(
        self, work: Work, session: Session, shown: bool, tests: Sequence[Test]
    ) -> Iterator[Outcome]:
        most = Limits(*map(max, zip(*(test.limits for test in tests), strict=True)))
        loading = most._replace(time=most.time + _LOADING_SECONDS)
        in_all = most._replace(time=loading.time + sum(test.limits.time for test in tests))
        with self._conversation(work, session, tests, in_all, shown) as conversation:
            if (outcome := conversation.next(loading)) is not _LOADED:
                yield from [outcome] * len(tests)  # No test can be run, however often we try.
                return
            for test in tests:
                yield conversation.next(test.limits)
                if conversation.is_over:
                    return

    @contextmanager
    def _conversation(
        self,
        work: Work,
        session: Session,
        tests: Sequence[Test],
        limits: Limits,
        shown: bool = False,
    ) -> Iterator["_Conversation"]:
        work.prepare()
        suite, packages = session.suite, sorted(self._interpreter.packages)
        used = _used_libraries(suite, packages)
        student = self._student(tuple(dict.fromkeys((*work.preload, *used))))
        teacher = self._teacher(suite, used)
        roots = session.roots or [*dict.fromkeys(test.name.partition("::")[0] for test in tests)]
        job = {
            "tests": [(e.name, e.number, e.limits.output * MIB) for e in tests] or None,
            "roots": roots,
            "may_taint": shown and not set(suite.hidden).isdisjoint(roots),
            "unread": _unread(suite, roots) if shown else [],
            "direct": work.file if session.direct else None,
            "home": work.home,
            "packages": packages,
        }
        job |= {"names": suite.names, "neighbours": suite.neighbours, "shape": suite.shape}
        conversation = _Conversation(student, teacher, self._sandbox)
        try:
            conversation.begin((*work.request, packages), job, limits)
            yield conversation
        finally:
            conversation.end()

    def _student(self, preload: tuple[str, ...]) -> Side:
        if preload not in self._students:
            self._make_room(self._students)
            start = self._interpreter.start_with
            modules = codes(*self._interpreter.INSIDE, *_bridge(_STUDENT))
            self._students[preload] = self._side(
                lambda *last, **options: start(
                    modules, preload, "student", *last, links=False, **options
                )
            )
        return self._students[preload]

    def _teacher(self, suite: Suite, preload: tuple[str, ...]) -> Side:
        if suite.files not in self._teachers:
            self._make_room(self._teachers)
            folder = Path(self._sandbox.private, os.urandom(4).hex())
            files = _START | {f"tests/{n}": data for n, data in suite.files}
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(declared_as_utf_8(data) if name[-3:] == ".py" else data)
            early = codes("inside.packages", "bridge.server")
            place = [str(folder / "tests"), self._sandbox.scratch.root, self._plugins]
            given = (early, preload, [*place, codes(*_bridge(_TEACHER))])
            options: dict[str, Any] = {"readable": [str(folder)], "cwd": folder / "start"}
            side = self._side(partial(self._with_pytest.start_with, *given, **options))
            self._teachers[suite.files], self._folders[side] = side, folder
        return self._teachers[suite.files]

    def _side(self, start: Callable[..., Any]) -> Side:
        return Started(start) if self._sandbox.unconfined else Forked(start)

    def _make_room(self, sides: dict[Any, Side]) -> None:
        if len(sides) == _KEPT_SIDES:
            (side := sides.pop(next(iter(sides)))).close()
            if side in self._folders:
                shutil.rmtree(self._folders.pop(side), ignore_errors=True)

    @cached_property
    def _with_pytest(self) -> Interpreter:
        return Interpreter(("pytest", *self._packages), self._sandbox)

    @cached_property
    def _plugins(self) -> list[str]:
        """The modules of those of the course's packages that are plugins of pytest."""
        offered = metadata.entry_points(group="pytest11") if self._packages else ()
        return [
            e.module for e in offered if e.module.partition(".")[0] in self._interpreter.packages
        ]


def _bridge(names: Sequence[str]) -> Iterator[str]:
    return (f"bridge.{name}" for name in names)


def _unread(suite: Suite, roots: Sequence[str]) -> list[str]:
    """Returns what no visible test may read: source, and the data that only hidden tests name."""
    files = dict(suite.files)
    code = {name for name in files if name.endswith(".py")} | {*suite.hidden, *roots}
    hidden = set(suite.hidden).difference(roots)
    by_hidden, by_others = (
        b"\n".join(files.get(name, b"") for name in names) for names in (hidden, code - hidden)
    )

    def is_hidden_data(path: PurePosixPath) -> bool:
        return path.name.encode() in by_hidden and path.stem.encode() not in by_others

    return [
        name
        for name in files
        if name.endswith(".py") or name in hidden or is_hidden_data(PurePosixPath(name))
    ]


def _used_libraries(suite: Suite, packages: Sequence[str]) -> tuple[str, ...]:
    """Returns what is loaded before a session, so that its time is no test's."""
    wanted = _USED_BY_TESTS | {name: name for name in packages} | {"numpy": "numpy.random"}
    found = (
        module for word, module in wanted.items() if any(word.encode() in d for _, d in suite.files)
    )
    return tuple(
        each for each in dict.fromkeys(found) if "numpy" in packages or "numpy" not in each
    )


_LOADED = Outcome(Stop.ENDED, "loaded")


class _Both:
    """The student's processes, with the time of the test process too: it works for them."""

    def __init__(self, student: Family, teacher: Family) -> None:
        self._student, self._teacher = student, teacher

    def members(self) -> list[psutil.Process]:
        return self._student.members()

    def cpu(self, members: list[psutil.Process]) -> float:
        return self._student.cpu(members) + self._teacher.cpu(self._teacher.members())

    def cap(self, seconds: float, memory: int) -> None:
        self._student.cap(seconds, memory)


class _Conversation:
    """Both processes of one attempt, and the lines that the test process reports."""

    def __init__(self, student: Side, teacher: Side, sandbox: Sandbox) -> None:
        self._student, self._teacher, self._sandbox = student, teacher, sandbox
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.is_over = False

    def begin(self, request: object, job: object, limits: Limits) -> None:
        with ExitStack() as stack:
            (asked, asking), (answered, answering), (reports, reporting) = (
                os.pipe() for _ in "abc"
            )
            for each in (asked, asking, answered, answering, reporting):
                stack.callback(os.close, each)
            threading.Thread(target=self._read, args=(reports,), daemon=True).start()
            self._student.begin(request, (asked, answering), limits)
            own = _TEST_PROCESS._replace(
                time=limits.time, memory=limits.memory + _TEST_PROCESS.memory
            )
            self._teacher.begin(job, (answered, asking, reporting), own)

    def next(self, limits: Limits) -> Outcome:
        """Returns the outcome of what the test process reports next."""
        watch = None
        while True:
            with suppress(queue.Empty):
                line = self._lines.get(timeout=TICK)
                break
            # Most tests are over within a tick, and need not be measured.
            if watch is None:
                family = _Both(self._student.family, self._teacher.family)
                watch = Watch(Run((), limits), self._sandbox.scratch, family)
                watch.start()
            elif stop := watch.check():
                self.end(at_once=True)
                return watch.outcome(stop, b"", None)
        outcome = self._outcome(line)
        if watch and outcome is not _LOADED and outcome.reply:
            outcome = outcome._replace(stop=watch.measure() or outcome.stop, cpu=watch.cpu)
        return outcome

    def end(self, at_once: bool = False) -> tuple[int | None, int | None]:
        """Returns the status of the student's child, and that of the test process."""
        self.is_over = True
        try:
            student = self._student.end(at_once=True) if at_once else None
            teacher = self._teacher.end()  # Once the child is gone, it ends by itself.
        finally:
            status = self._student.end()
        return student if at_once else status, teacher

    def _outcome(self, line: bytes) -> Outcome:
        if not line.endswith(b"\n"):
            status = self.end()[1]
            return (
                Outcome(Stop.ENDED, status=status)
                if status
                else Outcome(Stop.FAILED, printed="the test process ended")
            )
        match json.loads(line):
            case "loaded":
                return _LOADED
            case [stop, None, printed, lacked]:
                return Outcome(Stop(stop), "", printed, status=self.end()[0], lacked=lacked)
            case [_, reply, printed, lacked]:
                self.is_over = (
                    reply["test"]["state"] == "uncrossed" and "missing" not in reply["test"]
                )
                return Outcome(Stop.ENDED, json.dumps(reply), printed, lacked=lacked)
        return Outcome(Stop.ENDED, line.decode())

    def _read(self, descriptor: int) -> None:
        with open(descriptor, "rb") as reports:
            for line in reports:
                self._lines.put(line)
        self._lines.put(b"")
