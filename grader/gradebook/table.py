"""A CSV file of which single cells can be replaced, while every other byte stays as it is."""

import codecs
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError, Problem
from grader.text import decode

MAX_BYTES = 16 << 20
MAX_ROWS = 20_000
_SEPARATORS = ",;\t"
_HEADER_WITHIN = 20
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Row(NamedTuple):
    line: int
    raw: list[str]
    """The cells as they are written, with their quotes."""
    ending: str

    def cell(self, column: int | None) -> str:
        text = self.raw[column].strip() if column is not None and column < len(self.raw) else ""
        if len(text) > 1 and text[0] == text[-1] == '"':
            return text[1:-1].replace('""', '"').strip()
        return text

    @property
    def cells(self) -> list[str]:
        return [self.cell(column) for column in range(len(self.raw))]


@dataclass(frozen=True)
class Table:
    path: Path
    encoding: str
    separator: str
    preamble: str
    """All that comes before the header."""
    header: Row
    rows: list[Row]

    def fault(self, row: Row | None, cause: str) -> GraderError:
        return _fault(self.path, row.line if row else None, cause)

    def filled(self, cells: Mapping[int, Mapping[int, str]]) -> bytes:
        """A copy with new texts, given by line and column."""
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


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """None if no row near the top is a header, whichever sign separates the cells."""
    text, encoding = _read(path)
    start = int(text.startswith("\ufeff"))
    lines = re.compile(r"[^\r\n]*(\r\n|\r|\n|\Z)").finditer(text, start)
    for number, line in zip(range(1, _HEADER_WITHIN + 1), lines, strict=False):
        for separator in _SEPARATORS:
            if is_header(Row(number, line[0][:20_000].split(separator), "").cells):
                header, *rows = _rows(path, text, line.start(), number, separator)
                table = Table(path, encoding, separator, text[: line.start()], header, rows)
                for row in rows:
                    if len(row.raw) > len(header.raw) and any(row.cells[len(header.raw) :]):
                        cause = f"has more cells than the header; is a `{separator}` unquoted?"
                        raise table.fault(row, cause)
                return table
    return None


def _read(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise _fault(path, None, f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise _fault(path, None, f"is larger than the limit of {MAX_BYTES >> 20} MiB")
    # `decode` tells whether it is text. The copy also needs the encoding, and the line ends.
    for encoding in [_UTF16[data[:2]]] if data[:2] in _UTF16 else ["utf-8", "cp1252"]:
        text = data.decode(encoding, "replace")
        if text.encode(encoding, "replace") == data and decode(data) is not None:
            return text, encoding
    raise _fault(path, None, "is not a CSV file; use the platform's export, or save as CSV UTF-8")


def _rows(path: Path, text: str, position: int, line: int, separator: str) -> Iterator[Row]:
    sign = re.escape(separator)
    cell = re.compile(rf'( *"(?:[^"]++|"")*+" *|(?! *")[^{sign}\r\n]*)({sign}|\r\n|\r|\n|\Z)')
    count = 0
    while position < len(text):
        raw, ending, start = [], separator, position
        while ending == separator:
            if not (found := cell.match(text, position)):
                raise _fault(path, line, "a quote is not closed; is the file complete?")
            raw.append(found[1])
            ending, position = found[2], found.end()
        yield Row(line, raw, ending)
        line += len(re.findall(r"\r\n|\r|\n", text[start:position]))
        if (count := count + 1) > MAX_ROWS:
            raise _fault(path, line, f"has more than the limit of {MAX_ROWS:,} rows")


def _fault(path: Path, line: int | None, cause: str) -> GraderError:
    return GraderError(str(Problem(str(path), line, cause)))
