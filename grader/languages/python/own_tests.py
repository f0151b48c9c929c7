"""Runs a student's own tests in one process, and the solution that they test in another."""

import os
import posixpath
import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import psutil

from grader.execution.family import Family
from grader.execution.model import MIB, Limits, Outcome, Program, Run, Stop
from grader.execution.sandbox import Sandbox
from grader.execution.watch import TICK, Watch
from grader.languages.python.interpreter import Interpreter, codes
from grader.languages.python.sides import Forked, Side, Started
from grader.text import stem_of, words_in

_PEER = ("wire", "copies", "containers", "tables", "standins", "codec", "peer")
_MODULES = {
    "examiner": (*_PEER, "examiner", "server"),
    "subject": (*_PEER, "decoys", "student", "reach", "subject", "server"),
}
_FOR_PYTEST = 256
"""MiB."""


class OwnTests:
    def __init__(self, packages: tuple[str, ...], interpreter: Interpreter, sandbox: Sandbox):
        self._sandbox, self.packages = sandbox, sorted(interpreter.packages)
        preload = (*self.packages, *["numpy.random"] * ("numpy" in self.packages))
        with_pytest = Interpreter(("pytest", *packages), sandbox)
        self._examiner = self._side(with_pytest, "examiner", preload)
        self._subject = self._side(interpreter, "subject", preload)

    def run(self, tests: Any, solution: Any, run: Run) -> Outcome:
        """Takes the jobs of both processes. The scratch folder must hold the student's files."""
        lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        try:
            self._begin(tests, solution, run.limits, lines.put)
            watch = Watch(run, self._sandbox.scratch, _Pair(self._examiner, self._subject))
            watch.start()
            while True:
                with suppress(queue.Empty):
                    line = lines.get(timeout=TICK)
                    break
                if stop := watch.check():
                    return watch.outcome(stop, b"", None)
            stop = watch.measure() or Stop.ENDED
            return watch.outcome(stop, line, self._examiner.end())
        finally:
            try:
                self._examiner.end(at_once=True)
            finally:
                self._subject.end()

    def close(self) -> None:
        self._examiner.close()
        self._subject.close()

    def _begin(
        self, tests: Any, solution: Any, limits: Limits, deliver: Callable[[bytes], None]
    ) -> None:
        with ExitStack() as stack:
            (asked, asking), (answered, answering), (reports, reporting) = (
                os.pipe() for _ in "abc"
            )
            for each in (asked, asking, answered, answering, reporting):
                stack.callback(os.close, each)
            threading.Thread(target=_read, args=(reports, deliver), daemon=True).start()
            self._subject.begin(solution, (asked, answering), limits)
            roomy = limits._replace(memory=limits.memory + _FOR_PYTEST)
            self._examiner.begin(tests, (answered, asking, reporting), roomy)

    def _side(self, interpreter: Interpreter, name: str, preload: Sequence[str]) -> Side:
        modules = codes(*interpreter.INSIDE, *(f"bridge.{each}" for each in _MODULES[name]))
        start = partial(interpreter.start_with, modules, tuple(preload), name, links=False)
        return Started(start) if self._sandbox.unconfined else Forked(start)


def as_subject(programs: Sequence[tuple[Program, bytes]]) -> tuple[set[str], list[Any]]:
    """Returns the words in the first program, and each program as `bridge.subject` loads it."""
    loaded = []
    for number, (program, code) in enumerate(programs):
        folder = posixpath.join(posixpath.dirname(program.entry), "")
        beside = {p.removeprefix(folder): d for p, d in program.files.items() if p != program.entry}
        modules = {
            path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): data
            for path, data in beside.items()
            if path.endswith(".py")
        }
        loaded.append(("_other" if number else stem_of(program.entry), code, modules))
    sources = (
        data.decode(errors="replace") for each, _ in programs[:1] for data in each.files.values()
    )
    return words_in("\n".join(sources)), loaded


def _read(descriptor: int, deliver: Callable[[bytes], None]) -> None:
    with open(descriptor, "rb") as reports:
        deliver(reports.readline(MIB))


class _Pair:
    """Both processes, which share the limits."""

    def __init__(self, *sides: Side) -> None:
        self._families: list[Family] = [side.family for side in sides]

    def members(self) -> list[psutil.Process]:
        return [member for family in self._families for member in family.members()]

    def cpu(self, members: list[psutil.Process]) -> float:
        return sum(family.cpu(family.members()) for family in self._families)

    def cap(self, seconds: float, memory: int) -> None:
        for family in self._families:
            family.cap(seconds, memory)
