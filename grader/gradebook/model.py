"""What Moodle's worksheet and Canvas's gradebook have in common."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from grader.gradebook.table import Row, Table
from grader.intake.submission import HandIn
from grader.text import shorten


class Seat(NamedTuple):
    """One student's row."""

    row: Row
    number: str
    name: str
    aliases: tuple[str, ...] = ()
    team: str = ""
    hand_in: HandIn = HandIn()
    has_work: bool | None = None
    """None if the gradebook does not say."""
    is_draft: bool = False
    is_locked: bool = False
    is_exempt: bool = False
    """Excused, or not given this assignment."""


@dataclass(frozen=True)
class Gradebook:
    platform: str
    table: Table
    seats: list[Seat]
    mark_column: int
    comment_column: int | None = None
    maximum: Fraction | None = None
    labels: tuple[str, ...] = ()
    """In place of a maximum: the marks of the platform's scale."""
    decimal_sign: str = "."
    spellings: dict[str, str] = field(default_factory=dict)
    """How each mark of the course's scale is written here."""
    is_capped: bool = False
    """Whether the platform skips a mark above the maximum."""


def read_maximum(table: Table, row: Row, column: int) -> Fraction:
    text = re.sub(r"[\s'’]", "", row.cell(column))
    if re.fullmatch(r"[1-9]([.,]\d{1,15})?[eE]\+?0?\d", text):  # As a spreadsheet may save it.
        return Fraction(text.replace(",", "."))
    number = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:([.,])\d{3})+)(?:(?!\2)[.,](\d{1,9}))?", text)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        cause = f"the maximum `{text}` can be read in two ways; write it with two decimals"
        raise table.fault(row, cause)
    maximum = number and Fraction(f"{re.sub('[.,]', '', number[1])}.{number[3] or 0}")
    if not maximum:
        raise table.fault(row, f"the maximum must be a number above 0, not `{shorten(text, 40)}`")
    return maximum
