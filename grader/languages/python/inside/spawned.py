"""A child in an interpreter of its own. Its reply goes where its standard error went."""

import _thread
import os

from grader.languages.python.inside.child import READY, answer
from grader.languages.python.inside.packages import become
from grader.languages.python.inside.surroundings import Surroundings, arrange

_LINGER_SECONDS = 600


def main(
    surroundings: Surroundings, request: tuple[bool, object], user: int | None, is_fed: bool
) -> None:
    root, origins, preload = surroundings
    if user is not None:
        become(user, origins)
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
