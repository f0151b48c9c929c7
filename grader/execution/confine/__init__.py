"""Kernel confinement on Linux. It is applied once, before exec, and every fork inherits it."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.execution.confine import files, privileges, syscalls
from grader.execution.scratch import Scratch


class Confinement:
    def __init__(self) -> None:
        """Raises RuntimeError if this kernel cannot confine."""
        self.landlock = files.landlock_version()
        self._allowed_calls = syscalls.allow_list(self.landlock)
        # A container may offer these calls and still refuse them.
        if not privileges.works_in_a_fork(lambda: self.apply([], [])):
            raise RuntimeError("the kernel refused Landlock or seccomp")

    def apply(self, readable: Sequence[str], writable: Sequence[str]) -> None:
        privileges.adopt_orphans()
        files.restrict(readable, writable)
        privileges.drop()
        syscalls.deny_list().load()
        self._allowed_calls.load()


class Confined:
    unconfined: str | None = None

    def __init__(self, confinement: Confinement, folder: str, secrets: Sequence[str]) -> None:
        self._confinement = confinement
        self._secrets = [Path(secret).resolve() for secret in secrets]
        private = privileges.private_memory_folder()
        self.scratch = Scratch(private or folder, capped=private is not None)
        folder_kind = "capped by the kernel" if private else "watched from outside"
        self.protection = (
            f"Landlock {confinement.landlock}, seccomp, and a scratch folder {folder_kind}"
        )
        privileges.adopt_orphans()

    def check(self, readable: Sequence[str]) -> None:
        for granted in (Path(path).resolve() for path in (*files.SYSTEM, *readable)):
            for secret in self._secrets:
                if secret.is_relative_to(granted):
                    raise GraderError(
                        f"{secret} lies inside {granted}, which student code must be able to read. "
                        "Move it elsewhere."
                    )

    def spawn(
        self, command: list[str], readable: Sequence[str], **options: Any
    ) -> subprocess.Popen[bytes]:
        root = self.scratch.root
        try:
            return subprocess.Popen(
                command,
                cwd=root,
                process_group=0,
                preexec_fn=lambda: self._confinement.apply(readable, [root]),
                **options,
            )
        except subprocess.SubprocessError as error:
            raise OSError(f"confinement failed: {error}") from error
