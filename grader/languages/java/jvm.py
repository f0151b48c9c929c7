"""A running JVM that answers one line of JSON with another."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from subprocess import PIPE, TimeoutExpired
from typing import Any

import psutil

from grader.execution.model import MIB, Outcome, Run, Stop
from grader.execution.piped import Piped
from grader.execution.sandbox import Child, Sandbox, environment, unprivileged_user
from grader.execution.watch import Watch
from grader.languages.java.jdk import Jdk

OWN_MEMORY = 160 * MIB
_RESERVE = 2048 * MIB
_ATTEMPTS = 3
_KILLED = (-1, -2, -9, -15)
"""The statuses after SIGHUP, SIGINT, SIGKILL and SIGTERM."""
_FLAGS = (
    "-Xrs",  # Or a signal from outside would look like the program's own `System.exit`.
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:+DisableAttachMechanism",
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:ActiveProcessorCount=2",
    "-XX:CompressedClassSpaceSize=64m",
    "-XX:ReservedCodeCacheSize=64m",
    "-Xlog:disable",
    "-Xms16m",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Dfile.encoding=UTF-8",
    "-Djava.awt.headless=true",
)


class _Killed(OSError):
    """A JVM was ended from outside before it was ready."""


def despite_kills(attempt: Callable[[], Outcome], discard: Callable[[], None]) -> Outcome:
    """Returns the first outcome whose JVM nobody killed from outside. Raises OSError if none."""
    for _ in range(_ATTEMPTS):
        with suppress(_Killed, psutil.NoSuchProcess):
            outcome = attempt()
            if outcome.reply or outcome.stop is not Stop.ENDED or outcome.status not in _KILLED:
                return outcome
        discard()
    raise OSError("Java was killed from outside again and again")


class Jvm:
    def __init__(
        self,
        jdk: Jdk,
        sandbox: Sandbox,
        memory: int,
        arguments: Sequence[str],
        cwd: str,
        *,
        private: Sequence[str] | None = None,
        links: bool = True,
        piped: Callable[[Child], Piped] = Piped,
    ):
        """Starts a JVM with a heap of `memory` MiB, and waits until it is ready.

        One that may read `private` paths runs the teacher's tests, and stays the worker's user.
        """
        self._sandbox = sandbox
        home = (f"-Djava.io.tmpdir={sandbox.scratch.root}", f"-Duser.home={sandbox.scratch.root}")
        user = unprivileged_user() if sandbox.unconfined and private is None else None
        as_user: dict[str, Any] = {"user": user, "group": user, "extra_groups": []} if user else {}
        child = sandbox.spawn(
            [str(jdk.home / "bin" / "java"), *_FLAGS, *home, f"-Xmx{memory}m", *arguments],
            [*jdk.readable, sandbox.tools, *(private or ())],
            links=links,
            env=environment(sandbox.scratch),
            cwd=cwd,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            **as_user,
        )
        self._family, self._process = child.family, psutil.Process(child.process.pid)
        if hasattr(psutil, "RLIMIT_DATA"):  # Not RLIMIT_AS: a JVM reserves far more than it uses.
            with suppress(psutil.Error):
                self._process.rlimit(psutil.RLIMIT_DATA, (memory * MIB + _RESERVE,) * 2)
        self.piped = piped(child)
        try:
            self.piped.await_ready()
        except OSError as error:
            if child.process.returncode in _KILLED:
                raise _Killed from error
            raise
        self.alive = True

    def ask(self, request: object, run: Run) -> Outcome:
        """Returns the outcome of a request. Ends the JVM unless it replies that it is reusable."""
        watch = Watch(run, self._sandbox.scratch, self._family, OWN_MEMORY, grace_ticks=15)
        watch.start([self._process])  # It is new, or was alone after its last run.
        self.piped.attach(watch)
        self.piped.send(json.dumps(request).encode() + b"\n")
        stop, reply = self.piped.await_reply()
        while stop is Stop.ENDED and reply and not reply.startswith(b"{"):
            stop, reply = self.piped.await_reply()  # Native code, as for fonts, complains there.
        if reply.endswith(b'"exits":true}') and run.console and run.console.wants_status:
            try:
                self.piped.child.process.wait(run.limits.wall)
            except TimeoutExpired:
                stop = Stop.WALL
        fit = stop is Stop.ENDED and reply.endswith(b'"reusable":true}') and watch.processes == 1
        status = None if fit and self.piped.output_ended.wait(2) else self.end()
        return watch.outcome(stop, reply, status)

    def end(self) -> int | None:
        self.alive = False
        return self.piped.end()
