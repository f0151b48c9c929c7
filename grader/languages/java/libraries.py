"""Compile errors that come from a library which the student has, and this machine lacks."""

from grader.execution.reply import Failure
from grader.reasons import Cause, Reason, because
from grader.text import shorten


def absent_library(failure: Failure) -> Reason | None:
    """Returns the review that names the library, if `inside/Libraries.java` found one."""
    if not failure.module:
        return None
    return because(Cause.UNSUPPORTED, "java_library", library=shorten(failure.module, 100))
