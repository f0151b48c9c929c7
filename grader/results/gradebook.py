"""A teacher's gradebook as data: a CSV file whose cells can be replaced, and who sits where."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from grader.errors import GraderError
from grader.times import HandIn
from grader.wording import Message, message, told


def fault_in(path: object, line: int | None, cause: Message) -> GraderError:
    """Returns the error for a fault in a file, or in one line of it."""
    place = f"{path}:{line}" if line else str(path)
    return GraderError(told("book_fault", place=place, cause=cause))


class Row(NamedTuple):
    line: int
    raw: tuple[str, ...]
    """The cells as they are written, with their quotes."""
    ending: str

    def cell(self, column: int | None) -> str:
        return self.text(column).strip()

    def text(self, column: int | None) -> str:
        """Returns a cell with the white space at its ends."""
        raw = self.raw[column] if column is not None and column < len(self.raw) else ""
        if len(quoted := raw.strip()) > 1 and quoted[0] == quoted[-1] == '"':
            return quoted[1:-1].replace('""', '"')
        return raw

    @property
    def cells(self) -> list[str]:
        return [self.cell(column) for column in range(len(self.raw))]


@dataclass(frozen=True)
class Table:
    path: str
    encoding: str
    separator: str
    preamble: str
    """All that comes before the header."""
    header: Row
    rows: tuple[Row, ...]

    def fault(self, row: Row | None, key: str, /, **fields: object) -> GraderError:
        return fault_in(self.path, row.line if row else None, message(key, **fields))

    def only(self, columns: Sequence[int]) -> "Table":
        """Returns the table without its other columns."""

        def narrowed(row: Row) -> Row:
            return row._replace(raw=tuple(row.raw[n] for n in columns if n < len(row.raw)))

        return replace(self, header=narrowed(self.header), rows=tuple(map(narrowed, self.rows)))

    def filled(self, cells: Mapping[int, Mapping[int, str]]) -> bytes:
        """Returns a copy with new texts, which are given by line and column."""
        lines = [self.preamble]
        for row in (self.header, *self.rows):
            raw = list(row.raw)
            for column, text in cells.get(row.line, {}).items():
                if text != row.cell(column):
                    raw += [""] * (column + 1 - len(raw))
                    raw[column] = self._quoted(text, raw[column].startswith('"'))
            lines.append(self.separator.join(raw) + row.ending)
        return "".join(lines).encode(self.encoding)

    def _quoted(self, text: str, always: bool) -> str:
        text = text.encode(self.encoding, "xmlcharrefreplace").decode(self.encoding)
        if always or self.separator in text or re.search(r'[\s"]', text):
            return '"' + text.replace('"', '""') + '"'
        return text


class Seat(NamedTuple):
    """One student's row."""

    row: Row
    number: str
    name: str
    aliases: tuple[str, ...] = ()
    team: str = ""
    hand_in: HandIn | None = None
    """None if the gradebook does not say, and so is `has_work`."""
    has_work: bool | None = None
    is_draft: bool = False
    is_locked: bool = False
    is_exempt: bool = False
    """Excused, or not given this assignment."""


@dataclass(frozen=True)
class Gradebook:
    platform: str
    table: Table
    seats: tuple[Seat, ...]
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
    title: str = ""
    """The assignment's, if the gradebook names it."""
    notices: tuple[Message, ...] = ()
    """What the teacher should know of the file."""
