"""The local executor: one worker a core, replaced when it dies."""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.errors import GraderError, text_of
from grader.execution import scratch
from grader.execution.model import Closed, Outcome, Program, Run, Runtime, Setup, Stop
from grader.wording import told

_START = """
import sys
sys.path.insert(0, sys.argv[1])
try:
    from grader.execution.worker import main
except ImportError as error:
    sys.exit(str(error))
main(*sys.argv[2:])
"""


class _Lost(Exception):
    """A worker died."""


class _Worker:
    def __init__(self, hosts: Iterable[tuple[str, str]] = ()) -> None:
        self._greeting: Runtime | GraderError | None = None
        self._greeting_lock = threading.Lock()
        self._may_have_children = False
        self._folder = tempfile.mkdtemp(prefix="grader-")
        arguments = [str(Path(__file__).parents[2]), self._folder, *dict(hosts).values()]
        # A session of its own keeps Ctrl-C away from it, and identifies all that it starts.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def set_up(self, setup: Setup, core: int | None) -> None:
        self.core, self._may_have_children = core, True
        with suppress(_Lost):
            self._send((setup, core))

    @property
    def runtime(self) -> Runtime:
        # The worker says it once. Many threads may ask, and only one may read the pipe.
        with self._greeting_lock:
            self._greeting = self._greeting or self._receive()
        if isinstance(self._greeting, GraderError):
            raise self._greeting
        assert self._greeting
        return self._greeting

    def run(self, program: Program, runs: Sequence[Run]) -> list[Outcome]:
        _ = self.runtime
        self._send((program, runs))
        return list(self._receive())

    def interrupt(self) -> None:
        self._process.terminate()

    def close(self) -> None:
        self.interrupt()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        if self._process.returncode != 0:
            if self._may_have_children:
                self._kill_children()
            self._process.kill()
        with suppress(OSError), self._process:
            pass
        scratch.remove(self._folder)

    def _kill_children(self) -> None:
        from grader.execution.family import kill_family

        kill_family(self._process.pid)

    def _send(self, request: Any) -> None:
        assert self._process.stdin
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
        except (OSError, ValueError):
            raise _Lost from None

    def _receive(self) -> Any:
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise _Lost from None


_early: list[_Worker] = []


def start_early(hosts: Iterable[tuple[str, str]]) -> None:
    """Starts the next pool's first worker, which loads its code while we load ours."""
    _early.append(_Worker(hosts))


def start_second(hosts: Iterable[tuple[str, str]], jobs: int | None) -> None:
    """Follows `start_early` once we have half loaded. Two workers at once would slow us down."""
    if _early and (jobs or usable_cores()) > 1:
        start_early(hosts)


@atexit.register
def _close_unused() -> None:
    while _early:
        _early.pop().close()


class Pool:
    def __init__(self, setup: Setup, jobs: int) -> None:
        self.slots = jobs
        self._setup = setup
        # A fork is a third cheaper when all its processes share a core. With cores to spare, or
        # too few, the kernel places them better than we could.
        cores = _allowed_cores()
        self._cores = cores if len(cores) == jobs else set()
        self._lock = threading.Lock()
        self._closed = False
        self._workers: set[_Worker] = set()
        # None stands for a worker that nobody has needed yet.
        self._idle: queue.LifoQueue[_Worker | None] = queue.LifoQueue()
        self._first = self._start()
        for worker in [None] * (jobs - 1) + [self._first]:
            self._idle.put(worker)

    @property
    def runtime(self) -> Runtime:
        try:
            return self._first.runtime
        except _Lost:
            raise GraderError(told("worker_unstarted")) from None

    def run(self, program: Program, runs: Sequence[Run]) -> list[Outcome]:
        worker = self._idle.get()
        try:
            # The last try takes one run alone, so that a deadly run fails no other.
            for attempt in (runs, runs[:1]):
                try:
                    worker = worker or self._start()
                    return worker.run(program, attempt)
                except (_Lost, GraderError, OSError) as error:
                    cause = text_of(error) or told("worker_died")
                    self._discard(worker)
                    worker = None
            return [Outcome(Stop.FAILED, printed=cause)]
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers, self._workers = self._workers, set()
        for worker in workers:
            worker.interrupt()
        for worker in workers:
            worker.close()

    def _start(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise Closed
            worker = _early.pop(0) if _early else _Worker()
            taken = {other.core for other in self._workers}
            worker.set_up(self._setup, min(self._cores - taken, default=None))
            self._workers.add(worker)
            return worker

    def _discard(self, worker: _Worker | None) -> None:
        with self._lock:
            if self._closed:
                raise Closed
            self._workers.discard(worker)
        if worker:
            worker.close()


def usable_cores() -> int:
    return len(_allowed_cores()) or os.cpu_count() or 1


def _allowed_cores() -> set[int]:
    with suppress(AttributeError, OSError):
        return os.sched_getaffinity(0)
    return set()
