"""Gives each run a fresh fork of a warm, confined interpreter.

Inputs and replies bypass that interpreter, through descriptors, because every later child inherits
its memory. It shares a process group with its children, who cannot leave it. To stop a child we
kill the whole group, which no fork can outrun, and start another interpreter.
"""

import array
import fcntl
import marshal
import os
import select
import signal
import socket
import subprocess
from contextlib import suppress

import psutil

from grader import values
from grader.execution.family import family, kill_group
from grader.execution.model import MIB, Limits, Outcome, Stop
from grader.execution.python.inside.child import READY
from grader.execution.python.interpreter import Interpreter
from grader.execution.scratch import Scratch
from grader.execution.watch import MARGIN, TICK, Watch

_START_SECONDS = 120
_CHUNK = 1 << 16
# Thread stacks and libraries reserve far more than they touch. `Watch` judges what is touched.
_RESERVE = 1024 * MIB


class Forking:
    def __init__(self, interpreter: Interpreter, scratch: Scratch, preload: tuple[str, ...]):
        self._interpreter = interpreter
        self._scratch = scratch
        self._preload = preload
        self._server: subprocess.Popen[bytes] | None = None

    def run(self, request: bytes, limits: Limits) -> Outcome:
        if self._server is None:
            self._start()
        exchange = os.memfd_create("exchange", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
        output, child_output = os.pipe()
        try:
            backstops = (int(limits.time * MARGIN) + 3, 2 * limits.memory * MIB + _RESERVE)
            request = marshal.dumps((backstops, request))
            os.write(exchange, request)
            fcntl.fcntl(exchange, fcntl.F_ADD_SEALS, fcntl.F_SEAL_SHRINK)  # READY stays written.
            rights = array.array("i", (exchange, child_output))
            self._control.sendmsg(
                [len(request).to_bytes(4)], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, rights)]
            )
            return self._await(
                Watch(limits, self._scratch, self._children), output, exchange, request
            )
        finally:
            for descriptor in (exchange, output, child_output):
                os.close(descriptor)

    def close(self) -> None:
        server, self._server = self._server, None
        if server is None:
            return
        kill_group(server.pid)
        server.wait()
        with suppress(ChildProcessError):
            while True:
                os.waitpid(-server.pid, 0)
        self._control.close()
        os.close(self._lifeline)

    def _await(self, watch: Watch, output: int, exchange: int, request: bytes) -> Outcome:
        events = select.poll()
        events.register(output, select.POLLIN)
        events.register(self._control, select.POLLIN)
        ending = stop = None
        while stop is None:
            ready = dict(events.poll(0 if ending else TICK * 1000))
            if output in ready:
                watch.add_output(os.read(output, _CHUNK))
            if ending is None and self._control.fileno() in ready:
                if not (ending := self._control.recv(256)):
                    raise OSError("the interpreter that forks children died")
                status, cpu, peak, survivors = marshal.loads(ending)
                if survivors:
                    stop = watch.measure()
                    self._kill(watch, output)
                    break
            if ending and output not in ready:
                break
            stop = None if ending else watch.check()
        if ending is None:
            assert stop
            self._kill(watch, output)
            return watch.outcome(stop, b"", None)
        watch.cpu += cpu if survivors else max(cpu - watch.cpu, 0)
        size = min(os.fstat(exchange).st_size, len(request) + 2 * values.MAX_BYTES)
        reply = os.pread(exchange, max(size - len(request), 0), len(request))
        if size == len(request):
            raise OSError(f"a child could not start: {watch.outcome(Stop.ENDED, b'', 0).printed}")
        return watch.outcome(stop or Stop.ENDED, reply.removeprefix(READY), status, peak)

    def _kill(self, watch: Watch, output: int) -> None:
        self.close()
        os.set_blocking(output, False)
        with suppress(BlockingIOError):
            watch.add_output(os.read(output, MIB))

    def _children(self) -> list[psutil.Process]:
        assert self._server
        return [process for process in family(self._server.pid) if process.pid != self._server.pid]

    def _start(self) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        held, self._lifeline = os.pipe()
        with theirs, open(held), open(os.memfd_create("errors"), "rb") as errors:
            passed = (theirs.fileno(), held)
            self._server = self._interpreter.start(
                "fork_server", self._preload, *passed, pass_fds=passed, stdout=errors, stderr=errors
            )
            # If this worker is killed, the lifeline closes and the kernel kills the group.
            fcntl.fcntl(held, fcntl.F_SETOWN, -self._server.pid)
            fcntl.fcntl(held, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(held, fcntl.F_SETFL, os.O_ASYNC)
            theirs.close()
            answered = select.select([self._control], [], [], _START_SECONDS)[0]
            if not answered or self._control.recv(256) != READY:
                cause = os.pread(errors.fileno(), 4096, 0).decode(errors="replace")
                raise OSError(f"Python could not start in confinement: {cause}")
