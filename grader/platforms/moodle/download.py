"""Moodle: `<name>_<number>_assignsubmission_<plugin>`, as a folder or in front of a file's name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from grader.intake.entries import Entry, is_litter
from grader.intake.submission import Submission
from grader.intake.tree import Node
from grader.platforms.pasted import pasted_page
from grader.platforms.protocol import Clues, Level

NAME = "Moodle"
_ENTRY = re.compile(
    r"(?P<name>.*?)(_(?P<number>[0-9]{1,18}))?_assignsubmission_(?P<plugin>[a-z0-9]+)_?(?P<file>.*)",
    re.DOTALL,
)
_BLIND = re.compile(r"participant|teilnehm\w*\W*(in|r|person)?", re.IGNORECASE)
_Files = list[tuple[Node, re.Match[str]]]


def owns(node: Node) -> bool:
    return _ENTRY.fullmatch(node.name) is not None


def is_blind(name: str) -> bool:
    return _BLIND.fullmatch(name.strip()) is not None


def submissions(owned: list[Node], level: Level, clues: Clues) -> list[Submission]:
    # By name too: in a mix of downloads, a team and a student can have the same number.
    found: dict[tuple[str, str], _Files] = defaultdict(list)
    for node in owned:
        if parts := _ENTRY.fullmatch(node.name):
            found[parts["name"], parts["number"] or ""].append((node, parts))
    return [
        Submission(
            number or name,
            f"{name} {number}".strip() if is_blind(name) or not name.strip() else name,
            partial(_entries, files, clues),
            number=number,
            label=name,
        )
        for (name, number), files in found.items()
    ]


def _entries(files: _Files, clues: Clues) -> Iterator[Entry]:
    for node, parts in files:
        name = parts["file"] or "file"
        if not node.is_folder and is_litter(name):
            continue
        for entry in node.entries() if node.is_folder else node.entries_as(name):
            is_page = parts["plugin"] == "onlinetext" and entry.path.endswith(".html")
            yield from pasted_page([entry], clues) if is_page else [entry]
