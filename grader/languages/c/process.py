"""Runs one command in the sandbox to its end, within a run's limits."""

import os
import re
import selectors
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from grader.execution.model import MIB, READ_MARK, Outcome, Run, Stop
from grader.execution.sandbox import Sandbox, environment, unprivileged_user
from grader.execution.watch import TICK, Watch

_RESERVE = 2048 * MIB
"""A program may ask for this much more than its limit, as long as it leaves it untouched."""
_KEPT_ERRORS = 32 << 10
_MARKS = re.compile(f"{READ_MARK}+".encode())


def run_to_end(
    sandbox: Sandbox,
    command: list[str],
    readable: Sequence[str],
    run: Run,
    path: str = os.defpath,
    settings: Mapping[str, str] = {},
    **options: Any,
) -> Outcome:
    """Returns the outcome, with standard error as its reply. The options are those of Popen."""
    if sandbox.unconfined and (user := unprivileged_user()):
        options |= {"user": user, "group": user, "extra_groups": []}
    options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("cwd", sandbox.scratch.root)
    variables = environment(sandbox.scratch) | {"PATH": path, **settings}
    # A limit that we set from outside would come too late for some runs, and in time for others.
    cap = (run.limits.memory * MIB + _RESERVE) >> 10
    command = ["/bin/sh", "-c", f'ulimit -d {cap} 2> /dev/null; exec "$@"', "sh", *command]
    cpu_before = _cpu_of_ended_children()
    child = sandbox.spawn(
        command, readable, env=variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options
    )
    process, stop = child.process, None
    watch = Watch(run, sandbox.scratch, child.family)
    with process, selectors.DefaultSelector() as selector:
        try:
            streams = _Streams(process, selector, watch)
            while process.poll() is None and not (stop := watch.check()):
                streams.await_news()
        finally:
            status = process.poll()
            child.end()
        # An unconfined stray may go on writing.
        while streams.read(0) and not (stop := stop or watch.check()):
            pass
    watch.cpu = max(watch.cpu, _cpu_of_ended_children() - cpu_before)
    return watch.outcome(stop or Stop.ENDED, streams.errors, status)


class _Streams:
    """Hands what a child prints to its watch, and keeps the start and end of its errors."""

    def __init__(
        self, process: "subprocess.Popen[bytes]", selector: selectors.BaseSelector, watch: Watch
    ) -> None:
        assert process.stdout and process.stderr
        self.errors = b""
        self._process = process
        self._selector = selector
        self._watch = watch
        selector.register(process.stdout, selectors.EVENT_READ, self._add_output)
        selector.register(process.stderr, selectors.EVENT_READ, self._add_errors)

    def await_news(self) -> None:
        if self._selector.get_map():
            self.read(TICK)
        else:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(TICK)

    def read(self, timeout: float) -> bool:
        """Returns whether there was anything to read."""
        ready = self._selector.select(timeout)
        for key, _ in ready:
            if data := os.read(key.fd, MIB):
                key.data(data)
            else:
                self._selector.unregister(key.fileobj)
        return bool(ready)

    def _add_output(self, data: bytes) -> None:
        # A program that reads by the character would fill all that is kept with marks.
        self._watch.add_output(_MARKS.sub(READ_MARK.encode(), data))

    def _add_errors(self, data: bytes) -> None:
        joined = self.errors + data
        self.errors = joined[:_KEPT_ERRORS] + joined[_KEPT_ERRORS:][-_KEPT_ERRORS:]


def _cpu_of_ended_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
