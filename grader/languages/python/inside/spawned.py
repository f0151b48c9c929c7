"""A child in an interpreter of its own. Its reply goes where its standard error went."""

import _signal  # type: ignore[import-not-found]
import _thread
import os

from grader.languages.python.inside.child import READY, answer
from grader.languages.python.inside.packages import become
from grader.languages.python.inside.surroundings import Surroundings, arrange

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
    _wait(_LINGER_SECONDS)  # To be measured and killed.
    os._exit(0)


def _wait(seconds: float) -> None:
    lock = _thread.allocate_lock()  # The student may have replaced `sleep`.
    lock.acquire()
    lock.acquire(timeout=seconds)
