"""Kernel confinement on Linux. It is applied once, before exec, and every fork inherits it."""

import fcntl
import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.execution.confine import files, privileges, syscalls
from grader.execution.family import Group, kill_group
from grader.execution.memory_files import memory_file
from grader.execution.sandbox import Child, subfolder
from grader.execution.scratch import Scratch
from grader.wording import told


class Confinement:
    def __init__(self) -> None:
        """Raises GraderError if this kernel cannot confine."""
        self.landlock = files.landlock_version()
        self._allowed_calls = syscalls.allow_list(self.landlock)
        # A container may offer these calls and still refuse them.
        if not privileges.works_in_a_fork(lambda: self.apply([], [])):
            raise GraderError(told("unconfined_refused"))
        os.close(memory_file())

    def apply(self, readable: Sequence[str], writable: Sequence[str], links: bool = True) -> None:
        privileges.adopt_orphans()
        files.restrict(readable, writable, links)
        privileges.drop()
        syscalls.deny_list().load()
        self._allowed_calls.load()


class Confined:
    unconfined: str | None = None

    def __init__(self, confinement: Confinement, folder: str, secrets: Sequence[str]) -> None:
        self._confinement = confinement
        self._secrets = [Path(secret).resolve() for secret in secrets]
        self.tools = subfolder(folder, "tools")
        self.private = subfolder(folder, "private", 0o700)
        hidden_by_mount = self.tools.startswith("/dev/shm/")
        private = None if hidden_by_mount else privileges.private_memory_folder()
        self.scratch = Scratch(private or subfolder(folder, "scratch"), capped=private is not None)
        bounded = "protection_capped" if private else "protection_watched"
        self.protection: str = told(bounded, version=confinement.landlock)
        privileges.adopt_orphans()

    def check(self, readable: Sequence[str]) -> None:
        for granted in (Path(path).resolve() for path in (*files.SYSTEM, *readable)):
            for secret in self._secrets:
                if secret.is_relative_to(granted):
                    raise GraderError(told("secret_in_reach", secret=secret, granted=granted))

    def spawn(
        self, command: list[str], readable: Sequence[str], *, links: bool = True, **options: Any
    ) -> Child:
        """Starts a confined process, which must keep the descriptor GRADER_LIFELINE open."""
        held, lifeline = os.pipe()
        options["pass_fds"] = (*options.get("pass_fds", ()), held)
        options["env"] = options["env"] | {"GRADER_LIFELINE": str(held)}
        confine = partial(self._confinement.apply, readable, [self.scratch.root], links)
        try:
            process = subprocess.Popen(command, process_group=0, preexec_fn=confine, **options)
            # If this worker is killed, the lifeline closes and the kernel kills the group.
            fcntl.fcntl(held, syscalls.F_SETOWN, -process.pid)
            fcntl.fcntl(held, syscalls.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(held, fcntl.F_SETFL, os.O_ASYNC)
        except (OSError, subprocess.SubprocessError) as error:
            os.close(lifeline)
            raise OSError(f"cannot start {command[0]} in confinement: {error}") from error
        finally:
            os.close(held)

        @cache
        def end() -> None:
            kill_group(process.pid)
            process.wait()
            with suppress(ChildProcessError):
                while True:
                    os.waitpid(-process.pid, 0)
            os.close(lifeline)

        return Child(process, Group(process.pid), end)
