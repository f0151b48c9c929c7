"""A child in an interpreter of its own. Its reply goes where its standard error went."""

import _signal  # type: ignore[import-not-found]
import _thread
import os
import sys

from grader.languages.python.inside.child import READY, answer
from grader.languages.python.inside.surroundings import Origins, Surroundings, arrange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LINGER_SECONDS = 600


def main(
    surroundings: Surroundings,
    request: tuple[bool, object],
    user: int | None,
    is_fed: bool,
    stack: int,
) -> None:
    """Answers in the main thread, or else in one with a stack of so many bytes."""
    arguments = (surroundings, request, user, is_fed)
    if stack:
        _thread.stack_size(stack)
        _thread.start_new_thread(_serve_as_main_thread, arguments)
        if hasattr(_signal, "pthread_sigmask"):  # The other thread is to get them.
            _signal.pthread_sigmask(_signal.SIG_BLOCK, _signal.valid_signals())
        _wait(-1)
    else:
        _serve(*arguments)


def _serve_as_main_thread(*arguments: "Any") -> None:
    own = _thread.get_ident()
    vars(_thread)["_get_main_thread_ident"] = lambda: own  # `threading` asks, from Python 3.13 on.
    try:
        _serve(*arguments)
    finally:
        os._exit(1)


def _serve(
    surroundings: Surroundings, request: tuple[bool, object], user: int | None, is_fed: bool
) -> None:
    root, origins, preload = surroundings
    if user is not None:
        _become(user, origins)
    starter = os.dup(0)
    arrange(root, origins, preload)
    replies = os.dup(2)
    errors = os.dup(1) if is_fed else os.open(os.devnull, os.O_WRONLY)
    os.dup2(errors, 2)
    os.write(replies, READY + b"\n")
    os.read(starter, 1)  # The worker notes what the start has cost, which is not the solution's.
    os.close(starter)
    answer(request, replies, os.dup(1), errors)
    _wait(_LINGER_SECONDS)  # To be measured and killed.
    os._exit(0)


def _wait(seconds: float) -> None:
    lock = _thread.allocate_lock()  # The student may have replaced `sleep`.
    lock.acquire()
    lock.acquire(timeout=seconds)


def _become(user: int, origins: Origins) -> None:
    sys.path[:] = [_reachable(folder) for folder in sys.path if os.path.isdir(folder)]
    for module in list(sys.modules.values()):
        if hasattr(module, "__path__"):
            module.__path__ = [_reachable(folder) for folder in module.__path__]
    for name, (file, folders) in origins.items():
        origins[name] = (file and _reachable(file), folders and list(map(_reachable, folders)))
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    if not os.access(sys.path[0], os.R_OK):
        sys.exit(f"the user {user} cannot read {sys.path[0]}; do not run the grader as root")


def _reachable(path: str) -> str:
    """Returns a path that works even below root's home, where the new user may not enter."""
    if not os.path.isdir("/proc/self/fd"):
        return path
    folder, name = os.path.split(path)
    return f"/proc/self/fd/{os.open(folder, os.O_RDONLY)}/{name}"
