"""Reads a CSV file so that a copy can keep every byte of it."""

import codecs
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path

from grader.errors import GraderError
from grader.results.gradebook import Row, Table, fault_in
from grader.text import decode, shorten
from grader.wording import message, system_cause

MAX_BYTES = 16 << 20
MAX_ROWS = 20_000
_SEPARATORS = ",;\t"
_HEADER_WITHIN = 20
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """Returns the table, or None if no row near the top is a header with any separator."""
    text, encoding = _read(path)
    start = int(text.startswith("\ufeff"))
    lines = re.compile(r"[^\r\n]*(\r\n|\r|\n|\Z)").finditer(text, start)
    for number, line in zip(range(1, _HEADER_WITHIN + 1), lines, strict=False):
        for separator in _SEPARATORS:
            if is_header(Row(number, tuple(line[0][:20_000].split(separator)), "").cells):
                header, *rows = _rows(path, text, line.start(), number, separator)
                for row in rows:
                    if len(row.raw) > len(header.raw) and any(row.cells[len(header.raw) :]):
                        raise _fault(path, row.line, "book_more_cells", separator=separator)
                top = text[: line.start()]
                return Table(str(path), encoding, separator, top, header=header, rows=tuple(rows))
    return None


def _read(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise _fault(path, None, "book_unreadable", cause=system_cause(error)) from None
    if len(data) > MAX_BYTES:
        raise _fault(path, None, "book_too_large", limit=MAX_BYTES >> 20)
    # `decode` tells whether it is text. The copy also needs the encoding, and the line ends.
    for encoding in [_UTF16[data[:2]]] if data[:2] in _UTF16 else ["utf-8", "cp1252"]:
        text = data.decode(encoding, "replace")
        if text.encode(encoding, "replace") == data and decode(data) is not None:
            return text, encoding
    raise _fault(path, None, "book_no_csv")


def _rows(path: Path, text: str, position: int, line: int, separator: str) -> Iterator[Row]:
    sign = re.escape(separator)
    cell = re.compile(rf'( *"(?:[^"]++|"")*+" *|(?! *")[^{sign}\r\n]*)({sign}|\r\n|\r|\n|\Z)')
    count = 0
    while position < len(text):
        raw, ending, start = [], separator, position
        while ending == separator:
            if not (found := cell.match(text, position)):
                raise _fault(path, line, "book_open_quote")
            raw.append(found[1])
            ending, position = found[2], found.end()
        yield Row(line, tuple(raw), ending)
        line += len(re.findall(r"\r\n|\r|\n", text[start:position]))
        if (count := count + 1) > MAX_ROWS:
            raise _fault(path, line, "book_too_long", limit=MAX_ROWS)


def _fault(path: Path, line: int | None, key: str, **fields: object) -> GraderError:
    return fault_in(path, line, message(key, **fields))


def read_maximum(table: Table, row: Row, column: int) -> Fraction:
    """Returns the most points that a cell names. Raises GraderError if that is unclear."""
    text = re.sub(r"[\s'’]", "", row.cell(column))
    if re.fullmatch(r"[1-9]([.,]\d{1,15})?[eE]\+?0?\d", text):  # As a spreadsheet may save it.
        return Fraction(text.replace(",", "."))
    number = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:([.,])\d{3})+)(?:(?!\2)[.,](\d{1,9}))?", text)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        raise table.fault(row, "book_maximum_ambiguous", text=text)
    maximum = number and Fraction(f"{re.sub('[.,]', '', number[1])}.{number[3] or 0}")
    if not maximum:
        raise table.fault(row, "book_maximum_wrong", text=shorten(text, 40))
    return maximum
