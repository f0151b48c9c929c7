"""`grades.csv`: one row a student, as spreadsheets of the chosen language expect it."""

import csv
import io
from collections.abc import Callable
from fractions import Fraction

from grader.course.policy import read_number
from grader.exports.protocol import Audience, Export
from grader.results.model import StudentResult
from grader.results.run import Results
from grader.text import printable
from grader.wording import Wording

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel misreads umlauts.
_MORE: dict[str, Callable[[StudentResult], str | Fraction | bool]] = {
    "team": lambda student: student.team,
    "nothing_handed_in": lambda student: student.absent,
    "set_by_teacher": lambda student: student.has_given_points,
    "late_penalty": lambda student: student.penalty,
}
"""Columns that are there only if they say something of anyone."""


def _grades_csv(results: Results, audience: Audience) -> bytes:
    text, words = io.StringIO(), audience.words
    writer = csv.writer(text, delimiter=words("list_separator"))
    parts = [f"{task.id}.{part.id}" for task in results.students[0].tasks for part in task.parts]
    more = [name for name, cell in _MORE.items() if any(map(cell, results.students))]
    more += ["mark"] * (results.students[0].scale is not None)
    writer.writerow(["id", "name", "points", "max_points", "needs_review", *parts, *more])
    for student in results.students:
        writer.writerow(
            [
                *map(_as_text, (student.id, student.name)),
                _number(None if student.blank else student.points, words),
                words.number(student.max_points),
                "true" if student.needs_review else "false",
                *(_number(None if student.blank else p.points, words) for p in student.parts),
                *(_more(student, name, words) for name in more),
            ]
        )
    return (_BYTE_ORDER_MARK + text.getvalue()).encode()


def _more(student: StudentResult, name: str, words: Wording) -> str:
    value = student.mark if name == "mark" else _MORE[name](student)
    if name == "mark" and (number := read_number(value)) is not None and "/" not in str(value):
        value = number  # To a German spreadsheet, the mark `1.3` would be the first of March.
    if isinstance(value, bool):
        return "true" if value else "false"
    return _as_text(value) if isinstance(value, str) else _number(value, words)


def _number(points: Fraction | None, words: Wording) -> str:
    return "" if points is None else words.number(points)


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula."""
    cell = printable(cell)
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


GRADES_CSV = Export("grades.csv", _grades_csv, is_report=True)
