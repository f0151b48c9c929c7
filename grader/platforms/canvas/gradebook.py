"""Canvas's gradebook, which has a column for each assignment of the course."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.course.model import Course
from grader.platforms.canvas.download import NAME
from grader.platforms.table import read_maximum
from grader.results.gradebook import Gradebook, Row, Seat, Table
from grader.text import name_key, shorten
from grader.wording import Message, message

_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>[0-9]+)\)", re.DOTALL)
_NAME_COLUMNS = ("student", "lastname", "firstname")
_OTHER_NAMES = ("sisuserid", "sisloginid")
_TEST_STUDENT = ("studenttest", "teststudent", "testteilnehmer")


def is_header(cells: list[str]) -> bool:
    keys = set(map(name_key, cells))
    return "id" in keys and not keys.isdisjoint(_NAME_COLUMNS)


def read(table: Table, course: Course, column: str | None, by_task: bool) -> Gradebook:
    keys = list(map(name_key, table.header.cells))
    possible = next((r for r in table.rows if "pointspossible" in map(name_key, r.cells)), None)
    if possible is None:
        raise table.fault(table.header, "the row `Points Possible` is missing below the header")
    mark = _column(table, column, _titles(course, by_task))
    seats = tuple(_seats(table, keys, mark))
    if not seats:
        raise table.fault(table.header, "no student's row follows the header")
    cells = (cell for row in (possible, *table.rows) for cell in row.cells[mark:])
    decimals = (found[1] for cell in cells if (found := re.fullmatch(r"[\d.,]*([.,])\d\d?", cell)))
    sign = next(decimals, "," if table.separator == ";" else ".")
    maximum = read_maximum(table, possible, mark)
    return Gradebook(NAME, table, seats, mark, maximum=maximum, decimal_sign=sign)


def upload_step(book: Gradebook, file: str) -> Message:
    return message("upload_canvas", file=file, column=book.table.header.cell(book.mark_column))


def _titles(course: Course, by_task: bool) -> list[str]:
    """Returns what the assignment may be called, likeliest first."""
    [task, *more] = course.settings.tasks
    of_task = [] if more else [task.title or task.id, task.id]
    titles = [*of_task, course.title] if by_task else [course.title, *of_task]
    return [text for each in titles for text in getattr(each, "texts", {"": each}).values()]


def _seats(table: Table, keys: list[str], mark: int) -> Iterator[Seat]:
    def cells(row: Row, wanted: Sequence[str]) -> tuple[str, ...]:
        return tuple(filter(None, (row.cell(keys.index(key)) for key in wanted if key in keys)))

    for row in table.rows:
        identifier, names = row.cell(keys.index("id")), cells(row, _NAME_COLUMNS)
        if not identifier or row.cells == table.header.cells:
            continue
        if not (number := re.fullmatch(r"([0-9]{1,18})([.,]0{1,2})?", identifier)):
            raise table.fault(row, f"the ID must be a number, not `{shorten(identifier, 40)}`")
        name = ", ".join(re.sub(r'^="(.*)"$', r"\1", name) for name in names)
        is_exempt = row.cell(mark).upper() in ("EX", "N/A") or name_key(name) in _TEST_STUDENT
        yield Seat(row, number[1], name or number[1], cells(row, _OTHER_NAMES), is_exempt=is_exempt)


def _column(table: Table, asked: str | None, titles: Sequence[str]) -> int:
    cells = table.header.cells
    columns = {n: found for n, cell in enumerate(cells) if (found := _ASSIGNMENT.fullmatch(cell))}
    listed = "; ".join(f"`{found[0]}`" for found in columns.values()) or "no assignment"
    if asked:
        fitting = [n for n, found in columns.items() if asked.strip() in (found[0], found["id"])]
        fitting = fitting or [n for n, f in columns.items() if name_key(asked) == name_key(f[1])]
        if len(fitting) != 1:
            raise table.fault(table.header, f"`{asked}` is not one assignment. There is: {listed}")
        return fitting[0]
    names = {n: _words(found["title"]) for n, found in columns.items()}
    for title in map(_words, titles):
        fitting = [n for n, name in names.items() if name == title]
        fitting = fitting or [n for n, name in names.items() if _is_longer_form(name, title)]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            break
    if len(names) == 1:
        [(only, name)] = names.items()
        # One that is marked throughout is likelier an earlier assignment than this one.
        marks = [row.cell(only) for row in table.rows if row.cell(0)]
        is_done = len(marks) > 2 and all(marks)
        if not is_done and not any(_is_sibling(name, _words(title)) for title in titles):
            return only
    raise table.fault(
        table.header,
        f"no single assignment here is named like the course, `{titles[0]}`. Is this the right "
        f"gradebook? If so, choose with --column from: {listed}",
    )


def _words(title: str) -> list[str]:
    return [name_key(word) for word in re.findall(r"[0-9]+(?:\.[0-9]+)*|[^\W0-9_]+", title)]


def _is_longer_form(one: list[str], other: list[str]) -> bool:
    """Returns whether one title holds the other with its number, as `Sheet 1: Loops` does."""
    short, long = sorted((one, other), key=len)
    starts = range(len(long) - len(short) + 1)
    is_numbered = len(short) > 1 and any(word.startswith("<") for word in short)
    return is_numbered and any(long[start : start + len(short)] == short for start in starts)


def _is_sibling(one: list[str], other: list[str]) -> bool:
    """Returns whether two titles number a word differently, as `Sheet 1` and `Sheet 2` do."""

    def numbers(words: list[str]) -> dict[str, str]:
        return {word: n for word, n in pairwise(words) if n.startswith("<")}

    return any(numbers(other).get(word, number) != number for word, number in numbers(one).items())
