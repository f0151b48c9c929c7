"""`grades.csv`: one row a student, as spreadsheets of the chosen language expect it."""

import csv
import io

from grader.judging.results import Results
from grader.text import printable
from grader.wording import Wording

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel misreads umlauts.


def grades_csv(results: Results, words: Wording) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=words("list_separator"))
    parts = [f"{task.id}.{part.id}" for task in results.students[0].tasks for part in task.parts]
    writer.writerow(["id", "name", "points", "max_points", "needs_review", *parts])
    for student in results.students:
        writer.writerow(
            [
                *map(_as_text, (student.id, student.name)),
                *map(words.number, (student.points, student.max_points)),
                "true" if student.needs_review else "false",
                *("" if p.points is None else words.number(p.points) for p in student.parts),
            ]
        )
    return _BYTE_ORDER_MARK + text.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula."""
    cell = printable(cell)
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
