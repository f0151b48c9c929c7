"""Replaces the files of an output folder all together, or not at all."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from grader.errors import GraderError


class OutputFolder:
    def __init__(self, path: Path, staging: Path) -> None:
        self.path, self._staging = path, staging
        self._staged: dict[str, tuple[Path, Path | None]] = {}

    def read(self, name: str) -> bytes | None:
        """Returns what an earlier run left in a file."""
        with _writing(self.path / name), suppress(FileNotFoundError):
            return (self.path / name).read_bytes()
        return None

    def pending(self, name: str) -> bytes | None:
        """Returns what the file will hold after `commit`."""
        return self._staged[name][0].read_bytes() if name in self._staged else self.read(name)

    def stage(self, name: str, data: bytes) -> None:
        """Prepares a file and the copy for a rollback, so that `commit` needs no disk space."""
        if (earlier := self.read(name)) == data:
            return
        target, new = self.path / name, self._staging / str(len(self._staged))
        with _writing(target), new.open("wb") as file:
            file.write(data)
            if not name.endswith(".html"):  # Marks should outlast a power cut; pages need not.
                file.flush()
                os.fsync(file.fileno())
            backup = None if earlier is None else Path(shutil.copy2(target, f"{new}.old"))
        self._staged[name] = new, backup

    def commit(self, outdated: Iterable[str]) -> None:
        """Puts the staged files in place, in their order, and removes the outdated ones."""
        with ExitStack() as rollback:
            for name, (new, backup) in self._staged.items():
                with _writing(target := self.path / name):
                    target.parent.mkdir(exist_ok=True)
                    rollback.callback(_restore, target, backup)
                    os.replace(new, target)
            rollback.pop_all()
        for name in outdated:
            with suppress(OSError):
                (self.path / name).unlink()


@contextmanager
def open_output(path: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[OutputFolder]:
    """Yields the folder once no other run writes there."""
    lock, staging = FileLock(path / ".lock"), path / ".staging"
    with ExitStack() as stack:
        with _writing(path):
            path.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(lock.acquire(blocking=False))
            except Timeout:
                on_wait()
                stack.enter_context(lock)
            shutil.rmtree(staging, ignore_errors=True)  # Left by a run that was killed.
            staging.mkdir()
        stack.callback(shutil.rmtree, staging, ignore_errors=True)
        yield OutputFolder(path, staging)


def _restore(file: Path, backup: Path | None) -> None:
    with suppress(OSError):
        os.replace(backup, file) if backup else file.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_refused = type(error) is PermissionError
        advice = " If it is open in another program, close it." if is_refused else ""
        raise GraderError(
            f"{path}: cannot be written: {error.strerror}.{advice} Earlier results are unchanged."
        ) from None
