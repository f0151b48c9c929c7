"""Talks to a child over its standard streams, with nothing that Windows lacks.

Its standard error carries one line when it is ready, and then one line for each reply.
"""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from grader import values
from grader.execution.model import Stop
from grader.execution.sandbox import Child
from grader.execution.watch import TICK, Watch

READY = b"ready "
END_OF_OUTPUT = b"\xff"
"""A child that serves several runs prints this after each. It is no part of any UTF-8 text."""
_START_SECONDS = 120
_LAST_WORDS_SECONDS = 0.5


class Piped:
    def __init__(self, child: Child) -> None:
        self.child = child
        self.output_ended = threading.Event()
        self._watch: Watch | None = None
        self._early_output = b""
        self._lock = threading.Lock()
        self._lines: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._unfinished = bytearray()
        self._received = 0
        self._readers = [
            _read(child.process.stdout, self._add_output),
            _read(child.process.stderr, self._add_reply),
        ]

    def await_ready(self) -> None:
        """Waits for the child to start, however slowly. Raises OSError if it does not."""
        said = b""
        with suppress(queue.Empty):
            while (line := self._lines.get(timeout=_START_SECONDS)) is not None:
                if line.startswith(READY):
                    return
                said += line + b"\n"
        self.end()
        cause = (self._early_output + said).decode(errors="replace").strip()
        raise OSError(f"a child could not start: {cause[-500:]}")

    def attach(self, watch: Watch) -> None:
        """Hands the child's output to this watch from now on."""
        with self._lock:
            self._watch, self._received = watch, 0
            self.output_ended.clear()
            watch.add_output(self._early_output)
            self._early_output = b""

    def send(self, request: bytes) -> None:
        """Writes the request in a thread, so that a child that does not read holds nobody up."""

        def write() -> None:
            assert self.child.process.stdin
            with suppress(OSError, ValueError):
                self.child.process.stdin.write(request)
                self.child.process.stdin.flush()

        threading.Thread(target=write, daemon=True).start()

    def await_reply(self) -> tuple[Stop, bytes]:
        """Returns why the run ended, and the reply if there is one."""
        assert self._watch
        while True:
            with suppress(queue.Empty):
                if (line := self._lines.get(timeout=TICK)) is not None:
                    with self._lock:
                        return self._watch.measure() or Stop.ENDED, line
            if self.child.process.poll() is not None and self._lines.empty():
                self._readers[1].join(_LAST_WORDS_SECONDS)
                if self._lines.empty():
                    with self._lock:  # The system may have ended it, at a cap.
                        return self._watch.measure() or Stop.ENDED, b""
            with self._lock:
                if stop := self._watch.check():
                    return stop, b""

    def end(self) -> int | None:
        """Kills the child, reads what it left, and returns its status if it had ended itself."""
        status = self.child.process.poll()
        self.child.end()
        deadline = time.monotonic() + 2  # An unconfined stray may hold a pipe open for ever.
        for reader in self._readers:
            reader.join(max(deadline - time.monotonic(), 0))
        if self.child.process.stdin:
            with suppress(OSError):
                self.child.process.stdin.close()
        return status

    def _add_output(self, data: bytes) -> None:
        with self._lock:
            if self._watch:
                self._watch.add_output(data.removesuffix(END_OF_OUTPUT))
            else:
                self._early_output = (self._early_output + data)[-(1 << 20) :]
            if not data or data.endswith(END_OF_OUTPUT):
                self.output_ended.set()

    def _add_reply(self, data: bytes) -> None:
        self._received += len(data)
        if not data:
            self._lines.put(None)
        elif self._received < 4 * values.MAX_BYTES:
            self._unfinished += data
            if b"\n" in data:
                *lines, self._unfinished = self._unfinished.split(b"\n")
                for line in lines[:100]:
                    self._lines.put(bytes(line))


def _read(pipe: IO[bytes] | None, sink: Callable[[bytes], None]) -> threading.Thread:
    """Starts a thread that hands all data to the sink, and at the end an empty piece."""

    def pump() -> None:
        assert pipe
        with pipe:
            while data := os.read(pipe.fileno(), 1 << 16):
                sink(data)
        sink(b"")

    thread = threading.Thread(target=pump, daemon=True)
    thread.start()
    return thread
