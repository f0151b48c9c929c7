"""The one folder that a child may write to. Each child finds it as if it were the first."""

import codecs
import errno
import os
import posixpath
import re
import shutil
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from grader.errors import GraderError
from grader.execution.model import CASE_FILE, KEPT_CONSOLE, MIB, Program, Run
from grader.wording import told

MAX_BYTES = 128 * MIB
MAX_FILES = 8192
# Files are dated back, so that even an instant change moves their time.
_LONG_AGO = (1e9, 1e9)

_ON_WINDOWS = os.name == "nt"
# Windows denies access to what is just being removed.
_GONE = (FileNotFoundError, NotADirectoryError, *[PermissionError] * _ON_WINDOWS)
# Windows and macOS ignore case. Windows forbids some signs, and finds no path that is too long.
_UNFIT = (errno.EEXIST, errno.EINVAL, errno.ENOTDIR, *[errno.ENOENT] * _ON_WINDOWS)
_NO_FILE_ON_WINDOWS = re.compile(
    r":|(^|/)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\.|/|$)", re.IGNORECASE
)
"""With any ending, these name a device, such as the teacher's console or printer."""
_REMOVING_SECONDS = 2 if _ON_WINDOWS else 0


class Scratch:
    def __init__(self, root: str, *, capped: bool = False, owner: int | None = None) -> None:
        # `capped` says that the kernel limits the folder's size; `owner` is the child's user.
        self.root = root
        self._capped = capped
        self._owner = owner
        self._program: Program | None = None
        self._state: dict[str, tuple[int, ...]] = {}
        self._saw_hidden = False

    def holds(self, program: Program, run: Run) -> bool:
        """Returns whether the folder is ready for this run as it is. This only reads."""
        if program is not self._program or (run.shown and self._saw_hidden) or self._changed():
            return False
        self._saw_hidden |= not run.shown
        return True

    def prepare(self, program: Program, run: Run) -> None:
        """Makes the folder hold exactly the program's files. No student code may be alive."""
        if not self.holds(program, run):
            self._program = None
            case_file = posixpath.join(posixpath.dirname(program.entry), CASE_FILE)
            self._fill(program.files | {case_file: b""})
            if not os.path.isfile(os.path.join(self.root, case_file)):
                raise GraderError(told("folder_unfit", folder=posixpath.dirname(case_file)))
            self._program, self._saw_hidden = program, not run.shown
            self._note_state()

    def prepare_again(self, run: Run) -> None:
        """Undoes what the last child did to the folder."""
        assert self._program
        self.prepare(self._program, run)

    def read(self, name: str) -> str | None:
        """Returns a plain file's text. No student code may be alive: it could slip in a link."""
        path = os.path.normpath(os.path.join(self.root, name))
        if os.path.realpath(path) != path or not os.path.isfile(path):
            return None
        try:
            with open(path, "rb") as file:
                return as_written(file.read(KEPT_CONSOLE))
        except PermissionError:
            return None

    def overflows(self, pids: Iterable[int]) -> bool:
        """Returns whether the folder, with deleted files that are open, is over its limits."""
        if self._capped:
            return False
        size = 0
        try:
            for count, info in enumerate(chain(self._stats(), _deleted_but_open(pids))):
                size += max(info.st_size, 4096)
                if size > MAX_BYTES or count > MAX_FILES:
                    return True
        except OSError:
            return True  # A folder that we cannot measure could hold anything.
        return False

    def _changed(self) -> bool:
        # A new or removed entry shows in the time of its folder, so no listing is needed.
        try:
            return any(_summary(path) != known for path, known in self._state.items())
        except OSError:
            return True

    def _note_state(self) -> None:
        paths = [self.root, *(entry.path for entry in _walk(self.root))]
        for path in paths:
            os.utime(path, _LONG_AGO)
            if self._owner is not None:
                os.chown(path, self._owner, -1)
        # Each child that is fed writes this file anew, so its contents need no watching.
        self._state = {path: _summary(path) for path in paths if not path.endswith(CASE_FILE)}

    def _fill(self, files: dict[str, bytes]) -> None:
        empty(self.root)
        for name, content in files.items():
            if _ON_WINDOWS and _NO_FILE_ON_WINDOWS.search(name):
                continue
            path = os.path.join(self.root, name)
            try:
                if "/" in name:
                    os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "xb") as file:
                    file.write(content)
            except OSError as error:
                if error.errno not in _UNFIT:  # Such a file is left out. Earlier files win.
                    raise

    def _stats(self) -> Iterator[os.stat_result]:
        for entry in _walk(self.root):
            with suppress(*_GONE):
                # Not `entry.stat`: NTFS lists the old size of a file that is still open.
                yield os.lstat(entry.path)


def as_written(data: bytes) -> str:
    """Returns what a child wrote as text: UTF-8, and cp1252 wherever it is not."""
    return data.decode("utf-8-sig", "grader.cp1252")


def _in_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("grader.cp1252", _in_cp1252)


def empty(root: str) -> None:
    """Removes all that is in a folder, however deep or locked a child left it."""
    os.chmod(root, 0o700)
    while entries := list(os.scandir(root)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                if _ON_WINDOWS:
                    os.chmod(entry.path, stat.S_IWRITE)
                os.unlink(entry.path)
                continue
            # Moving the contents up keeps paths short and needs no recursion.
            os.chmod(entry.path, 0o700)
            for inner in list(os.scandir(entry.path)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner.path, 0o700)
                os.rename(inner.path, os.path.join(root, os.urandom(12).hex()))
            os.rmdir(entry.path)


def remove(root: str) -> None:
    """Removes a folder. On Windows, that must wait until a killed worker's children are gone."""
    deadline = time.monotonic() + _REMOVING_SECONDS
    while True:
        with suppress(OSError):
            empty(root)
        shutil.rmtree(root, ignore_errors=True)
        if time.monotonic() >= deadline or not os.path.lexists(root):
            return
        time.sleep(0.02)


def _summary(path: str) -> tuple[int, ...]:
    info = os.lstat(path)
    return info.st_ino, info.st_mode, info.st_size, info.st_mtime_ns


def _walk(root: str) -> Iterator[os.DirEntry[str]]:
    folders = [root]
    while folders:
        with suppress(*_GONE), os.scandir(folders.pop()) as entries:
            for entry in entries:
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)


def _deleted_but_open(pids: Iterable[int]) -> Iterator[os.stat_result]:
    """Yields the files that fill the disk and show in no folder. Only Linux tells."""
    seen = set()
    for pid in pids:
        with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as entries:
            for entry in entries:
                with suppress(OSError):
                    info = entry.stat()
                    if info.st_nlink == 0 and info.st_ino not in seen:
                        seen.add(info.st_ino)
                        yield info
