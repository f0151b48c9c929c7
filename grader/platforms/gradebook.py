"""Opens a gradebook of any platform, and checks that the course's marks fit into it."""

from functools import reduce
from pathlib import Path

from grader.course.model import Course
from grader.intake.roster import Roster
from grader.platforms.pairing import Pairing
from grader.platforms.registry import GRADEBOOKS
from grader.platforms.scales import with_spellings
from grader.platforms.table import read_table
from grader.results.gradebook import Gradebook, fault_in
from grader.wording import message


def read_gradebook(path: Path, course: Course, column: str | None, by_task: bool) -> Gradebook:
    """Returns the gradebook in a file. `by_task` says that only some tasks are graded."""
    table = read_table(
        path, lambda cells: any(form.is_header(cells) for form in GRADEBOOKS.values())
    )
    if table is None:
        described = (form.described for form in GRADEBOOKS.values())
        forms = reduce(lambda one, other: message("book_nor", one=one, other=other), described)
        raise fault_in(path, 1, message("book_neither", forms=forms))
    form = next(form for form in GRADEBOOKS.values() if form.is_header(table.header.cells))
    book = form.read(table, course, column, by_task)
    firsts = {seat.number: seat for seat in reversed(book.seats)}
    for seat in book.seats:
        if (first := firsts[seat.number]).name != seat.name or first.hand_in != seat.hand_in:
            raise table.fault(seat.row, "book_repeats", number=seat.number, line=first.row.line)
    return with_spellings(book, course.settings.scale)


def paired(roster: Roster, book: Gradebook, source: Path) -> Pairing:
    """Returns the class that a download and a gradebook make together."""
    if roster.platform not in (None, book.platform):
        raise book.table.fault(
            None, "book_other_platform", own=book.platform, other=roster.platform
        )
    # Plain folders have none of the platform's ways.
    return (GRADEBOOKS[book.platform].pairing if roster.platform else Pairing)(roster, book, source)
