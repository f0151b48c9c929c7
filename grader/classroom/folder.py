"""Replaces the files of an output folder all together, or not at all."""

import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from grader.errors import GraderError


class OutputFolder:
    def __init__(self, path: Path, on_wait: Callable[[], None] | None = None) -> None:
        self.path = path
        self._on_wait = on_wait
        self._staging = path / ".staging"
        self._lock = FileLock(path / ".lock")
        self._staged: dict[str, tuple[Path, Path | None]] = {}

    def __enter__(self) -> Self:
        """Waits for any other run that writes here."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                if self._on_wait:
                    self._on_wait()
                self._lock.acquire()
            shutil.rmtree(self._staging, ignore_errors=True)  # Left by a run that was killed.
            self._staging.mkdir()
        except OSError as error:
            self._lock.release()
            raise _failure(self.path, error) from None
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)
        self._lock.release()

    def read(self, name: str) -> bytes | None:
        """Returns what an earlier run left in a file."""
        try:
            return (self.path / name).read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise _failure(self.path / name, error) from None

    def pending(self, name: str) -> bytes | None:
        """Returns what the file will hold after `commit`."""
        return self._staged[name][0].read_bytes() if name in self._staged else self.read(name)

    def stage(self, name: str, data: bytes) -> None:
        """Prepares a file and the copy for a rollback, so that `commit` needs no disk space."""
        if (earlier := self.read(name)) == data:
            return
        target, new = self.path / name, self._staging / str(len(self._staged))
        try:
            with new.open("wb") as file:
                file.write(data)
                if not name.endswith(".html"):  # Marks should outlast a power cut; pages need not.
                    file.flush()
                    os.fsync(file.fileno())
            backup = None if earlier is None else Path(shutil.copy2(target, f"{new}.old"))
        except OSError as error:
            raise _failure(target, error) from None
        self._staged[name] = new, backup

    def commit(self, outdated: Iterable[str]) -> None:
        """Puts the staged files in place, in their order, and removes the outdated ones."""
        replaced = []
        try:
            for name, (new, backup) in self._staged.items():
                target = self.path / name
                if backup is None:
                    target.parent.mkdir(exist_ok=True)
                replaced.append((target, backup))
                os.replace(new, target)
        except BaseException as error:
            for done, backup in reversed(replaced):
                with suppress(OSError):
                    os.replace(backup, done) if backup else done.unlink()
            if isinstance(error, OSError):
                raise _failure(target, error) from None
            raise
        for name in outdated:
            with suppress(OSError):
                (self.path / name).unlink()


def _failure(path: Path, error: OSError) -> GraderError:
    is_refused = type(error) is PermissionError
    advice = " If it is open in another program, close it." if is_refused else ""
    return GraderError(
        f"{path}: cannot be written: {error.strerror}.{advice} Earlier results are unchanged."
    )
