"""Splits a class's folder or zip into one submission a student."""

import os
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.errors import GraderError
from grader.intake.entries import DAMAGE, Entry
from grader.intake.roster import Roster, in_order
from grader.intake.submission import Submission
from grader.intake.tree import Node, folder_tree, inner_tree, zip_tree
from grader.platforms.protocol import Clues, Level, Platform
from grader.platforms.registry import PLATFORMS
from grader.reasons import Cause, because
from grader.text import name_key
from grader.wording import system_cause, told

_MAX_OUTER_FOLDERS = 6
_MAX_OUTER_ZIPS = 3


@contextmanager
def open_roster(source: Path, clues: Clues) -> Iterator[Roster]:
    """Yields the class in a folder or zip, whose files can be read until the block ends."""
    with ExitStack() as stack:
        if source.is_dir():
            top = around = folder_tree(str(source), _is_owned)
        else:
            top = zip_tree(stack.enter_context(_open_zip(source)), _is_owned)
            around = _unwrapped(top, source.stem, clues)
        zips = _Zips(source, clues, stack)
        roster = _download(top, clues) or zips.download_in(top)
        roster = roster or _plain_roster(around, zips.passed_over)
        if not roster.submissions:
            names = ", ".join(each.name for each in PLATFORMS)
            key = "download_only_strays" if roster.strays else "download_empty"
            strays = ", ".join(roster.strays[:5])
            raise GraderError(told(key, file=str(source), names=names, strays=strays))
        wrappers = (source.name, *roster.wrappers)
        yield replace(roster, submissions=in_order(roster.submissions), wrappers=wrappers)


