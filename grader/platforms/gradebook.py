"""Opens a gradebook of any platform, and checks that the course's marks fit into it."""

import re
from dataclasses import replace
from pathlib import Path

from grader.course.model import Course
from grader.course.policy import Scale, read_number
from grader.errors import GraderError
from grader.intake.roster import Roster
from grader.platforms.pairing import Pairing
from grader.platforms.registry import PLATFORMS
from grader.platforms.table import read_table
from grader.results.gradebook import Gradebook
from grader.text import name_key

_FORMS = {platform.name: platform.gradebook for platform in PLATFORMS if platform.gradebook}
_GERMAN_MARKS = ("sehrgut", "gut", "befriedigend", "ausreichend", "mangelhaft", "ungenügend")


def read_gradebook(path: Path, course: Course, column: str | None, by_task: bool) -> Gradebook:
    """Returns the gradebook in a file. `by_task` says that only some tasks are graded."""
    table = read_table(path, lambda cells: any(form.is_header(cells) for form in _FORMS.values()))
    if table is None:
        forms = ", nor ".join(form.described for form in _FORMS.values())
        raise GraderError(f"{path}:1: is neither {forms}")
    form = next(form for form in _FORMS.values() if form.is_header(table.header.cells))
    book = form.read(table, course, column, by_task)
    firsts = {seat.number: seat for seat in reversed(book.seats)}
    for seat in book.seats:
        if (first := firsts[seat.number]).name != seat.name or first.hand_in != seat.hand_in:
            cause = f"the number {seat.number} is also in line {first.row.line}"
            raise table.fault(seat.row, cause)
    return replace(book, spellings=_spellings(book, course.settings.scale))


def paired(roster: Roster, book: Gradebook, source: Path) -> Pairing:
    """Returns the class that a download and a gradebook make together."""
    if roster.platform not in (None, book.platform):
        cause = f"is from {book.platform}, and the download from {roster.platform}"
        raise book.table.fault(None, cause)
    # Plain folders have none of the platform's ways.
    return (_FORMS[book.platform].pairing if roster.platform else Pairing)(roster, book, source)


def _spellings(book: Gradebook, scale: Scale | None) -> dict[str, str]:
    """Returns how each mark is written. A platform would skip or misread one that does not fit."""
    if scale is None and not book.labels:
        return {}
    labels, row = ", ".join(book.labels), book.seats[0].row if book.labels else None
    theirs = f"points up to {float(book.maximum):g}" if book.maximum else f"the marks {labels}"
    if scale is None:
        raise book.table.fault(row, f"takes {theirs}; give tasks.yaml that `scale`")
    spellings = _as_labels(scale, book.labels) if book.labels else _as_numbers(scale, book)
    if spellings is None:
        raise book.table.fault(
            row,
            f"takes {theirs}, so the course's scale ({', '.join(scale.marks)}) does not fit. "
            f"Change the assignment in {book.platform}, or `scale` in tasks.yaml",
        )
    return spellings


def _as_numbers(scale: Scale, book: Gradebook) -> dict[str, str] | None:
    numbers = [number for mark in scale.marks if (number := read_number(mark)) is not None]
    if len(numbers) < len(scale.marks) or max(numbers) != book.maximum:
        return None
    texts = (f"{float(number):g}".replace(".", book.decimal_sign) for number in numbers)
    return dict(zip(scale.marks, texts, strict=True))


def _as_labels(scale: Scale, labels: tuple[str, ...]) -> dict[str, str] | None:
    found = {mark: _labels_for(mark, labels, len(scale.marks)) for mark in scale.marks}
    spellings = {mark: fitting[0] for mark, fitting in found.items() if len(fitting) == 1}
    unused = set(labels) - set(spellings.values())
    # The marks 1 to 6 all occur among the Abitur points, where they mean something else.
    is_other = any(_leading(label).isdecimal() for label in unused)
    return spellings if len(set(spellings.values())) == len(found) and not is_other else None


def _labels_for(mark: str, labels: tuple[str, ...], count: int) -> list[str]:
    in_words = dict(zip("123456", _GERMAN_MARKS, strict=True)) if count == 6 else {}
    return (
        [label for label in labels if label.casefold() == mark.casefold()]
        or [label for label in labels if _leading(label) == _leading(mark) != ""]
        or [label for label in labels if name_key(label) == in_words.get(mark)]
    )


def _leading(label: str) -> str:
    """Returns the `7` of `07 Punkte`, and the `2+` of `2+ (gut)`."""
    found = re.match(r"0*(\d+(?:[.,]\d+)?[-+]?)(?!\S)", label)
    return found[1].replace(",", ".").removesuffix(".0") if found else ""
