"""Passes lines between the two JVMs as they come, while the worker's own thread watches both."""

import json
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from grader import values
from grader.execution.family import Family
from grader.execution.piped import END_OF_OUTPUT, Piped
from grader.execution.sandbox import Child
from grader.execution.watch import TICK

_FROM_THE_OTHER = b">"
_LONGEST_LINE = 4 * values.MAX_BYTES
_FREE_SECONDS = 10.0
_TRACE_OF_WORK = 1e-9


class _Wire(Piped):
    """After the first line, it hands each to `heard` in the reader's own thread."""

    def __init__(self, child: Child) -> None:
        self.has_ended = False
        self._is_ready = False
        self._writing = threading.Lock()
        super().__init__(child)

    def heard(self, line: bytes) -> None:
        raise NotImplementedError

    def await_ready(self) -> None:
        super().await_ready()
        self._is_ready = True

    def tell(self, line: bytes) -> None:
        """Writes a line. This waits until the child reads it, or is ended."""
        assert self.child.process.stdin
        with self._writing, suppress(OSError, ValueError):
            self.child.process.stdin.write(line + b"\n")
            self.child.process.stdin.flush()

    def _add_output(self, data: bytes) -> None:
        super()._add_output(data)
        self._early_output = self._early_output.removesuffix(END_OF_OUTPUT)

    def _add_reply(self, data: bytes) -> None:
        if not self._is_ready:
            super()._add_reply(data)
        elif len(self._unfinished) < _LONGEST_LINE:
            self._unfinished += data
            if b"\n" in data:
                *lines, self._unfinished = self._unfinished.split(b"\n")
                for line in lines:
                    self.heard(bytes(line))
        self.has_ended = not data or len(self._unfinished) >= _LONGEST_LINE


class SolutionWire(_Wire):
    def __init__(self, child: Child, reply: Callable[[bytes], None]) -> None:
        self._reply = reply
        self.is_asked = False
        self.answers = 0
        super().__init__(child)

    def ask(self, line: bytes) -> None:
        self.is_asked = True
        self.tell(line)

    def await_idle(self, seconds: float) -> None:
        """Waits until it has done what it was told, and all that it printed has arrived."""
        self.output_ended.clear()
        self.send(b".\n")
        self.output_ended.wait(seconds)

    def heard(self, line: bytes) -> None:
        if self.is_asked and line.startswith(b"{"):  # One line for each, so that it cannot flood.
            self.is_asked = False
            self.answers += 1
            self._reply(_FROM_THE_OTHER + line.replace(b"\r", b""))


class TestsWire(_Wire):
    def __init__(self, child: Child) -> None:
        self.solution: SolutionWire | None = None
        self._events: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        super().__init__(child)

    def order(self, verb: str, **fields: object) -> None:
        self.tell(json.dumps({"do": verb, **fields}).encode())

    def event(self) -> dict[str, Any] | None:
        """Returns what the tests' JVM says to the worker, or None after a tick without."""
        with suppress(queue.Empty):
            return self._events.get(timeout=TICK)
        return None

    def heard(self, line: bytes) -> None:
        if line.startswith(b"{"):
            self._events.put(json.loads(line))
        elif line.startswith(_FROM_THE_OTHER) and (solution := self.solution):
            solution.ask(line.removeprefix(_FROM_THE_OTHER))


class Both:
    """Fits `Family`. The tests' time counts only once it is too much for JUnit's own work."""

    def __init__(self, tests: Family, wire: SolutionWire | None) -> None:
        self._tests, self._wire = tests, wire
        self._solution = wire.child.family if wire else None
        self._of_tests = tests.members()
        self._free = tests.cpu(self._of_tests) + _FREE_SECONDS

    def members(self) -> list[psutil.Process]:
        return [*self._of_tests, *(self._solution.members() if self._solution else ())]

    def cpu(self, members: list[psutil.Process]) -> float:
        own = self._solution.cpu(members[len(self._of_tests) :]) if self._solution else 0.0
        # Both wait while a line passes this worker. That must not look like sleep.
        own += self._wire.answers * _TRACE_OF_WORK if self._wire else 0.0
        return own + max(self._tests.cpu(self._of_tests) - self._free, 0.0)

    def cap(self, seconds: float, memory: int) -> None:
        if self._solution:
            self._solution.cap(seconds, memory)
