"""Blackboard: `<assignment>_<login>_attempt_<time>_<file>`, and a receipt for each attempt."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from grader.intake.entries import Entry, UnsafeZip, is_litter
from grader.intake.submission import Submission
from grader.intake.tree import Node
from grader.platforms.pasted import pasted, text_of
from grader.platforms.protocol import Clues, Level, Platform
from grader.times import HandIn
from grader.wording import message

_ENTRY = re.compile(
    r"(?P<who>.[^_]*_.+?)_(attempt|Versuch)_(?P<time>[0-9]{4}(-[0-9]{2}){5})(_(?P<file>.+)|\.txt)",
    re.DOTALL,
)
_NAME = re.compile(r"^Name: *(?P<name>.+) \((?P<login>[^()\n]+)\) *$", re.MULTILINE)
_TYPED = re.compile(r"^Submission Field:\n(.*?)^Comments:", re.MULTILINE | re.DOTALL)
_NOT_TYPED = "There is no student submission text data"


class _File(NamedTuple):
    node: Node
    who: str
    """The assignment and the login, either of which may hold underscores."""
    time: datetime
    name: str
    """Empty for the receipt."""


def _read(node: Node) -> _File | None:
    if not node.is_folder and (parts := _ENTRY.fullmatch(node.name)):
        with suppress(ValueError):
            time = datetime.fromisoformat("{}-{}-{} {}:{}:{}".format(*parts["time"].split("-")))
            return _File(node, parts["who"], time, parts["file"] or "")
    return None


def owns(node: Node) -> bool:
    return _read(node) is not None


def submissions(owned: list[Node], level: Level, clues: Clues) -> list[Submission]:
    found: dict[str, list[_File]] = defaultdict(list)
    for file in filter(None, map(_read, owned)):
        found[file.who].append(file)
    # The assignment is what all names start with.
    columns = zip(*(who.split("_")[:-1] for who in found), strict=False)
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, columns)))
    return [_submission(files, who.split("_", shared)[-1], clues) for who, files in found.items()]


def _submission(files: list[_File], login: str, clues: Clues) -> Submission:
    times = {file.time for file in files}
    time = max(times)
    latest = [file for file in files if file.time == time]
    receipt = "".join(_text(file.node) for file in latest if not file.name)
    named = _NAME.search(receipt)
    if named and files[0].who.endswith("_" + named["login"]):
        login = named["login"]
    return Submission(
        login,
        named["name"] if named else login,
        partial(_entries, latest, receipt, clues),
        hand_in=HandIn(time=time),
        notes=(message("latest_attempt", count=len(times)),) if len(times) > 1 else (),
    )


def _text(receipt: Node) -> str:
    try:
        return "".join(text_of(entry) or "" for entry in receipt.entries())
    except (OSError, UnsafeZip):
        return ""


def _entries(files: list[_File], receipt: str, clues: Clues) -> Iterator[Entry]:
    uploads = [file for file in files if file.name and not is_litter(file.name)]
    for file in uploads:
        yield from file.node.entries_as(file.name)
    typed = _TYPED.search(receipt)
    if typed and _NOT_TYPED not in typed[1]:
        yield from pasted(typed[1], clues)
    elif not uploads:  # An attempt without work may hide an earlier one, so a person must look.
        yield from pasted(receipt or files[0].node.name, clues)


BLACKBOARD = Platform(name="Blackboard", owns=owns, submissions=submissions)
