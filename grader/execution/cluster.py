"""The same executor on dask.distributed: each dask worker keeps a local pool."""

import logging
import threading
import time
import uuid
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any

from grader.errors import GraderError
from grader.execution.model import Closed, Outcome, Program, Run, Runtime, Setup, Stop
from grader.execution.pool import Pool
from grader.wording import told

_PATIENCE_SECONDS = 30
_pools: dict[str, Pool] = {}
_pools_lock = threading.Lock()


class Cluster:
    def __init__(self, setup: Setup, address: str, jobs: int | None) -> None:
        try:
            import distributed
        except ImportError:
            raise GraderError(told("cluster_extra")) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        dask: Any = distributed
        self._setup = setup
        self._token = uuid.uuid4().hex
        self._closed = False
        self._last_seen = time.monotonic()
        try:
            # A Client that meets an unknown scheme hangs while it is being collected.
            dask.comm.registry.get_backend(dask.comm.parse_address(address)[0])
            self._client = dask.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise GraderError(told("cluster_silent", address=address, cause=str(error))) from None
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
            self.slots: int = jobs or sum(self._client.nthreads().values())
            self._runtimes = set(self._client.run(_runtime, self._token, setup).values())
        except Exception as error:
            self.close()
            raise GraderError(told("cluster_unfit", address=address, cause=str(error))) from None
        offered = [dict(runtime.versions) for runtime in self._runtimes]
        self.runtime = Runtime(
            tuple(
                (language, " | ".join(sorted({versions[language] for versions in offered})))
                for language, _ in setup.hosts
                if all(language in versions for versions in offered)
            ),
            " | ".join(sorted({runtime.protection for runtime in self._runtimes})),
            next((runtime.unconfined for runtime in self._runtimes if runtime.unconfined), None),
        )

    def run(self, program: Program, runs: Sequence[Run]) -> list[Outcome]:
        # Bound here, because dask would search plain tuples and dicts for tasks of its own.
        job = partial(_job, self._token, self._setup, self._runtimes, program, runs)
        try:
            return self._await(self._client.submit(job, key=f"grader-{uuid.uuid4().hex}"))
        except BaseException as error:  # Dask's CancelledError need not be an Exception.
            if self._closed:
                raise Closed from None
            return [Outcome(Stop.FAILED, printed=f"cluster: {type(error).__name__}")]

    def close(self) -> None:
        self._closed = True
        with closing(self._client), suppress(OSError):  # Then nobody is left to tell.
            if self._client.status == "running":
                self._client.run(_release, self._token, on_error="ignore")

    def _await(self, future: Any) -> list[Outcome]:
        # Dask reruns the job if its worker dies, and would wait for ever for a new one.
        while not self._closed:
            if self._client.status != "running":
                raise ConnectionError
            try:
                outcomes: list[Outcome] = future.result(timeout=0.2)
                self._last_seen = time.monotonic()
                return outcomes
            except TimeoutError:
                if self._client.nthreads():
                    self._last_seen = time.monotonic()
                elif time.monotonic() - self._last_seen > _PATIENCE_SECONDS:
                    self._client.close()
        raise Closed


def _job(
    token: str, setup: Setup, known: set[Runtime], program: Program, runs: Sequence[Run]
) -> list[Outcome]:
    from distributed import get_worker

    pool = _pool(token, setup, get_worker())
    if pool.runtime not in known:  # It may be one that cannot confine.
        return [Outcome(Stop.FAILED, printed="a different kind of worker joined the cluster")]
    return pool.run(program, runs)


def _pool(token: str, setup: Setup, worker: Any) -> Pool:
    with _pools_lock:
        if token not in _pools:
            _pools[token] = Pool(setup, worker.state.nthreads)
        return _pools[token]


def _runtime(token: str, setup: Setup, dask_worker: Any) -> Runtime:
    return _pool(token, setup, dask_worker).runtime


def _release(token: str) -> None:
    with _pools_lock:
        pool = _pools.pop(token, None)
    if pool:
        pool.close()
