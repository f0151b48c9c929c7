"""ILIAS: a folder `<last name>_<first name>_<login>_<id>` a student, in `Team <id>` for teams."""

import re
from collections.abc import Iterator
from functools import partial

from grader.intake.entries import Entry
from grader.intake.submission import Submission
from grader.intake.tree import Node
from grader.platforms.protocol import Clues, Level, Platform
from grader.times import HandIn

_STUDENT = re.compile(r"(?P<last>.+?)_(?P<first>.*)_(?P<login>[^_]+)_(?P<id>[0-9]{1,18})", re.S)
_TEAM = re.compile(r"Team[ _][0-9]+")
_LATE = re.compile(r"(late[ _]submission|versp\w{1,2}tete[ _]\w+?)[ _]-[ _]", re.IGNORECASE)
_SUBMISSIONS = ("Submissions", "Abgaben", "Einreichungen")


def owns(node: Node) -> bool:
    return bool(_student(node) or _members(node) or (_is_team(node) and _is_in_place(node)))


def is_sure(owned: list[Node], level: Level) -> bool:
    """Returns whether the names are ILIAS's. In `Ada_Muster_Sheet_1`, the ending repeats."""
    if not level.is_wrapped and any(n.may_be_student and not owns(n) for n in level.nodes):
        return False  # The other folders are students, as they would be in a plain class.
    if _is_in_place(owned[0]):
        return True
    students = [s for node in owned for each in _members(node) or [node] if (s := _student(each))]
    is_unique = all(len({s[field] for s in students}) == len(students) for field in ("login", "id"))
    return is_unique and (len(students) > 1 or int(students[0]["id"]) >= 100)


def submissions(owned: list[Node], level: Level, clues: Clues) -> list[Submission]:
    found = []
    for node in owned:
        members = _members(node)
        folders = node.children if members else [node]
        entries = partial(_entries, folders)
        files = (file for each in folders for file in each.children or [each])
        hand_in = HandIn(late=any(_LATE.match(file.name) for file in files))
        if not members and _is_team(node):
            found.append(Submission(node.name, node.name, entries, hand_in=hand_in))
        for parts in filter(None, map(_student, members or [node])):
            found.append(
                Submission(
                    # Folders at the top are a plain class too, whose ids must stay what they are.
                    parts["id"] if level.is_wrapped or members else node.name,
                    f"{parts['first']} {parts['last']}".replace("_", " ").strip(),
                    entries,
                    aliases=(parts[0], parts["login"], parts["id"]),
                    team=node.name if members else "",
                    hand_in=hand_in,
                )
            )
    return found


def _student(node: Node) -> re.Match[str] | None:
    return _STUDENT.fullmatch(node.name) if node.is_folder else None


def _is_team(node: Node) -> bool:
    return node.is_folder and _TEAM.fullmatch(node.name) is not None


def _is_in_place(node: Node) -> bool:
    return any(folder in _SUBMISSIONS for folder in node.path.split("/")[:-1])


def _members(node: Node) -> list[Node]:
    return list(filter(_student, node.children)) if _is_team(node) else []


def _entries(folders: list[Node]) -> Iterator[Entry]:
    """Yields the files of all members' folders, which stay apart only if names clash."""
    uploads = [list(_without_prefixes(list(folder.entries()))) for folder in folders]
    paths = [entry.path for entries in uploads for entry in entries]
    apart = len(uploads) > 1 and len(set(paths)) < len(paths)
    for number, entries in enumerate(uploads, 1):
        for entry in entries:
            yield entry._replace(path=f"{number}/{entry.path}") if apart else entry


def _without_prefixes(entries: list[Entry]) -> Iterator[Entry]:
    """Yields the files without their late prefix. One that also came in time goes to `late/`."""
    paths = {entry.path for entry in entries}
    for entry in entries:
        if prefix := _LATE.match(entry.path):
            path = entry.path[prefix.end() :]
            entry = entry._replace(path=f"late/{path}" if path in paths else path)
        yield entry


ILIAS = Platform(name="ILIAS", owns=owns, submissions=submissions, is_sure=is_sure)
