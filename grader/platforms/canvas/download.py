"""Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, all in one folder."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from grader.intake.entries import Entry, is_litter
from grader.intake.submission import Submission, Upload
from grader.intake.tree import Node
from grader.platforms.pasted import pasted_page
from grader.platforms.protocol import Clues, Level
from grader.times import HandIn

NAME = "Canvas"
_REST = r"(?:(?P<attachment>[0-9]{1,18})_(?P<file>.+)|(?:text|link)\.html)"
_FORMS = (
    r"(?P<late>(?:LATE|late)_)?(?P<user>anon_[A-Za-z0-9]{5})_(?P<name>)(?P<late2>(?:LATE|late)_)?",
    r"(?P<name>.*?)_(?P<late>(?:LATE|late)_)?(?P<user>[0-9]{1,18})_(?P<late2>)",
)
_ENTRIES = [re.compile(form + _REST, re.DOTALL) for form in _FORMS]
_AFTER_NUMBER = re.compile(r"(?=[0-9]{4})" + _REST, re.DOTALL)
# Canvas counts a repeated name from 1. From the eighth time on, it adds a UUID.
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_AGAIN = re.compile(rf"(?P<stem>.+)-(?:(?P<count>[1-9][0-9]?)|{_UUID})")
_LONG_ID = 1000


class _File(NamedTuple):
    node: Node
    student: str
    user: str
    late: bool
    attachment: int
    name: str
    """Empty for a text or a link."""


def _read(node: Node) -> _File | None:
    parts = next(filter(None, (form.fullmatch(node.name) for form in _ENTRIES)), None)
    if parts is None or node.is_folder:
        return None
    late, attachment = bool(parts["late"] or parts["late2"]), int(parts["attachment"] or 0)
    student, user, name = parts["name"], parts["user"], parts["file"] or ""
    return _File(node, student, user, late=late, attachment=attachment, name=name)


def _as_team(file: _File) -> _File | None:
    """Returns the file as a team's, if the small id may be the end of a team's name."""
    parts = _AFTER_NUMBER.fullmatch(file.name)
    if parts is None or len(file.user) > 2 or file.late or file.attachment < 100:
        return None
    team, user = f"{file.student}_{file.user}", str(file.attachment)
    attachment = int(parts["attachment"])
    return file._replace(student=team, user=user, attachment=attachment, name=parts["file"])


def _files(owned: list[Node]) -> list[_File]:
    """Returns the files, read as teams' only if no student certainly has so small an id."""
    files = list(filter(None, map(_read, owned)))
    if any(len(file.user) <= 2 and not _as_team(file) for file in files):
        return files
    return [_as_team(file) or file for file in files]


def owns(node: Node) -> bool:
    return _read(node) is not None


def is_sure(owned: list[Node], level: Level) -> bool:
    """Returns whether the names are Canvas's, and not such as `day_11_2_final.py`."""
    files = _files(owned)
    has_long_ids = all(file.attachment >= _LONG_ID for file in files if file.name)
    if any(node.may_be_student for node in level.nodes) and all(n.is_archive for n in owned):
        pairs = {(file.student, file.user) for file in files}
        return has_long_ids and len(pairs) == len({file.user for file in files})
    if level.may_be_work or any(node.is_folder for node in level.nodes):
        return has_long_ids
    return has_long_ids or not level.is_wrapped or len({file.student for file in files}) > 1


def submissions(owned: list[Node], level: Level, clues: Clues) -> list[Submission]:
    found: dict[str, list[_File]] = defaultdict(list)
    for file in _files(owned):
        found[file.user].append(file)
    return [_submission(files, clues) for files in found.values()]


def _submission(files: list[_File], clues: Clues) -> Submission:
    files.sort(key=lambda file: file.attachment)
    last = files[-1]
    latest = list({file.name: file for file in files if not is_litter(file.name)}.values())
    in_order = sorted(latest, key=lambda file: file.attachment)
    return Submission(
        last.user,
        last.student or last.user,
        partial(_entries, latest, clues),
        number=last.user if last.user.isdigit() else "",
        label=last.student,
        hand_in=HandIn(late=last.late),
        uploads=tuple(_upload(file.name) for file in in_order if file.name),
    )


def _upload(name: str) -> Upload:
    stem, suffix = posixpath.splitext(name)
    if not (again := _AGAIN.fullmatch(stem)):
        return Upload(name, name)
    return Upload(name, again["stem"] + suffix, int(again["count"]) if again["count"] else None)


def _entries(files: list[_File], clues: Clues) -> Iterator[Entry]:
    for file in files:
        if file.name:
            yield from file.node.entries_as(file.name)
        else:
            yield from pasted_page(file.node.entries(), clues)
