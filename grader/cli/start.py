"""Runs the command, and turns what it raises into a message and an exit status."""

import atexit
import gc
import io
import os
import sys

from grader.cli import interruptions
from grader.cli.commands import app
from grader.cli.terminal import warn
from grader.errors import GRADER_ERROR, GraderError


def start() -> None:
    # What Windows would choose for a file or a pipe lacks `Ł` and `→`.
    encoding = "utf-8" if os.name == "nt" else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # Nearly all that we allocate lives to the end, so looking for garbage often is wasted time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # It would search every installed package.
    try:
        _start_workers()
        app(prog_name="grader")
    except GraderError as error:
        for line in error.lines:
            warn(line)
        sys.exit(2)
    except OSError as error:
        from grader.wording import system_cause

        warn((f"{error.filename}: " if error.filename else "") + system_cause(error))
        sys.exit(2)
    except Exception as error:
        if interruptions:
            raise
        sys.exit(_unexpected(error))


def _start_workers() -> None:
    if sys.argv[1:2] in (["grade"], ["check"]):
        from grader.execution.pool import start_early
        from grader.languages.registry import HOSTS

        sys.setswitchinterval(0.05)  # Our threads soon wait for a worker or a file by themselves.
        start_early(HOSTS)


def _unexpected(error: Exception) -> int:
    """Tells of an error that no command has a message for, and returns the exit status."""
    from grader.log import logged_failure
    from grader.wording import told

    if isinstance(error, ImportError) and error.name and not error.name.startswith("grader"):
        warn(told("module_unloadable", module=error.name, cause=str(error)))
        return 2
    warn(told("grader_failed", cause=logged_failure(error)))
    return GRADER_ERROR
