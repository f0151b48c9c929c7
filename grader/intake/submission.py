"""Reads all that one student handed in, within limits, opening their zips on the way."""

import hashlib
import io
import posixpath
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from grader.intake.entries import (
    DAMAGE,
    Entry,
    UnsafeZip,
    UnusualCompression,
    zip_entries,
    zip_members,
)
from grader.reasons import Cause, Reason, because
from grader.text import shorten
from grader.times import HandIn
from grader.wording import Message, system_cause

MAX_BYTES = 32 << 20
MAX_FILES = 2000
MAX_ZIP_BYTES = 256 << 20
"""More, as much of a zip is often a virtual environment, which is never unpacked."""
MAX_ZIP_DEPTH = 3
MAX_PATH = 240
PASTED = "onlinetext"
"""The stem of the file that holds what a student typed into a platform's text box."""
_unreadable = partial(because, Cause.UNREADABLE_FILE)


@dataclass
class Contents:
    files: dict[str, bytes] = field(default_factory=dict)
    unreadable: dict[str, Reason] = field(default_factory=dict)
    refusal: Reason | None = None
    """Why nothing of the submission can be graded."""

    @property
    def fingerprint(self) -> str:
        """A digest that is equal for equal work, on any machine and in any form of download."""
        whole = hashlib.sha256(repr((sorted(self.unreadable), bool(self.refusal))).encode())
        for path, data in sorted(self.files.items()):
            whole.update(f"{path}\0{len(data)}\0".encode() + data)
        return whole.hexdigest()[:10]


class Upload(NamedTuple):
    """A file of a platform that counts repeated names, and so makes `x.py` into `x-1.py`."""

    name: str
    plain: str
    """The name without what may be the platform's count."""
    number: int | None = 0
    """None if what was added is no number, and can only be the platform's."""


@dataclass(frozen=True)
class Submission:
    id: str
    name: str
    entries: Callable[[], Iterable[Entry]]
    number: str = ""
    """Finds the student's row in a gradebook."""
    label: str = ""
    """The name in the platform's download."""
    aliases: tuple[str, ...] = ()
    """What else a teacher may call this student."""
    team: str = ""
    hand_in: HandIn = field(default_factory=HandIn)
    absent: bool = False
    """In the gradebook, and not in the download."""
    may_have_work: bool = False
    """Absent, but work under another name could be theirs."""
    is_listed: bool = True
    """False if there is a gradebook, and it has no row for this submission."""
    uploads: tuple[Upload, ...] = ()
    """Oldest first."""
    renames: tuple[tuple[str, str | None], ...] = ()
    """The names that files had before the platform changed them; None for an earlier attempt."""
    choices: tuple[tuple[str, str], ...] = ()
    """The files that the teacher chose, each after its `task`, `task.part`, or an empty text."""
    borrowed: tuple[tuple[str, "Submission"], ...] = ()
    """Tasks for which another student's work is graded, if that is not so for all."""
    notes: tuple[Message, ...] = ()
    doubts: tuple[Reason, ...] = ()
    """Reasons for a person to look that the files do not show."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.number, *self.aliases)))

    def for_task(self, task: str) -> "Submission":
        return dict(self.borrowed).get(task, self)

    def read(self) -> Contents:
        """Returns the files, with zips opened, or the reason why they cannot be read."""
        reader = _Reader()
        try:
            reader.add(self.entries(), "", 0)
        except _Refused as refused:
            return Contents(refusal=refused.args[0])
        except UnsafeZip as unsafe:
            return Contents(refusal=_unreadable("zip_unsafe", file=unsafe.args[0]))
        except OSError as error:
            return Contents(
                refusal=_unreadable("unreadable", file=self.id, cause=system_cause(error))
            )
        return reader.contents


class _Refused(Exception):
    """Nothing of the submission can be graded. The argument is the reason."""


@dataclass
class _Sizes:
    total: int = 0
    largest: tuple[int, str] = (0, "")

    def add(self, path: str, size: int) -> None:
        self.total += size
        self.largest = max(self.largest, (size, path))

    def refusal(self, key: str, limit: int) -> Reason:
        size, path = self.largest
        return _unreadable(
            key, file=shorten(path, MAX_PATH), own=size / (1 << 20), size=limit >> 20
        )


class _Reader:
    def __init__(self) -> None:
        self.contents = Contents()
        self._files = 0
        self._sizes = {is_zip: _Sizes() for is_zip in (False, True)}
        self._counts: Counter[str] = Counter()
        """How many files each of the top folders and zips holds."""
        self._folders: set[str] = set()

    def add(self, entries: Iterable[Entry], prefix: str, depth: int) -> None:
        for entry in entries:
            path = prefix + entry.path
            self._count(entry, path)
            if entry.open is None:
                self.contents.unreadable[path] = _unreadable("not_a_file", file=path)
                continue
            try:
                with entry.open() as file:
                    data = file.read(entry.size)
                if path.lower().endswith(".zip"):
                    self._add_zip(data, path, depth + 1)
                else:
                    self._keep(path, data)
            except UnusualCompression:
                self.contents.unreadable[path] = _unreadable("zip_compression", file=path)
            except DAMAGE:
                self.contents.unreadable[path] = _unreadable("zip_damaged", file=path)
            except OSError as error:
                cause = system_cause(error)
                self.contents.unreadable[path] = _unreadable("unreadable", file=path, cause=cause)

    def _count(self, entry: Entry, path: str) -> None:
        self._sizes[path.lower().endswith(".zip")].add(path, entry.size)
        self._counts[path.partition("/")[0] + "/" * ("/" in path)] += 1
        self._files += 1
        if (plain := self._sizes[False]).total > MAX_BYTES:
            raise _Refused(plain.refusal("too_large", MAX_BYTES))
        if (zips := self._sizes[True]).total > MAX_ZIP_BYTES:
            raise _Refused(zips.refusal("zips_too_large", MAX_ZIP_BYTES))
        if self._files > MAX_FILES:
            [(most, count)] = self._counts.most_common(1)
            file = shorten(most if count > 1 else path, MAX_PATH)
            raise _Refused(_unreadable("too_many_files", file=file, files=MAX_FILES))
        if len(path.encode()) > MAX_PATH:
            raise _Refused(_unreadable("path_too_long", file=path[:60], limit=MAX_PATH))

    def _add_zip(self, data: bytes, path: str, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise _Refused(_unreadable("zip_too_deep", file=path, limit=MAX_ZIP_DEPTH))
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self.add(zip_entries(archive, zip_members(archive)), path + "/", depth)

    def _keep(self, path: str, data: bytes) -> None:
        # A zip can use one name twice, even for a file and a folder. A disk cannot.
        files, folder = self.contents.files, path
        clash = path in self._folders or files.setdefault(path, data) != data
        while folder := posixpath.dirname(folder):
            clash |= folder in files
            self._folders.add(folder)
        if clash:
            raise _Refused(_unreadable("zip_repeats", file=path))
