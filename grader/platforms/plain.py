"""No platform: each folder or archive is a student."""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from grader.intake.entries import Entry
from grader.intake.submission import Submission
from grader.intake.tree import Node
from grader.platforms.protocol import Clues
from grader.text import name_key


def submissions(nodes: list[Node]) -> list[Submission]:
    found: dict[str, list[Node]] = defaultdict(list)
    for node in nodes:
        if node.may_be_student:
            found[node.name if node.is_folder else os.path.splitext(node.name)[0]].append(node)
    return [Submission(name, name, partial(_entries, own)) for name, own in found.items()]


def unwrapped(top: Node, stem: str, clues: Clues) -> Node:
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
