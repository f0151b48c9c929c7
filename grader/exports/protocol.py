"""What an export is: one file, made from a stored run alone."""

from collections.abc import Callable
from typing import NamedTuple

from grader.results.run import Results
from grader.wording import Wording


class Audience(NamedTuple):
    words: Wording
    locate: Callable[[str, str], str | None] = lambda student, file: None
    """Gives the path on disk of a student's file, if there is one."""


class Export(NamedTuple):
    file: str
    """Its usual name."""
    write: Callable[[Results, Audience], bytes]
    is_report: bool = False
    """Whether every run writes it beside the pages."""
