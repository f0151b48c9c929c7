"""Opens a gradebook of either platform, and checks that the course's marks fit into it."""

import re
from dataclasses import replace
from pathlib import Path

from grader.course.model import Course
from grader.course.policy import Scale, read_number
from grader.errors import GraderError
from grader.gradebook import canvas, moodle
from grader.gradebook.model import Gradebook
from grader.gradebook.table import read_table
from grader.text import name_key
from grader.wording import Translated

_GERMAN_MARKS = ("sehrgut", "gut", "befriedigend", "ausreichend", "mangelhaft", "ungenügend")


def read_gradebook(path: Path, course: Course, column: str | None, by_task: bool) -> Gradebook:
    """With `by_task`, the assignment is likelier named after a task than after the course."""
    table = read_table(path, lambda cells: moodle.is_header(cells) or canvas.is_header(cells))
    if table is None:
        raise GraderError(
            f"{path}:1: is neither Moodle's grading worksheet, with the columns Identifier and "
            "Grade (ID and Bewertung), nor Canvas's gradebook, with Student and ID"
        )
    settings = course.settings
    if moodle.is_header(table.header.cells):
        if column:
            raise table.fault(None, "is Moodle's worksheet, for which --column has no meaning")
        book = moodle.read(table, any(map(settings.deadline_of, settings.tasks)))
    else:
        [task, *more] = settings.tasks
        of_task = [] if more else [task.title or task.id, task.id]
        titles = [*of_task, course.title] if by_task else [course.title, *of_task]
        texts = [t for each in titles for t in _in_all_languages(each)]
        book = canvas.read(table, column, texts)
    firsts = {seat.number: seat for seat in reversed(book.seats)}
    for seat in book.seats:
        if (first := firsts[seat.number]).name != seat.name or first.hand_in != seat.hand_in:
            raise table.fault(
                seat.row, f"the number {seat.number} is also in line {first.row.line}"
            )
    return replace(book, spellings=_spellings(book, settings.scale))


def _in_all_languages(title: str) -> list[str]:
    return list(title.texts.values()) if isinstance(title, Translated) else [title]


def _spellings(book: Gradebook, scale: Scale | None) -> dict[str, str]:
    """Moodle skips a mark that does not fit without a word, and Canvas takes it for points."""
    theirs = (
        f"the marks {', '.join(book.labels)}"
        if book.maximum is None
        else f"points up to {float(book.maximum):g}"
    )
    if scale is None:
        if book.labels:
            raise book.table.fault(
                book.seats[0].row, f"takes {theirs}; give tasks.yaml that `scale`"
            )
        return {}
    spellings = _as_labels(scale, book.labels) if book.labels else _as_numbers(scale, book)
    if spellings is None:
        raise book.table.fault(
            book.seats[0].row if book.labels else None,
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
    """The `7` of `07 Punkte`, and the `2+` of `2+ (gut)`."""
    found = re.match(r"0*(\d+(?:[.,]\d+)?[-+]?)(?!\S)", label)
    return found[1].replace(",", ".").removesuffix(".0") if found else ""
