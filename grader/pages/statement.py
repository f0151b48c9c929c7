"""A task as a handout's page shows it."""

from typing import NamedTuple

from grader.judging.results import Example


class PartStatement(NamedTuple):
    title: str
    examples: tuple[Example, ...]
    steps: tuple[str, ...]


class Statement(NamedTuple):
    title: str
    text: str
    """In Markdown."""
    parts: tuple[PartStatement, ...]
