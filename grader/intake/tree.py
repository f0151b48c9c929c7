"""A download as a tree of names, the same whether it is a folder or a zip."""

import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from grader.intake import entries
from grader.intake.entries import Entry

_ARCHIVES = (".zip", ".rar", ".7z")
_OF_A_STUDENT = re.compile(r"(?!\._).*_assignsubmission_|[^.].*_([0-9]+_[0-9]+|attempt|Versuch)_")
_Members = list[tuple[str, zipfile.ZipInfo]]


@dataclass(eq=False)
class Node:
    name: str
    path: str
    """From the top of the download."""
    is_folder: bool
    entries: Callable[[], Iterable[Entry]]
    """All files below a folder, or the file itself."""
    listing: Callable[[], Iterable["Node"]] = tuple

    @cached_property
    def children(self) -> list["Node"]:
        try:
            return [node for node in self.listing() if not _is_litter(node)]
        except OSError:
            if not self.path:
                raise
            return []  # Reading the submission reports it, and costs nobody else their mark.

    @property
    def is_archive(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(_ARCHIVES)

    @property
    def may_be_student(self) -> bool:
        """In a plain class, that is."""
        return (self.is_folder or self.is_archive) and self.name not in ("", "..")

    def entries_as(self, name: str) -> Iterator[Entry]:
        """A file under another name."""
        return (entry._replace(path=name) for entry in self.entries())


def folder_tree(folder: str) -> Node:
    return Node("", "", True, tuple, partial(_list_folder, folder, ""))


def zip_tree(archive: zipfile.ZipFile) -> Node:
    members = [(name.removeprefix("./"), member) for name, member in entries.zip_members(archive)]
    return Node("", "", True, tuple, partial(_list_zip, archive, members, ""))


def _list_folder(folder: str, prefix: str) -> Iterator[Node]:
    for item in sorted(os.scandir(folder), key=lambda item: item.name):
        name = entries.clean_name(item.name)
        if item.is_dir(follow_symlinks=False):
            below = partial(_list_folder, item.path, f"{prefix}{name}/")
            yield Node(name, prefix + name, True, partial(entries.folder_entries, item.path), below)
        else:
            yield Node(name, prefix + name, item.is_dir(), partial(_lone_file, item))


def _lone_file(item: os.DirEntry[str]) -> list[Entry]:
    return [entries.file_entry(item)]


def _list_zip(archive: zipfile.ZipFile, members: _Members, prefix: str) -> Iterator[Node]:
    tops: dict[tuple[str, bool], _Members] = defaultdict(list)
    for name, member in members:
        top, slash, rest = name.partition("/")
        if top or rest:
            tops[top, bool(slash)].append((rest if slash else top, member))
    for (name, is_folder), inner in sorted(tops.items()):
        if is_folder:
            below = partial(_list_zip, archive, inner, f"{prefix}{name}/")
            files = partial(entries.zip_entries, archive, inner)
            yield Node(name, prefix + name, True, files, below)
        else:
            yield Node(name, prefix + name, False, partial(_lone_member, archive, inner))


def _lone_member(archive: zipfile.ZipFile, members: _Members) -> Iterator[Entry]:
    # Under a neutral name, as the student's own may look like litter or like a drive.
    for name, member in members:
        for entry in entries.zip_entries(archive, [("file", member)]):
            yield entry._replace(path=name)


def _is_litter(node: Node) -> bool:
    """A name that a platform gave stands for a student, however it starts or ends."""
    if node.name == ".." or _OF_A_STUDENT.match(node.name):
        return False
    return entries.is_system_folder(node.name) if node.is_folder else entries.is_litter(node.name)
