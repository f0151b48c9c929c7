"""A child in an interpreter of its own. Its reply goes where its standard error went."""

import _thread
import os
import sys

from grader.languages.python.inside.child import READY, answer
from grader.languages.python.inside.surroundings import Origins, Surroundings, arrange

_LINGER_SECONDS = 600


def main(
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
    # Wait to be measured and killed. A lock, because the student may have replaced `sleep`.
    lock = _thread.allocate_lock()
    lock.acquire()
    lock.acquire(timeout=_LINGER_SECONDS)
    os._exit(0)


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