def _open_zip(source: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except OSError as error:
        raise GraderError(
            told("download_unreadable", file=str(source), cause=system_cause(error))
        ) from None
    except DAMAGE:
        raise GraderError(told("download_no_zip", file=str(source))) from None


def _download(top: Node, clues: Clues, may_be_work: bool = False) -> Roster | None:
    """Looks for a platform's names at the top, and then inside each lone folder."""
    folder = top
    for _ in range(_MAX_OUTER_FOLDERS):
        level = Level(folder.children, folder.path not in ("", "submissions"), may_be_work)
        for platform in PLATFORMS:
            owned = [node for node in level.nodes if platform.owns(node)]
            if owned and _is_download(platform, owned, level):
                leaves = list(_leaves(top.children, platform))
                owned = list(filter(platform.owns, leaves))
                strays = [n.path + "/" * n.is_folder for n in leaves if not platform.owns(n)]
                found = platform.submissions(owned, level, clues)
                return Roster(platform.name, found, strays, _steps(folder))
        inner = [node for node in level.nodes if node.is_folder]
        if 1 < len(inner) <= _MAX_OUTER_FOLDERS:  # A whole class beside a few other folders.
            inner = [node for node in inner if _sure_students(node, level, clues) >= len(inner)][:1]
        if len(inner) != 1 or sum(node.is_archive for node in level.nodes) > 1:
            return None
        [folder] = inner
    return None


def _is_owned(node: Node) -> bool:
    return any(platform.owns(node) for platform in PLATFORMS)


def _is_download(platform: Platform, owned: list[Node], level: Level) -> bool:
    others = [node for node in level.nodes if node.may_be_student and not platform.owns(node)]
    if platform.is_sure:
        return len(others) <= len(owned) and platform.is_sure(owned, level)
    # Other folders may hold more of the download, such as a later one that was put beside it.
    return len(others) <= len(owned) or all(any(map(platform.owns, n.children)) for n in others)


def _sure_students(folder: Node, level: Level, clues: Clues) -> int:
    sure = (platform for platform in PLATFORMS if not platform.is_sure)
    return max(len(platform.submissions(folder.children, level, clues)) for platform in sure)


def _leaves(nodes: Iterable[Node], platform: Platform | None = None) -> Iterator[Node]:
    """Yields the files, and whole the folders that are empty, too deep or the platform's."""
    for node in nodes:
        is_owned = platform and platform.owns(node)
        if not is_owned and node.children and node.path.count("/") < _MAX_OUTER_FOLDERS:
            yield from _leaves(node.children, platform)
        else:
            yield node


def _steps(node: Node) -> tuple[str, ...]:
    return tuple(filter(None, node.path.split("/")))


class _Zips:
    """Finds a platform's zip that was put, as it is, into a folder or into another zip."""

    def __init__(self, source: Path, clues: Clues, stack: ExitStack) -> None:
        self._source, self._clues, self._stack = source, clues, stack
        self.passed_over: list[Node] = []
        """Zips with several students' work, in a plain class that is larger than they are."""

    def download_in(self, top: Node, depth: int = 1, may_be_work: bool = False) -> Roster | None:
        nodes = _below_lone_folders(top)
        zips = [node for node in nodes if node.is_archive]
        if len(zips) > _MAX_OUTER_FOLDERS or depth > _MAX_OUTER_ZIPS:
            return None
        is_lone = len(nodes) == 1
        opened = ((node, self._opened(node, depth, may_be_work or not is_lone)) for node in zips)
        found = {node: r for node, r in opened if r and (is_lone or len(r.submissions) > 1)}
        if not found or sum(len(each.submissions) for each in found.values()) < len(nodes):
            self.passed_over += found
            return None
        if len(found) > 1 and may_be_work:
            return None
        if len(found) > 1:
            paths = ", ".join(node.path for node in found)
            raise GraderError(told("download_several", file=str(self._source), paths=paths))
        [(node, roster)] = found.items()
        beside = [leaf.path for leaf in _leaves(top.children) if leaf is not node]
        wrappers = (*_steps(node), *roster.wrappers)
        return replace(roster, strays=roster.strays + beside, wrappers=wrappers)

    def _opened(self, node: Node, depth: int, may_be_work: bool) -> Roster | None:
        if (top := inner_tree(node, self._stack)) is None:
            return None
        roster = _download(top, self._clues, may_be_work)
        return roster or self.download_in(top, depth + 1, may_be_work)


def _below_lone_folders(top: Node) -> list[Node]:
    """Returns the folders and archives of the first level that holds more than one folder."""
    nodes = [top]
    for _ in range(_MAX_OUTER_FOLDERS):
        if len(nodes) == 1 and nodes[0].is_folder:
            nodes = [node for node in nodes[0].children if node.may_be_student]
    return nodes


def _plain_roster(top: Node, downloads: list[Node]) -> Roster:
    """Returns the class of no platform, where each folder or archive is a student."""
    found: dict[str, list[Node]] = defaultdict(list)
    for node in top.children:
        if node.may_be_student:
            found[node.name if node.is_folder else os.path.splitext(node.name)[0]].append(node)
    submissions = []
    for name, own in found.items():
        whole = (node.name for node in own if node in downloads)
        doubts = tuple(because(Cause.DOWNLOAD, "holds_download", file=each) for each in whole)
        submissions.append(Submission(name, name, partial(_entries, own), doubts=doubts))
    others = _leaves(node for node in top.children if not node.may_be_student)
    paths = (node.path.removeprefix(top.path and top.path + "/") for node in others)
    strays = [path for path in paths if Path(path).stem.lower() != "readme"]
    return Roster(None, submissions, strays, _steps(top))


def _unwrapped(top: Node, stem: str, clues: Clues) -> Node:
    """Returns the folder that holds the students, in a zip with this stem."""
    while len(top.children) == 1 and _wraps(top.children[0], stem, clues):
        [top] = top.children
    return top


def _wraps(folder: Node, stem: str, clues: Clues) -> bool:
    """Returns whether a lone folder wraps the class, and is not the only student."""
    students = [node.name for node in folder.children if node.is_folder or node.is_archive]
    if folder.name == "submissions":
        return bool(folder.children)
    if any(name_key(name.partition(".")[0]) in clues.task_keys for name in students):
        return False
    if folder.name != stem and any(clues.is_source(n.name) for n in folder.children):
        return False
    return len(students) > (0 if folder.name == stem else 1)


def _entries(nodes: list[Node]) -> Iterator[Entry]:
    for node in nodes:
        yield from node.entries()
