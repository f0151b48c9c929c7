"""Where children are started: confined by the kernel if it can, and portably if not."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from grader.execution.family import Family, Group, kill_group, kill_tree
from grader.execution.scratch import Scratch

# `nobody` on Linux. It need not exist by name.
UNPRIVILEGED = 65534


class Child(NamedTuple):
    process: subprocess.Popen[bytes]
    family: Family
    end: Callable[[], None]
    """Kills it and all that it started, and waits for them."""


class Sandbox(Protocol):
    scratch: Scratch
    tools: str
    """A folder for our own files, which a child may be allowed to read."""
    private: str
    """A folder for the teacher's tests, which only their own process may be allowed to read."""
    protection: str
    unconfined: str | None
    """Why children cannot be confined, or None if they are."""

    def check(self, readable: Sequence[str]) -> None:
        """Raises GraderError if a child that may read these paths could read a secret."""

    def spawn(
        self, command: list[str], readable: Sequence[str], *, links: bool = True, **options: Any
    ) -> Child:
        """Starts a process as the leader of a new group. The options are those of Popen.

        Without `links` it can make none, which could lead a test process to its own files.
        """


class Unconfined:
    """Gives a child its own process and folder, and no protection for files and the network."""

    protection = "a process of its own"

    def __init__(self, folder: str, reason: str) -> None:
        self.unconfined: str | None = reason
        if user := unprivileged_user():
            os.chmod(folder, 0o711)
        self.scratch = Scratch(subfolder(folder, "scratch"), owner=user)
        self.tools = subfolder(folder, "tools")
        self.private = subfolder(folder, "private", 0o700)

    def check(self, readable: Sequence[str]) -> None:
        """Does nothing: no child can be held to these paths, and the teacher was told so."""

    def spawn(
        self, command: list[str], readable: Sequence[str], *, links: bool = True, **options: Any
    ) -> Child:
        if sys.platform == "win32":
            return _spawn_in_job(command, **options)
        process = subprocess.Popen(command, process_group=0, **options)

        def end() -> None:
            if process.returncode is None:
                kill_tree(process.pid)
            kill_group(process.pid)
            process.wait()

        return Child(process, Group(process.pid), end)


if sys.platform == "win32":

    def _spawn_in_job(command: list[str], **options: Any) -> Child:
        from grader.execution.windows_job import CREATE_SUSPENDED, Job

        job = Job()
        process = subprocess.Popen(command, creationflags=CREATE_SUSPENDED, **options)

        def end() -> None:
            job.end()
            process.kill()
            process.wait()

        try:
            job.start(process.pid)
        except BaseException:
            end()
            raise
        return Child(process, job, end)


def subfolder(folder: str, name: str, mode: int = 0o777) -> str:
    os.mkdir(path := os.path.join(os.path.realpath(folder), name), mode)
    return path


def unprivileged_user() -> int | None:
    """Returns the user that an unconfined child must become, if we are root."""
    return UNPRIVILEGED if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def environment(scratch: Scratch) -> dict[str, str]:
    """Returns all that a child learns of the environment."""
    variables = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), scratch.root)
    variables |= {"PATH": os.defpath, "LANG": "C.UTF-8", "TZ": "UTC", "TERM": "dumb"}
    variables |= dict.fromkeys(("USER", "USERNAME"), "student")
    # Each arena reserves 64 MiB of address space, and each BLAS thread a buffer.
    single = ("MALLOC_ARENA_MAX", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
    variables |= dict.fromkeys(single, "1")
    needed = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
    return variables | {name: os.environ[name] for name in needed if name in os.environ}
