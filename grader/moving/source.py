"""Reads a teacher's folder or zip."""

import posixpath
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError
from grader.intake.entries import DAMAGE, Entry, UnsafeZip, folder_entries, zip_entries, zip_members
from grader.intake.submission import MAX_BYTES, MAX_ZIP_BYTES
from grader.wording import told

_UNLISTED = (".meta", ".docs")
"""Where Exercism keeps an exercise's solution and its statement."""


class Source(NamedTuple):
    name: str
    files: dict[str, bytes]
    unread: list[str]
    """Links, and files that are too large."""


def read_source(path: Path) -> Source:
    if path.is_dir():
        return _read(path.resolve().name, _in_folder(path), path)
    if not path.exists():
        raise GraderError(told("move_no_source", path=str(path)))
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(path.stem, zip_entries(archive, zip_members(archive)), path)
    except (*DAMAGE, UnsafeZip):
        raise GraderError(told("move_bad_zip", path=str(path))) from None


def _in_folder(root: Path) -> Iterator[Entry]:
    # Students' files have the solutions' names, and would be taken for them.
    entries = [e for e in folder_entries(str(root)) if not e.path.startswith("submissions/")]
    yield from entries
    for folder in sorted({posixpath.dirname(each.path) for each in entries}):
        for name in (posixpath.join(folder, each) for each in _UNLISTED):
            if (root / name).is_dir() and not (root / name).is_symlink():
                inner = folder_entries(str(root / name))
                yield from (each._replace(path=f"{name}/{each.path}") for each in inner)


def _read(name: str, entries: Iterable[Entry], path: Path) -> Source:
    source, room = Source(name, {}, []), MAX_ZIP_BYTES
    for entry in entries:
        if entry.open is None or entry.size > MAX_BYTES:
            source.unread.append(entry.path)
            continue
        if (room := room - entry.size) < 0:
            raise GraderError(told("move_too_large", path=str(path), size=MAX_ZIP_BYTES >> 20))
        with entry.open() as file:
            source.files[entry.path] = file.read(entry.size)
    return source
