"""Tells what the grader is doing, and keeps the tracebacks of its own failures."""

import logging
import os
import tempfile
import traceback
from functools import cache

from grader.wording import Message, message, told

log = logging.getLogger("grader")


def log_step(key: str, /, **fields: object) -> None:
    """Tells a step for `--verbose`. Without that, the sentence is never made."""
    if log.isEnabledFor(logging.INFO):
        log.info(told(key, **fields))


def logged_failure(error: BaseException) -> Message:
    """Saves an unexpected error's traceback, and returns words that name its type and the log."""
    text = "".join(traceback.format_exception(error))
    log.info("%s", text)
    try:
        with open(_log_file(), "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text + "\n")
    except OSError:
        return message("unexpected_unlogged", error=type(error).__name__)
    # Not the error's text, which might quote a hidden case.
    return message("unexpected", error=type(error).__name__, log=_log_file())


@cache
def _log_file() -> str:
    descriptor, path = tempfile.mkstemp(prefix="course-grader-", suffix=".log")
    os.close(descriptor)
    return path
