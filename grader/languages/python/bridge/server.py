"""Starts either side of a session: in a fork of this warm process, or in this process itself."""

import _signal  # type: ignore[import-not-found]
import gc
import os
import socket
import struct
import sys
from collections.abc import Callable
from importlib import import_module
from marshal import loads
from typing import Any, NoReturn

from grader.languages.python.inside.packages import Packages, become

ENDING = struct.Struct("i?")
"""A fork's wait status, and whether it left other processes."""
READY = b"ready "
_ANY_CHILD_NO_WAIT = 0x40000000 | 1
_Work = Callable[[Any, list[int]], NoReturn]


def main(surroundings: Any, place: Any, control: int | None, once: Any) -> NoReturn:
    """`place` is where the teacher's tests lie, or else names the module that does the work.

    Without `control`, `once` is the only session.
    """
    _, origins, preload = surroundings
    serve = _forking(control) if control is not None else _directly(*once[:2])
    user = once and once[2]
    if type(place) is str:
        side = sys.modules[f"{__name__.rpartition('.')[0]}.{place}"]
        if user:
            become(user, origins)
        side.prepare(surroundings)
        serve(side.work)
    sys.meta_path.append(Packages(origins))
    for name in preload:
        import_module(name)
    if user:
        _share_new_files()
    for name, code in place.pop():  # These need pytest, so they could not be loaded before.
        exec(code, vars(module := sys.modules.setdefault(name, type(sys)(name))))
    module.serve_with_pytest(place, serve)
    raise SystemExit


def _directly(job: Any, handles: list[int]) -> Callable[[_Work], NoReturn]:
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.open_osfhandle(each, os.O_BINARY | os.O_NOINHERIT) for each in handles]
    told = os.dup(2)

    def serve(work: _Work) -> NoReturn:
        os.write(told, READY + b"\n")
        os.close(told)
        _silence()
        work(job, handles)

    return serve


def _forking(control: int) -> Callable[[_Work], NoReturn]:
    lifeline = int(os.environ.pop("GRADER_LIFELINE"))
    requests = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET, 0, control)

    def serve(work: _Work) -> NoReturn:
        _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
        _silence()
        gc.collect()
        gc.freeze()
        os.write(control, READY)
        while descriptors := socket.recv_fds(requests, 1, 8)[1]:
            if not (pid := os.fork()):
                try:
                    requests.close()
                    os.close(lifeline)
                    _run(work, *descriptors)
                finally:
                    os._exit(0)
            for each in descriptors:
                os.close(each)
            os.write(control, ENDING.pack(os.waitpid(pid, 0)[1], _has_children()))
        os._exit(0)

    return serve


def _run(work: _Work, request: int, *descriptors: int) -> NoReturn:
    import resource

    # The job goes past this process, whose memory each later fork inherits.
    seconds, address_space, job = loads(os.pread(request, os.fstat(request).st_size, 0))
    os.close(request)
    resource.setrlimit(resource.RLIMIT_CPU, seconds)
    resource.setrlimit(resource.RLIMIT_AS, address_space)
    _silence()  # A shared descriptor could carry something to the next fork.
    work(job, list(descriptors))


def _silence() -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nothing, descriptor)
    os.close(nothing)


def _has_children() -> bool:
    try:
        os.waitpid(-1, _ANY_CHILD_NO_WAIT)  # Orphans become our children.
    except ChildProcessError:
        return False
    return True


def _share_new_files() -> None:
    """Lets the student's child, which runs as another user, use what a test makes for it."""
    make_folder, open_file = os.mkdir, os.open
    os.umask(0)
    os.mkdir = lambda path, mode=0, **options: make_folder(path, 0o777, **options)
    os.open = lambda path, flags, mode=0, **options: open_file(path, flags, 0o666, **options)
