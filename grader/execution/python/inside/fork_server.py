"""The warm interpreter. It forks a child for each pair of descriptors that it is sent."""

import _socket
import gc
import marshal
import os
import resource

from grader.execution.python.inside.child import READY, answer
from grader.execution.python.inside.surroundings import Surroundings, arrange

_ALL_CHILDREN = 0x40000000


def main(surroundings: Surroundings, control_descriptor: int, lifeline: int) -> None:
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, control_descriptor)
    arrange(*surroundings)
    gc.collect()
    gc.freeze()  # A collection in the child would otherwise copy every page that it visits.
    control.send(READY)
    while True:
        size, rights, _, _ = control.recvmsg(4, 64)
        if not size:
            return
        exchange, output = memoryview(rights[0][2]).cast("i")
        pid = os.fork()
        if pid == 0:
            try:
                os.close(control_descriptor)
                os.close(lifeline)
                _child(exchange, output, int.from_bytes(size))
            finally:
                os._exit(0)
        _, status, usage = os.wait4(pid, 0)
        os.close(exchange)
        os.close(output)
        ending = os.waitstatus_to_exitcode(status), usage[0] + usage[1], usage[2] << 10
        control.send(marshal.dumps((*ending, _has_children())))


def _child(exchange: int, output: int, size: int) -> None:
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.close(output)
    (seconds, address_space), request = marshal.loads(os.pread(exchange, size, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    resource.setrlimit(resource.RLIMIT_AS, (address_space, address_space))
    os.write(exchange, READY)
    answer(request, exchange)


def _has_children() -> bool:
    """Orphans become our children, so this tells whether the last child left any."""
    try:
        os.waitpid(-1, os.WNOHANG | _ALL_CHILDREN)
    except ChildProcessError:
        return False
    return True
