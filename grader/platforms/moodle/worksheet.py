"""Moodle's grading worksheet, in English or German."""

import re
from datetime import datetime
from fractions import Fraction

from grader.course.model import Course
from grader.platforms.moodle.download import NAME
from grader.platforms.table import read_maximum
from grader.results.gradebook import Gradebook, Row, Seat, Table
from grader.text import name_key, shorten
from grader.times import HandIn, read_time

_COLUMNS = {
    "id": ("Identifier", "ID"),
    "name": ("Full name", "Vollständiger Name"),
    "email": ("Email address", "E-Mail-Adresse"),
    "status": ("Status",),
    "team": ("Group", "Gruppe"),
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
        raise table.fault(None, "is Moodle's worksheet, for which --column has no meaning")
    needs_times = any(map(course.settings.deadline_of, course.settings.tasks))
    at = _columns(table.header.cells)
    rows = [row for row in table.rows if _is_student(table, row, at)]
    if not rows:
        raise table.fault(table.header, "no student's row follows the header")
    seats = tuple(_seat(table, row, at, needs_times) for row in rows)
    labels = tuple(filter(None, map(str.strip, rows[0].cell(at.get("scale")).splitlines())))
    if len(labels) == 1:
        labels = tuple(label.strip() for label in labels[0].split(","))
    return Gradebook(
        NAME,
        table,
        seats,
        at["mark"],
        comment_column=at.get("comment"),
        maximum=None if labels else _maximum(table, rows, at),
        labels=labels,
        is_capped=True,
    )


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
        raise table.fault(row, f"`{shorten(identifier, 40)}` does not end in Moodle's number")
    return False


def _seat(table: Table, row: Row, at: _Columns, needs_times: bool) -> Seat:
    status, identifier = row.cell(at.get("status")), row.cell(at["id"])
    number = re.findall(r"[0-9]+", identifier)[-1]
    hand_in = HandIn(late=bool(_LATE.search(status)) if status else None)
    has_work = False if _NO_WORK.search(status) else True if _WORK.search(status) else None
    if needs_times and has_work is not False:
        extension = _EXTENSION.search(status)
        hand_in = hand_in._replace(
            time=_time(table, row, row.cell(at.get("time"))),
            extension=_time(table, row, extension["time"] if extension else ""),
        )
    # Moodle puts an apostrophe before a name that a spreadsheet would take for a formula.
    name = re.sub(r"^'(?=[-=+@])", "", row.cell(at.get("name")))
    return Seat(
        row,
        number,
        name or f"{identifier.removesuffix(number).strip()} {number}".strip(),
        aliases=tuple(filter(None, (identifier, row.cell(at.get("email"))))),
        team=row.cell(at.get("team")),
        hand_in=hand_in,
        has_work=has_work,
        is_draft=bool(_DRAFT.search(status)),
        is_locked=row.cell(at.get("open")).lower() in ("no", "nein"),
    )


def _time(table: Table, row: Row, text: str) -> datetime | None:
    if not re.search(r"\d", text):
        return None
    try:
        if not re.search(r"\d:\d\d", text):
            raise ValueError("must have a time of day")
        return read_time(text)
    except ValueError as error:
        cause = f"the date `{shorten(text, 60)}` {error}; use the worksheet as Moodle gives it"
        raise table.fault(row, cause) from None


def _maximum(table: Table, rows: list[Row], at: _Columns) -> Fraction:
    if "maximum" not in at:
        raise table.fault(table.header, "has neither the column `Maximum grade` nor `Scale`")
    given = [row for row in rows if row.cell(at["maximum"])] or rows
    maximum = read_maximum(table, given[0], at["maximum"])
    for row in given:
        if read_maximum(table, row, at["maximum"]) != maximum:
            raise table.fault(row, f"the maximum differs from that in line {given[0].line}")
    return maximum
