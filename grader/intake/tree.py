"""A download as a tree of names, the same whether it is a folder or a zip."""

import os
import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import IO

from grader.intake import entries
from grader.intake.entries import DAMAGE, Entry, Members, UnsafeZip

_ARCHIVES = (".zip", ".rar", ".7z")
MAX_INNER_ZIP = 2 << 30


@dataclass(eq=False)
class Node:
    name: str
    path: str
    """From the top of the download."""
    is_folder: bool
    entries: Callable[[], Iterable[Entry]]
    """All files below a folder, or the file itself."""
    listing: Callable[[], Iterable["Node"]] = tuple
    is_owned: Callable[["Node"], bool] | None = None
    """Whether a platform gave a node its name, which then is no litter however it looks."""

    @cached_property
    def children(self) -> list["Node"]:
        try:
            nodes = (replace(node, is_owned=self.is_owned) for node in self.listing())
            return [node for node in nodes if not node._is_litter()]
        except OSError:
            if not self.path:
                raise
            return []  # Reading the submission reports it, and costs nobody else their mark.

    @property
    def is_archive(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(_ARCHIVES)

    @property
    def may_be_student(self) -> bool:
        """Whether this could be one student's work in a plain class."""
        return (self.is_folder or self.is_archive) and self.name not in ("", "..")

    def entries_as(self, name: str) -> Iterator[Entry]:
        """Yields the file under another name."""
        return (entry._replace(path=name) for entry in self.entries())

    def _is_litter(self) -> bool:
        looks_so = entries.is_system_folder if self.is_folder else entries.is_litter
        if self.name == ".." or not looks_so(self.name):
            return False
        return self.name.startswith(("._", ".~")) or not (self.is_owned and self.is_owned(self))


def folder_tree(folder: str, is_owned: Callable[[Node], bool]) -> Node:
    return Node(
        "",
        "",
        is_folder=True,
        entries=tuple,
        listing=partial(_list_folder, folder, ""),
        is_owned=is_owned,
    )


def zip_tree(archive: zipfile.ZipFile, is_owned: Callable[[Node], bool]) -> Node:
    members = [(name.removeprefix("./"), member) for name, member in entries.zip_members(archive)]
    listing = partial(_list_zip, archive, members, "")
    return Node("", "", is_folder=True, entries=tuple, listing=listing, is_owned=is_owned)


def inner_tree(node: Node, stack: ExitStack) -> Node | None:
    """Returns what a zip in a tree holds, if it can be opened. It stays open with the stack."""
    with suppress(OSError, UnsafeZip, *DAMAGE):
        [entry] = node.entries()
        if entry.open and node.is_owned and entry.size <= MAX_INNER_ZIP:
            file = stack.enter_context(entry.open())
            if isinstance(file, zipfile.ZipExtFile):  # Each step back would unpack it anew.
                file = stack.enter_context(_copy_of(file))
            return zip_tree(stack.enter_context(zipfile.ZipFile(file)), node.is_owned)
    return None


@contextmanager
def _copy_of(file: IO[bytes]) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        yield copy


def _list_folder(folder: str, prefix: str) -> Iterator[Node]:
    for item in sorted(os.scandir(folder), key=lambda item: item.name):
        name = entries.clean_name(item.name)
        if item.is_dir(follow_symlinks=False):
            below = partial(_list_folder, item.path, f"{prefix}{name}/")
            files = partial(entries.folder_entries, item.path)
            yield Node(name, prefix + name, is_folder=True, entries=files, listing=below)
        else:
            yield Node(name, prefix + name, item.is_dir(), partial(_lone_file, item))


def _lone_file(item: os.DirEntry[str]) -> list[Entry]:
    return [entries.file_entry(item)]


def _list_zip(archive: zipfile.ZipFile, members: Members, prefix: str) -> Iterator[Node]:
    tops: dict[tuple[str, bool], Members] = defaultdict(list)
    for name, member in members:
        top, slash, rest = name.partition("/")
        if top or rest:
            tops[top, bool(slash)].append((rest if slash else top, member))
    for (name, is_folder), inner in sorted(tops.items()):
        if is_folder:
            below = partial(_list_zip, archive, inner, f"{prefix}{name}/")
            files = partial(entries.zip_entries, archive, inner)
            yield Node(name, prefix + name, is_folder=True, entries=files, listing=below)
        else:
            yield Node(name, prefix + name, False, partial(_lone_member, archive, inner))


def _lone_member(archive: zipfile.ZipFile, members: Members) -> Iterator[Entry]:
    # Under a neutral name, as the student's own may look like litter or like a drive.
    for name, member in members:
        for entry in entries.zip_entries(archive, [("file", member)]):
            yield entry._replace(path=name)
