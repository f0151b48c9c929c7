"""Gets each run's outcome: from the cache, or from a child whose time is judged fairly."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import lru_cache, partial
from itertools import groupby, takewhile
from typing import Self, TypeVar

from grader.execution.model import Executor, Limits, Outcome, Program, Run, Stop
from grader.execution.reply import read_reply
from grader.execution.sessions import outcome_of
from grader.grading.cache import Cache
from grader.languages.registry import language_of
from grader.log import log_step
from grader.stamps import digest, own_code

_CHUNK = 100
_TRIES_ALONE = 2
_NO_LIMITS = Limits(time=0, memory=0, output=0)
"""A session has none of its own. Each of its tests has."""
_WAKING_SECONDS = 0.2
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Runner:
    def __init__(self, executor: Executor, cache: Cache, home: "Runner | None" = None) -> None:
        self.executor = executor
        self.cache = cache
        self.home: Runner = home or self
        """Runs on this machine, for code that is given answers."""
        self._turns = _Turns()
        self._warm_programs = threading.Semaphore(executor.slots)
        # A spare thread judges and reads files while the others wait for workers.
        self._threads = ThreadPoolExecutor(executor.slots + 1)
        self._of_session = lru_cache(4 * (executor.slots + 1))(
            lambda program, run: next(self._of_runs(program, [run]))
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.executor.close()
        self._threads.shutdown()
        self.cache.close()

    def each(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
        """Maps the work over the items in order, with every worker kept busy."""
        return _results(deque(self._threads.submit(work, item) for item in items))

    def with_help(self, work: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
        """Maps the work in this thread, and in any that `each` has left with nothing to do."""
        jobs = {place: partial(work, item) for place, item in enumerate(items)}

        def do(place: int) -> _Result:
            return jobs.pop(place)()  # So an offer that nobody takes up holds on to nothing.

        offers: dict[int, Future[_Result]] = {}
        done: dict[int, _Result] = {}
        try:
            with suppress(RuntimeError):  # After `__exit__`. The work then raises Closed.
                for place in reversed(range(1, len(items))):
                    offers[place] = self._threads.submit(do, place)
            for place in range(len(items)):
                if place not in offers or offers[place].cancel():
                    done[place] = do(place)
        finally:
            for offer in offers.values():
                offer.cancel()
        return [done[p] if p in done else offers[p].result() for p in range(len(items))]

    def attending(self, entry: str) -> AbstractContextManager[object]:
        """Returns a guard for all runs of a program, whose runtime others would keep restarting."""
        return self._warm_programs if language_of(entry).starts_slowly else nullcontext()

    def version(self, language: str) -> str | None:
        """Returns the workers' version of a language, or None if they lack it."""
        return dict(self.executor.runtime.versions).get(language)

    def outcomes(self, program: Program, runs: Sequence[Run]) -> Iterator[Outcome]:
        """Yields each run's outcome. A caller that stops early saves most remaining runs."""
        for are_tests, alike in groupby(runs, lambda run: run.test is not None):
            yield from (self._of_tests if are_tests else self._of_runs)(program, list(alike))

    def _of_tests(self, program: Program, runs: Sequence[Run]) -> Iterator[Outcome]:
        for run in runs:
            assert run.session and run.test
            whole = self._of_session(program, run._replace(test=None, limits=_NO_LIMITS))
            yield outcome_of(whole, run.test, run.session.places[run.test])

    def _of_runs(self, program: Program, runs: Sequence[Run]) -> Iterator[Outcome]:
        runtime = self.executor.runtime
        identity = (
            own_code(),
            self.version(program.language),
            str(runtime.protection),
            sorted(program.files.items()),
        )
        prefix = digest((identity, *program[1:]))
        for start in range(0, len(runs), _CHUNK):
            chunk = runs[start : start + _CHUNK]
            keys = [prefix + _run_digest(run) for run in chunk]
            cached = self.cache.get(keys)
            missing = [pair for pair in zip(keys, chunk, strict=True) if pair[0] not in cached]
            log_step("step_runs", file=program.entry, runs=len(chunk), cached=len(cached))
            fresh = self._fresh(program, missing)
            for key in keys:
                yield cached[key] if key in cached else next(fresh)

    def _fresh(self, program: Program, missing: list[tuple[bytes, Run]]) -> Iterator[Outcome]:
        while missing:
            with self._turns.together():
                outcomes = self.executor.run(program, [run for _, run in missing])
            done = [(key, run, got) for (key, run), got in zip(missing, outcomes, strict=False)]
            del missing[: len(done)]
            while done:
                clear = list(takewhile(lambda each: not _is_borderline(*each[1:]), done))
                self.cache.put((key, outcome) for key, _, outcome in clear)
                del done[: len(clear)]
                yield from (outcome for _, _, outcome in clear)
                if done:
                    key, run, _ = done.pop(0)
                    yield self._rerun_alone(program, run, key)

    def _rerun_alone(self, program: Program, run: Run, key: bytes) -> Outcome:
        """Returns the outcome that counts. It is kept only if the machine had no part in it."""
        for _ in range(_TRIES_ALONE):
            with self._turns.alone():
                [outcome] = self.executor.run(program, [run])
            if not (outcome.was_killed or outcome.stop is Stop.FAILED):
                break
        if not _is_borderline(run, outcome):
            self.cache.put([(key, outcome)])
        elif outcome.stop is Stop.ENDED and outcome.cpu > run.limits.time:
            return outcome._replace(stop=Stop.TIME, reply="")
        return outcome


def _results(futures: deque[Future[_Result]]) -> Iterator[_Result]:
    """Yields as `Executor.map` does, whose waiting no Ctrl-C interrupts on Windows."""
    try:
        while futures:
            while not futures[0].done():
                wait([futures[0]], _WAKING_SECONDS)
            yield futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()


def _is_borderline(run: Run, outcome: Outcome) -> bool:
    """Returns whether other work on the machine may have decided the outcome."""
    if outcome.stop in (Stop.WALL, Stop.FAILED, Stop.PROCESSES) or outcome.was_killed:
        return True
    if outcome.stop is Stop.ENDED and outcome.cpu > run.limits.time:
        return True
    # Threads or processes could not start, or were lost.
    reply = read_reply(outcome.reply) if '"processes"' in outcome.reply else None
    is_refused = reply is not None and any(f.blocked == "processes" for f in reply.failures)
    return is_refused or "processes" in outcome.lacked.split()


class _Turns:
    """Many may run together, or one alone. Whoever waits to be alone goes first."""

    def __init__(self) -> None:
        self._door = threading.Lock()
        self._emptied = threading.Condition()
        self._inside = 0

    @contextmanager
    def together(self) -> Iterator[None]:
        with self._door, self._emptied:
            self._inside += 1
        try:
            yield
        finally:
            with self._emptied:
                self._inside -= 1
                self._emptied.notify()

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self._door:
            with self._emptied:
                self._emptied.wait_for(lambda: not self._inside)
            yield


@lru_cache(maxsize=1 << 14)
def _run_digest(run: Run) -> bytes:
    return digest(repr(run))
