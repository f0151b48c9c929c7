"""What a language can tell of a teacher's test files, without running any of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

Files = Mapping[str, bytes]


class Selection(NamedTuple):
    """Tests that are to be one group."""

    name: str
    title: str
    tests: str
    """A node id."""
    points: Fraction
    visible: bool


@dataclass
class Exercise:
    """A task, as it was found in a teacher's folder."""

    id: str
    groups: list[Selection] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """What goes into `reference/<task>/`."""
    used: set[str] = field(default_factory=set)
    """The teacher's files that it was made of."""
    packages: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    """What could not be carried over, or was only guessed."""


class Suites:
    def exercises(self, files: Files, name: str) -> list[Exercise]:
        """Returns the tasks among a folder's files. `name` is the folder's own."""
        return []

    def unreadable(self, files: Files) -> list[str]:
        """Returns a sentence for each file in which tests may have been overlooked."""
        return []

    def starter(self, source: str, wanted: Collection[str]) -> str | None:
        """Returns a solution without its work: the public signatures of the wanted names."""
        return None

    def own_tests_file(self, task: str) -> str:
        """Returns the name of the file with a student's own tests, or "" if none can be run."""
        return ""

    def needed(self, files: Files, tests: Sequence[str]) -> dict[str, bytes]:
        """Returns these test files, and of the other code only what they need to run."""
        return {name: files[name] for name in tests}


def is_visible(path: str, others: Collection[str], default: bool = False) -> bool:
    """Returns whether a test file's name, among the others, says that students may see it."""

    def says(name: str, words: Sequence[str]) -> bool:
        return any(word in name.casefold() for word in words)

    secret = ("hidden", "secret", "private", "invisible", "geheim", "versteckt")
    public = ("public", "visible", "example", "sample", "beispiel", "sichtbar")
    if says(path, secret):
        return False
    if says(path, public):
        return True
    return not any(says(each, public) for each in others if not says(each, secret)) and (
        default or any(says(each, secret) for each in others)
    )
