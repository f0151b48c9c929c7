"""The warm interpreter. It forks a child for each pair of descriptors that it is sent.

Most of a trivial case's time goes into copying the pages that either process writes to after the
fork, and merely using an object writes to it. So this path uses few objects, by plain names.
"""

import _socket
import gc
import os
import struct
from marshal import loads
from os import _exit, close, dup2, fork, pread, set_inheritable, wait4, waitpid, write
from os import open as open_file
from resource import RLIMIT_AS, RLIMIT_CPU, setrlimit

from grader.languages.python.inside.child import READY, answer, rehearse
from grader.languages.python.inside.surroundings import Surroundings, arrange

ENDING = struct.Struct("iddq?")
"""A child's wait status, user and system time, peak memory in KiB, and whether it left others."""
PAIR = struct.Struct("ii")
_ANY_CHILD_NO_WAIT = 0x40000000 | os.WNOHANG


def main(surroundings: Surroundings, control: int) -> None:
    lifeline = int(os.environ.pop("GRADER_LIFELINE"))
    receive = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, control).recvmsg
    unpack, pack = PAIR.unpack, ENDING.pack
    arrange(*surroundings)
    gc.collect()
    gc.freeze()  # A collection in the child would otherwise copy every page that it visits.
    rehearse()
    write(control, READY)
    while True:
        size, rights, _, _ = receive(8, 64)
        if not size:
            return
        exchange, output = unpack(rights[0][2])
        pid = fork()
        if not pid:
            try:
                close(control)
                close(lifeline)
                close(0)  # A shared descriptor could carry something to the next child.
                set_inheritable(open_file(b"/dev/null", 0), True)
                dup2(output, 1)
                dup2(output, 2)
                close(output)
                seconds, address_space, request = loads(pread(exchange, unpack(size)[0], 0))
                setrlimit(RLIMIT_CPU, seconds)
                setrlimit(RLIMIT_AS, address_space)
                write(exchange, READY)
                answer(request, exchange)
            finally:
                _exit(0)
        _, status, usage = wait4(pid, 0)
        close(exchange)
        close(output)
        try:
            waitpid(-1, _ANY_CHILD_NO_WAIT)  # Orphans become our children.
            survivors = True
        except ChildProcessError:
            survivors = False
        write(control, pack(status, usage[0], usage[1], usage[2], survivors))
