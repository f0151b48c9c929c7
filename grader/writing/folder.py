"""Changes our files in a folder all together, or not at all."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError
from grader.wording import system_cause, told
from grader.writing.files import free_names
from grader.writing.record import Record, content_digest, folded
from grader.writing.standing import Standing, obstacle, refusal

LOCK, STAGING, ASIDE = ".grader-lock", ".grader-staging", "edited"
_STAGED_NAME = re.compile(r"[0-9]+(\.old)?")
Guess = Callable[[str, bytes], Standing]
"""Tells by a file's name and content whose it is, where the record does not know it."""


class _Staged(NamedTuple):
    new: Path
    backup: Path | None


class Folder:
    """Nothing shows before `commit`. `write`, `set_aside` and `commit` need `staging`."""

    def __init__(self, path: Path, record: str, guess: Guess) -> None:
        self.path, self._record_name, self._guess = path, record, guess
        self._staged: dict[str, _Staged] = {}
        self._digests: dict[str, str] = {}
        self._before: dict[str, str] = {}
        self._released: set[str] = set()
        self._outdated: dict[str, bytes] = {}
        self._check_staging()
        self._record = self._read_record()

    @property
    def recorded(self) -> set[str]:
        """The names in the record. One that leads out of the folder is not believed."""
        names = {*self._record.files, *self._record.before}
        return {name for name in names if not Path(name).anchor and ".." not in Path(name).parts}

    def read(self, name: str) -> bytes | None:
        """Returns what a plain file holds now."""
        with _writing(path := self.path / name), suppress(FileNotFoundError):
            return None if obstacle(path) else path.read_bytes()
        return None

    def pending(self, name: str) -> bytes | None:
        """Returns what the file will hold after `commit`."""
        return self._staged[name].new.read_bytes() if name in self._staged else self.read(name)

    def standing(self, name: str) -> Standing:
        return self._standing(name, self.read(name))

    def refusal(self, name: str) -> GraderError:
        return refusal(self.path / name, self.standing(name))

    def is_news(self, name: str, data: bytes | None) -> bool:
        """Returns whether this is not what we last meant the file to hold. None is no file."""
        return self._record.files.get(name) != (None if data is None else content_digest(data))

    def can_write(self, name: str, data: bytes) -> bool:
        found = self.read(name)
        return _is_same(found, data) or self._standing(name, found).is_writable

    def write(self, name: str, data: bytes, is_durable: bool = True) -> None:
        """Prepares a file. Raises GraderError if another has its place."""
        if (found := self.read(name)) != data:
            if self._standing(name, found).is_writable or _is_same(found, data):
                self._before |= {} if found is None else {name: content_digest(found)}
            elif name not in self._released:
                raise self.refusal(name)
            self._stage(name, data, found, is_durable)
        self._digests[name] = content_digest(data)

    def forgo(self, name: str, data: bytes) -> None:
        """Leaves another's file in place, and notes what we would have written."""
        self._digests[name] = content_digest(data)

    def set_aside(self, name: str) -> str:
        """Prepares a copy of a file, which may then be replaced. Returns the copy's name."""
        copy = next(free_names(self.path / ASIDE / name)).relative_to(self.path).as_posix()
        if obstacle(self.path / copy):
            raise refusal(self.path / copy)
        self._stage(copy, self.read(name) or b"", None, is_durable=True)
        self._released.add(name)
        return copy

    def remove(self, name: str) -> bool:
        """Prepares to remove a file, if it is ours. Returns False if another's stays."""
        standing = self._standing(name, found := self.read(name))
        if found is not None and standing is Standing.OURS:
            self._outdated[name] = found
        return standing.is_writable

    def commit(self) -> None:
        """Puts the files in place, in their order, and removes the outdated ones."""
        # The record comes first, so that it vouches for the folder wherever a run is killed.
        files = dict(self._staged)
        record = self._next_record()
        if (text := record.text) != (found := self.read(self._record_name)):
            self._stage(self._record_name, text, found, is_durable=True)
            files = {self._record_name: self._staged[self._record_name]} | files
        for name, (_, backup) in files.items():  # Someone may have saved it during the run.
            if self.read(name) != (backup and backup.read_bytes()) or obstacle(self.path / name):
                raise refusal(self.path / name, Standing.EDITED)
        with ExitStack() as rollback:
            for name, (new, backup) in files.items():
                with _writing(target := self.path / name):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    rollback.callback(_restore, target, backup)
                    os.replace(new, target)
            rollback.pop_all()
        self._remove_outdated(record)

    @contextmanager
    def staging(self) -> Iterator["Folder"]:
        """Yields the folder, with a place where files wait for `commit`."""
        with _writing(self.path):
            shutil.rmtree(self.path / STAGING, ignore_errors=True)  # Left by a run that was killed.
            (self.path / STAGING).mkdir(parents=True)
        try:
            yield self
        finally:
            shutil.rmtree(self.path / STAGING, ignore_errors=True)

    def _standing(self, name: str, found: bytes | None) -> Standing:
        if found is None:
            return Standing.FOREIGN if obstacle(self.path / name) else Standing.FREE
        if self._record.vouches_for(name, found):
            return Standing.OURS
        return Standing.EDITED if self._record.has(name) else self._guess(name, found)

    def _stage(self, name: str, data: bytes, found: bytes | None, is_durable: bool) -> None:
        """Also makes the copy for a rollback, so that the renames need no disk space."""
        target, new = self.path / name, self.path / STAGING / str(len(self._staged))
        backup = None if found is None else new.with_suffix(".old")
        with _writing(target), new.open("xb") as file:
            file.write(data)
            if is_durable:
                file.flush()
                os.fsync(file.fileno())
            if backup:
                backup.write_bytes(found or b"")
                with suppress(OSError):
                    shutil.copystat(target, backup)
        self._staged[name] = _Staged(new, backup)

    def _next_record(self) -> Record:
        """Returns the record with the prepared files, and without those that are gone or go."""
        leaving = {name: content_digest(data) for name, data in self._outdated.items()}
        others = self.recorded - self._digests.keys() - leaving.keys()
        staying = {name for name in others if os.path.lexists(self.path / name)}
        files, before = (
            {name: each for name, each in digests.items() if name in staying}
            for digests in (self._record.files, self._record.before)
        )
        return Record(files=files | self._digests, before=before | self._before | leaving)

    def _remove_outdated(self, record: Record) -> None:
        current = {folded(name): self.path / name for name in record.files}
        for name, data in self._outdated.items():
            path, twin = self.path / name, current.get(folded(name))
            with suppress(OSError):
                # Where case is ignored, `Ada.html` is the `ada.html` that was just written.
                if not (twin and twin.samefile(path)) and path.read_bytes() == data:
                    path.unlink()

    def _read_record(self) -> Record:
        data = self.read(self._record_name)
        record = Record() if data is None else Record.read(data)
        if record is None or obstacle(self.path / self._record_name):
            raise refusal(self.path / self._record_name)
        return record

    def _check_staging(self) -> None:
        path = self.path / STAGING
        with _writing(path), suppress(FileNotFoundError, NotADirectoryError):
            is_folder = not (path.is_symlink() or path.is_file())
            if not (is_folder and all(map(_STAGED_NAME.fullmatch, os.listdir(path)))):
                raise GraderError(told("guard_foreign", file=str(path)))


@contextmanager
def locked(folder: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Waits until no other run writes in the folder, and keeps others out."""
    from filelock import FileLock, Timeout

    lock = FileLock(path := folder / LOCK)
    with ExitStack() as stack:
        with _writing(folder):
            if obstacle(path) or (path.exists() and path.stat().st_size):  # Locking empties it.
                raise refusal(path)
            folder.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(lock.acquire(blocking=False))
            except Timeout:
                on_wait()
                stack.enter_context(lock)
        yield


def _is_same(found: bytes | None, data: bytes) -> bool:
    return found is not None and content_digest(found) == content_digest(data)


def _restore(file: Path, backup: Path | None) -> None:
    with suppress(OSError):
        os.replace(backup, file) if backup else file.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        key = "guard_in_use" if type(error) is PermissionError else "guard_unwritable"
        raise GraderError(told(key, file=str(path), cause=system_cause(error))) from None
