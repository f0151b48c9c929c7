"""Gives each run a newly started interpreter. This needs nothing that Windows lacks."""

import os
import subprocess
import threading
import time
from collections.abc import Callable
from typing import IO

from grader import values
from grader.execution.family import family, kill_tree
from grader.execution.model import Limits, Outcome, Stop
from grader.execution.python.inside.child import READY
from grader.execution.python.interpreter import Interpreter
from grader.execution.sandbox import unprivileged_user
from grader.execution.scratch import Scratch
from grader.execution.watch import TICK, Watch

_START_SECONDS = 120


class _Replies:
    """The child's first line says that it is ready, and its second is the reply."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.ready = threading.Event()
        self.complete = threading.Event()

    def add(self, data: bytes) -> None:
        if len(self.data) < 2 * values.MAX_BYTES:
            self.data += data
        if b"\n" in data and self.data.startswith(READY):
            self.ready.set()
            if self.data.count(b"\n") > 1:
                self.complete.set()


class Spawning:
    def __init__(self, interpreter: Interpreter, scratch: Scratch, preload: tuple[str, ...]):
        self._interpreter = interpreter
        self._scratch = scratch
        self._preload = tuple(name for name in preload if name in interpreter.packages)

    def run(self, request: object, limits: Limits) -> Outcome:
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        arguments = (request, unprivileged_user())
        child = self._interpreter.start("spawned", self._preload, *arguments, bufsize=-1, **pipes)
        watch = Watch(limits, self._scratch, lambda: family(child.pid))
        replies = _Replies()
        readers = [_read(child.stdout, watch.add_output), _read(child.stderr, replies.add)]
        try:
            stop = _await(child, watch, replies)
            status = child.poll()
        finally:
            kill_tree(child.pid)
            child.wait()
        for reader in readers:
            reader.join(2)  # A process that left the group may hold the pipe open for ever.
        if not replies.ready.is_set():
            raise OSError(f"Python could not start: {replies.data.decode(errors='replace')}")
        return watch.outcome(stop, bytes(replies.data.partition(b"\n")[2]), status)

    def close(self) -> None:
        """Nothing outlives a run."""


def _await(child: subprocess.Popen[bytes], watch: Watch, replies: _Replies) -> Stop:
    deadline = time.monotonic() + _START_SECONDS
    while not replies.ready.wait(TICK):
        if child.poll() is not None or time.monotonic() > deadline:
            return Stop.ENDED
    watch.start_at(float(replies.data.partition(b"\n")[0].removeprefix(READY)))
    # The child stays alive after its reply, because not every system can measure a dead one.
    while not replies.complete.wait(TICK) and child.poll() is None:
        if stop := watch.check():
            return stop
    return watch.measure() or Stop.ENDED


def _read(pipe: IO[bytes] | None, sink: Callable[[bytes], None]) -> threading.Thread:
    def pump() -> None:
        assert pipe
        with pipe:
            while data := os.read(pipe.fileno(), 1 << 16):
                sink(data)

    thread = threading.Thread(target=pump, daemon=True)
    thread.start()
    return thread
