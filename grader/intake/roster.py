"""Splits a class's folder or zip into one submission a student."""

import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import GraderError
from grader.intake.entries import DAMAGE
from grader.intake.platforms import Level, Platform, blackboard, canvas, ilias, moodle, plain
from grader.intake.submission import Submission
from grader.intake.tree import Node, folder_tree, zip_tree
from grader.text import name_key

_PLATFORMS: tuple[Platform, ...] = (moodle, blackboard, canvas, ilias)
_MAX_OUTER_FOLDERS = 6


@dataclass(frozen=True)
class Roster:
    platform: str | None
    """None for plain folders."""
    submissions: list[Submission]
    strays: list[str]
    """Files that belong to nobody."""


@contextmanager
def open_roster(source: Path, task_names: Collection[str]) -> Iterator[Roster]:
    tasks = set(map(name_key, task_names))
    with ExitStack() as stack:
        if source.is_dir():
            top = folder_tree(str(source))
            roster = _download(top, tasks) or _lone_download(source, top, tasks, stack)
        else:
            top = zip_tree(stack.enter_context(_open_zip(source)))
            roster = _download(top, tasks)
            top = plain.unwrapped(top, source.stem, tasks)
        if roster is None:
            others = (node for node in top.children if not node.may_be_student)
            strays = [path for node in others for path in _files(node, top.path)]
            strays = [path for path in strays if Path(path).stem.lower() != "readme"]
            roster = Roster(None, plain.submissions(top.children), strays)
        if not roster.submissions:
            found = f" Found only: {', '.join(roster.strays[:5])}." if roster.strays else ""
            raise GraderError(
                f"{source}: holds no submission. Give each student a folder, or name a download "
                f"of Moodle, Canvas, ILIAS or Blackboard.{found}"
            )
        yield replace(roster, submissions=in_order(roster.submissions))


def in_order(submissions: Iterable[Submission]) -> list[Submission]:
    """By name, and with no id used twice."""
    ordered = sorted(submissions, key=lambda each: (each.name.casefold(), each.name, each.id))
    seen: Counter[str] = Counter()
    for index, each in enumerate(ordered):
        seen[each.id] += 1
        if seen[each.id] > 1:
            ordered[index] = replace(each, id=f"{each.id} ({seen[each.id]})")
    return ordered


def _open_zip(source: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except OSError as error:
        raise GraderError(f"{source}: cannot be read: {error.strerror}") from None
    except DAMAGE:
        raise GraderError(f"{source}: is neither a folder nor an intact zip") from None


def _download(top: Node, tasks: Collection[str]) -> Roster | None:
    """Looks for a platform's names at the top, and then inside each lone folder."""
    folder = top
    for _ in range(_MAX_OUTER_FOLDERS):
        level = Level(folder.children, folder.path not in ("", "submissions"))
        for platform in _PLATFORMS:
            owned = [node for node in level.nodes if platform.owns(node)]
            others = sum(node.may_be_student and not platform.owns(node) for node in level.nodes)
            # Other folders beside those of ILIAS are students, or they would be in a plain class.
            allowed = 0 if platform is ilias and not level.is_wrapped else len(owned)
            is_most = others <= allowed or _holds_only_more(platform, level)
            if owned and is_most and platform.is_sure(owned, level):
                owned, strays = [], list[str]()
                _sort_out(top, platform, owned, strays)
                return Roster(platform.NAME, platform.submissions(owned, level, tasks), strays)
        inner = [node for node in level.nodes if node.is_folder]
        if 1 < len(inner) <= _MAX_OUTER_FOLDERS:  # A whole class beside a few other folders.
            inner = [node for node in inner if _moodle_students(node, level) >= len(inner)][:1]
        if len(inner) != 1 or sum(node.is_archive for node in level.nodes) > 1:
            return None
        [folder] = inner
    return None


def _moodle_students(folder: Node, level: Level) -> int:
    return len(moodle.submissions(folder.children, level, ()))


def _holds_only_more(platform: Platform, level: Level) -> bool:
    """Whether the other folders only hold more of the download, as a later one put beside it."""
    folders = (node for node in level.nodes if node.may_be_student and not platform.owns(node))
    return platform is moodle and all(any(map(platform.owns, n.children)) for n in folders)


def _sort_out(folder: Node, platform: Platform, owned: list[Node], strays: list[str]) -> None:
    for node in folder.children:
        if platform.owns(node):
            owned.append(node)
        elif node.children and node.path.count("/") < _MAX_OUTER_FOLDERS:
            _sort_out(node, platform, owned, strays)
        else:
            strays.append(node.path + "/" * node.is_folder)


def _lone_download(
    source: Path, top: Node, tasks: Collection[str], stack: ExitStack
) -> Roster | None:
    """A platform's zip that was put into the folder as it is."""
    students = [node for node in top.children if node.may_be_student]
    if len(students) == 1 and students[0].is_archive:
        with suppress(GraderError):
            archive = stack.enter_context(_open_zip(source / students[0].name))
            if roster := _download(zip_tree(archive), tasks):
                beside = [node.path for node in top.children if node is not students[0]]
                return replace(roster, strays=roster.strays + beside)
    return None


def _files(node: Node, top: str) -> list[str]:
    if node.children and node.path.count("/") < _MAX_OUTER_FOLDERS:
        return [path for child in node.children for path in _files(child, top)]
    return [node.path.removeprefix(top + "/") if top else node.path]
