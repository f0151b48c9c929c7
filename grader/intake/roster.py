"""Splits a class's folder or zip into one submission a student."""

import os
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path

from grader.errors import GraderError
from grader.intake import entries
from grader.intake.entries import Entry
from grader.intake.submission import DAMAGE, Submission
from grader.text import name_key

_ARCHIVES = (".zip", ".rar", ".7z")
_Members = list[tuple[str, zipfile.ZipInfo]]


@dataclass
class Roster:
    strays: list[str] = field(default_factory=list)
    """Files that belong to nobody."""
    _sources: dict[str, list[Callable[[], Iterable[Entry]]]] = field(default_factory=dict)

    @property
    def submissions(self) -> list[Submission]:
        names = sorted(self._sources, key=lambda name: (name.casefold(), name))
        return [Submission(name, name, partial(self._entries, name)) for name in names]

    def add(self, name: str, is_folder: bool, source: Callable[[], Iterable[Entry]]) -> None:
        """A folder is a student, and so is an archive. Other files are strays."""
        stem, suffix = os.path.splitext(name)
        if is_folder or suffix.lower() in _ARCHIVES:
            self._sources.setdefault(name if is_folder else stem, []).append(source)
        elif stem.lower() != "readme":
            self.strays.append(name)

    def _entries(self, name: str) -> Iterable[Entry]:
        return chain.from_iterable(source() for source in self._sources[name])


@contextmanager
def open_roster(source: Path, task_names: Collection[str]) -> Iterator[Roster]:
    if source.is_dir():
        yield _with_students(_read_folder(source), source)
        return
    try:
        archive = zipfile.ZipFile(source)
    except OSError as error:
        raise GraderError(f"{source}: cannot be read: {error.strerror}") from None
    except DAMAGE:
        raise GraderError(f"{source}: is neither a folder nor an intact zip") from None
    with archive:
        yield _with_students(_read_zip(archive, source.stem, task_names), source)


def _with_students(roster: Roster, source: Path) -> Roster:
    if not roster.submissions:
        found = f" Found only: {', '.join(roster.strays[:5])}." if roster.strays else ""
        raise GraderError(f"{source}: holds no submission. Give each student a folder.{found}")
    return roster


def _read_folder(folder: Path) -> Roster:
    roster = Roster()
    for item in sorted(os.scandir(folder), key=lambda item: item.name):
        if _is_litter(item.name, item.is_dir()):
            continue
        name = entries.clean_name(item.name)
        if item.is_dir(follow_symlinks=False):
            roster.add(name, True, partial(entries.folder_entries, item.path))
        else:
            roster.add(name, item.is_dir(), partial(_lone_file, item))
    return roster


def _is_litter(name: str, is_folder: bool) -> bool:
    return entries.is_system_folder(name) if is_folder else entries.is_litter(name)


def _lone_file(item: os.DirEntry[str]) -> list[Entry]:
    return [entries.file_entry(item)]


def _read_zip(archive: zipfile.ZipFile, stem: str, task_names: Collection[str]) -> Roster:
    roster = Roster()
    tops = _by_top(entries.zip_members(archive))
    while len(tops) == 1 and (inner := _unwrapped(tops, stem, task_names)):
        tops = inner
    for (name, is_folder), members in sorted(tops.items()):
        if name in ("", ".."):
            roster.strays += [member.filename for _, member in members]
        else:
            roster.add(name, is_folder, partial(entries.zip_entries, archive, members))
    return roster


def _by_top(members: _Members) -> dict[tuple[str, bool], _Members]:
    """Members by their first name and whether that is a folder; a folder's name is taken off."""
    tops: dict[tuple[str, bool], _Members] = defaultdict(list)
    for name, member in members:
        top, slash, rest = name.removeprefix("./").partition("/")
        if (top or rest) and (top == ".." or not _is_litter(top, bool(slash))):
            tops[top, bool(slash)].append((rest if slash else top, member))
    return tops


def _unwrapped(
    tops: dict[tuple[str, bool], _Members], stem: str, task_names: Collection[str]
) -> dict[tuple[str, bool], _Members] | None:
    """The contents of a lone folder, if it wraps the class and is not the only student."""
    [((wrapper, is_folder), members)] = tops.items()
    inner = _by_top(members) if is_folder else {}
    students = [name for name, folder in inner if folder or name.lower().endswith(_ARCHIVES)]
    tasks = set(map(name_key, task_names))
    if wrapper == "submissions":
        return inner
    if any(name_key(name.partition(".")[0]) in tasks for name in students):
        return None
    if wrapper != stem and any(name.endswith((".py", ".java")) for name, _ in inner):
        return None
    return inner if len(students) > (0 if wrapper == stem else 1) else None
