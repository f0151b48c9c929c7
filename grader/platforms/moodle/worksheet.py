"""Moodle's grading worksheet, in English or German."""

import re
from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction
from pathlib import Path

from grader.course.model import Course
from grader.platforms.moodle.comments import BREAK
from grader.platforms.moodle.deadlines import with_due_dates
from grader.platforms.moodle.download import NAME
from grader.platforms.table import read_maximum
from grader.results.gradebook import Gradebook, Row, Seat, Table
from grader.text import name_key, shorten
from grader.times import HandIn, read_time
from grader.wording import Message, message

_COLUMNS = {
    "id": ("Identifier", "ID"),
    "name": ("Full name", "Vollständiger Name"),
    "email": ("Email address", "E-Mail-Adresse"),
    "status": ("Status",),
    "team": ("Group", "Gruppe"),
    "due": ("Due date", "Fälligkeitsdatum", "Abgabetermin"),
    "mark": ("Grade", "Bewertung"),
    "maximum": ("Maximum grade", "Bestwertung", "Bestbewertung", "Maximale Bewertung"),
    "scale": ("Scale", "Skala"),
    "open": ("Grade can be changed", "Bewertung kann geändert werden"),
    "time": ("Last modified (submission)", "Zuletzt geändert (Abgabe)"),
    "comment": ("Feedback comments", "Feedback als Kommentar"),
}
_NO_WORK = re.compile(
    r"no submission|no attempt|keine abgabe|kein versuch|^nichts? abgegeben", re.IGNORECASE
)
_WORK = re.compile(r"submitted|abgegeben|reopened|geöffnet", re.IGNORECASE)
_DRAFT = re.compile(r"draft|entwurf", re.IGNORECASE)
_LATE = re.compile(r"\blate\b|zu spät|später|verspätet", re.IGNORECASE)
_EXTENSION = re.compile(
    r"(?:extension|verläng)[^:]*: *(?P<time>.*?\d:\d\d(?:\s?[AP]M)?|.*)", re.IGNORECASE
)
_Columns = dict[str, int]


def is_header(cells: list[str]) -> bool:
    return {"id", "mark"} <= _columns(cells).keys() and "student" not in map(name_key, cells)


def read(table: Table, course: Course, column: str | None, by_task: bool) -> Gradebook:
    if column:
        raise table.fault(None, "moodle_no_column")
    deadlines = list(filter(None, map(course.settings.deadline_of, course.settings.tasks)))
    at = _columns(table.header.cells)
    rows = [row for row in table.rows if _is_student(table, row, at)]
    if not rows:
        raise table.fault(table.header, "book_no_students")
    seats = tuple(_seat(table, row, at, bool(deadlines)) for row in rows)
    labels = _labels(table, rows, at)
    book = Gradebook(
        NAME,
        table,
        seats,
        at["mark"],
        comment_column=at.get("comment"),
        maximum=None if labels else _maximum(table, rows, at),
        labels=labels,
        is_capped=True,
        notices=tuple(_about_other_lines(table, rows)),
    )
    if deadlines and "due" in at:
        return with_due_dates(book, [_time(table, r, r.cell(at["due"])) for r in rows], deadlines)
    return book


def _labels(table: Table, rows: list[Row], at: _Columns) -> tuple[str, ...]:
    """Returns the marks of the assignment's scale, lowest first. Empty if it takes points."""
    row = next((row for row in rows if row.cell(at.get("scale"))), None)
    if row is None:
        return ()
    text = _unguarded(row.cell(at["scale"]))
    parted = re.split(rf"[\r\n]|{BREAK}", text.replace("\xa0" * 3, BREAK))
    # No label can hold a comma, since Moodle stores its scales as lists with commas.
    labels = tuple(filter(None, map(str.strip, parted if len(parted) > 1 else text.split(","))))
    if len(labels) < 2:
        raise table.fault(row, "moodle_labels_unclear", text=shorten(text, 60))
    return labels


def _about_other_lines(table: Table, students: list[Row]) -> Iterator[Message]:
    """Yields a warning if there is a line for which Moodle would refuse the whole file."""
    lines, width = {row.line for row in students}, len(table.header.raw)
    others = (row for row in table.rows if row.line not in lines and any(row.cells))
    odd = next((row.line for row in others if len(row.raw) != width), None)
    if line := 1 if table.preamble.strip("\ufeff \r\n") else odd:
        yield message("moodle_other_line", file=Path(table.path).name, line=line)


def _unguarded(cell: str) -> str:
    """Returns a cell without the apostrophe that Moodle puts before what looks like a formula."""
    return re.sub(r"^'(?=[-=+@])", "", cell)


def _columns(cells: list[str]) -> _Columns:
    keys = list(map(name_key, cells))
    return {
        column: keys.index(key)
        for column, titles in _COLUMNS.items()
        for key in map(name_key, reversed(titles))
        if key in keys
    }


def _is_student(table: Table, row: Row, at: _Columns) -> bool:
    identifier = row.cell(at["id"])
    if re.fullmatch(r"(.*\D)?[0-9]{1,18}", identifier):
        return sum(map(bool, row.cells)) > 1  # Or it is a note that ends in a number.
    if row.cell(at.get("status")) and row.cells != table.header.cells:
        raise table.fault(row, "moodle_no_number", text=shorten(identifier, 40))
    return False


def _seat(table: Table, row: Row, at: _Columns, needs_times: bool) -> Seat:
    status, identifier = row.cell(at.get("status")), row.cell(at["id"])
    number = re.findall(r"[0-9]+", identifier)[-1]
    hand_in = HandIn(late=bool(_LATE.search(status)) if status else None)
    has_work = False if _NO_WORK.search(status) else True if _WORK.search(status) else None
    if needs_times:
        extension = _EXTENSION.search(status)
        hand_in = hand_in._replace(
            time=None if has_work is False else _time(table, row, row.cell(at.get("time"))),
            extension=_time(table, row, extension["time"] if extension else ""),
        )
    name = _unguarded(row.cell(at.get("name")))
    return Seat(
        row,
        number,
        name or f"{identifier.removesuffix(number).strip()} {number}".strip(),
        aliases=tuple(filter(None, (identifier, row.cell(at.get("email"))))),
        team=_unguarded(row.cell(at.get("team"))),
        hand_in=hand_in,
        has_work=has_work,
        is_draft=bool(_DRAFT.search(status)),
        is_locked=row.cell(at.get("open")).lower() in ("no", "nein"),
    )


def _time(table: Table, row: Row, text: str) -> datetime | None:
    if not re.search(r"\d", text):
        return None
    try:
        if re.search(r"\d:\d\d", text):
            return read_time(text)
        cause: object = message("time_without_clock")
    except ValueError as error:
        cause = error.args[0]
    raise table.fault(row, "moodle_date_wrong", text=shorten(text, 60), cause=cause)


def _maximum(table: Table, rows: list[Row], at: _Columns) -> Fraction:
    if "maximum" not in at:
        raise table.fault(table.header, "moodle_no_maximum")
    given = [row for row in rows if row.cell(at["maximum"])] or rows
    maximum = read_maximum(table, given[0], at["maximum"])
    for row in given:
        if read_maximum(table, row, at["maximum"]) != maximum:
            raise table.fault(row, "moodle_maximum_differs", line=given[0].line)
    return maximum
