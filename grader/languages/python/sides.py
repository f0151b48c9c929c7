"""The two processes of a session, as the worker starts, watches and ends them."""

import marshal
import os
import select
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from grader.execution.family import Family, Group
from grader.execution.model import Limits
from grader.execution.piped import Piped
from grader.execution.sandbox import Child, unprivileged_user
from grader.languages.python.bridge.server import ENDING, READY

_START_SECONDS = 120
_ENDING_SECONDS = 0.25
Start = Callable[..., Child]
"""Starts an interpreter in `bridge.server`, given its last two arguments and Popen's options."""


class Side(Protocol):
    family: Family

    def begin(self, job: Any, descriptors: Sequence[int], limits: Limits) -> None:
        """Starts a process on a job. `limits` are for all of its tests together."""

    def end(self, at_once: bool = False) -> int | None:
        """Ends that process and all that it started. Returns its status, if it ended by itself."""

    def close(self) -> None: ...


class Forked:
    """Each session gets a fork of a warm, confined interpreter, as in `forking`."""

    family: Family

    def __init__(self, start: Start) -> None:
        self._start = start
        self._server: Child | None = None
        self._is_running = False

    def begin(self, job: Any, descriptors: Sequence[int], limits: Limits) -> None:
        from grader.execution.memory_files import memory_file
        from grader.languages.python.forking import rlimits

        if self._server is None:
            self._warm_up(memory_file())
        with open(memory_file(), "wb") as request:
            request.write(marshal.dumps((*rlimits(limits), job)))
            request.flush()
            socket.send_fds(self._control, [b"!"], [request.fileno(), *descriptors])
        self._is_running = True

    def end(self, at_once: bool = False) -> int | None:
        was_running, self._is_running = self._is_running, False
        if not was_running:
            return None
        has_ended = select.select([self._control], [], [], 0 if at_once else _ENDING_SECONDS)[0]
        ending = self._control.recv(ENDING.size) if has_ended else b""
        status, has_survivors = ENDING.unpack(ending) if ending else (None, True)
        if has_survivors:
            self.close()
        if has_ended and not ending:
            raise OSError("the interpreter that forks children died")
        return None if status is None else os.waitstatus_to_exitcode(status)

    def close(self) -> None:
        server, self._server, self._is_running = self._server, None, False
        if server:
            server.end()
            self._control.close()

    def _warm_up(self, said: int) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, open(said, "rb") as errors:
            passed = theirs.fileno()
            self._server = self._start(
                passed, None, pass_fds=[passed], stdout=errors, stderr=errors
            )
            assert self._server.process.stdin
            self._server.process.stdin.close()
            self.family = Group(self._server.process.pid, counts_leader=False)
            theirs.close()
            answered = select.select([self._control], [], [], _START_SECONDS)[0]
            if not answered or self._control.recv(256) != READY:
                self.close()
                cause = os.pread(said, 4096, 0).decode(errors="replace")
                raise OSError(f"the tests could not start in confinement: {cause[-500:]}")


class Started:
    """Each session gets a new interpreter, where nothing can be confined."""

    family: Family

    def __init__(self, start: Start) -> None:
        self._start = start
        self._piped: Piped | None = None

    def begin(self, job: Any, descriptors: Sequence[int], limits: Limits) -> None:
        handles, options = _inherited(descriptors)
        once = (job, handles, unprivileged_user())
        child = self._start(None, once, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.family, self._piped = child.family, Piped(child)
        self._piped.await_ready()

    def end(self, at_once: bool = False) -> int | None:
        piped, self._piped = self._piped, None
        return piped.end() if piped else None

    def close(self) -> None:
        self.end()


def _inherited(descriptors: Sequence[int]) -> tuple[list[int], dict[str, Any]]:
    """Returns the numbers by which a new process knows these, and Popen's options for that."""
    if sys.platform == "win32":
        import msvcrt

        handles = list(map(msvcrt.get_osfhandle, descriptors))
        for each in handles:
            os.set_handle_inheritable(each, True)
        listed = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return handles, {"startupinfo": listed}
    return list(descriptors), {"pass_fds": descriptors}
