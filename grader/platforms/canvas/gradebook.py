"""Canvas's gradebook, which has a column for each assignment of the course."""

import re
from collections.abc import Iterator, Mapping, Sequence

from grader.course.model import Course
from grader.platforms.canvas.download import NAME
from grader.platforms.protocol import Filling
from grader.platforms.table import read_maximum
from grader.platforms.titles import is_longer_form, is_sibling, title_words, titles_of
from grader.results.gradebook import Gradebook, Row, Seat, Table
from grader.text import name_key, shorten
from grader.wording import Message, message

_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>[0-9]+)\)", re.DOTALL)
_NAME_COLUMNS = ("student", "lastname", "firstname")
_OTHER_NAMES = ("sisuserid", "sisloginid")
_STUDENT_COLUMNS = (*_NAME_COLUMNS, "id", *_OTHER_NAMES, "integrationid", "rootaccount", "section")
_TEST_STUDENT = ("studenttest", "teststudent", "testteilnehmer")


def is_header(cells: list[str]) -> bool:
    keys = set(map(name_key, cells))
    return "id" in keys and not keys.isdisjoint(_NAME_COLUMNS)


def read(table: Table, course: Course, column: str | None, by_task: bool) -> Gradebook:
    keys = list(map(name_key, table.header.cells))
    possible = next((r for r in table.rows if "pointspossible" in map(name_key, r.cells)), None)
    if possible is None:
        raise table.fault(table.header, "canvas_no_maximum")
    mark = _column(table, column, titles_of(course, by_task))
    seats = tuple(_seats(table, keys, mark))
    if not seats:
        raise table.fault(table.header, "book_no_students")
    cells = (cell for row in (possible, *table.rows) for cell in row.cells[mark:])
    decimals = (found[1] for cell in cells if (found := re.fullmatch(r"[\d.,]*([.,])\d\d?", cell)))
    sign = next(decimals, "," if table.separator == ";" else ".")
    maximum = read_maximum(table, possible, mark)
    title = table.header.cell(mark).rpartition("(")[0].strip()
    return Gradebook(NAME, table, seats, mark, maximum=maximum, decimal_sign=sign, title=title)


def write(book: Gradebook, fillings: Mapping[int, Filling]) -> bytes:
    """Returns only who is who, and this assignment. Canvas would take other cells as changes."""
    keys = map(name_key, book.table.header.cells)
    columns = [n for n, key in enumerate(keys) if key in _STUDENT_COLUMNS or n == book.mark_column]
    at = columns.index(book.mark_column)
    return book.table.only(columns).filled({line: {at: e.mark} for line, e in fillings.items()})


def upload_step(book: Gradebook, file: str) -> Message:
    return message("upload_canvas", file=file, column=book.table.header.cell(book.mark_column))


def _seats(table: Table, keys: list[str], mark: int) -> Iterator[Seat]:
    def cells(row: Row, wanted: Sequence[str]) -> tuple[str, ...]:
        return tuple(filter(None, (row.cell(keys.index(key)) for key in wanted if key in keys)))

    for row in table.rows:
        identifier, names = row.cell(keys.index("id")), cells(row, _NAME_COLUMNS)
        if not identifier or row.cells == table.header.cells:
            continue
        if not (number := re.fullmatch(r"([0-9]{1,18})([.,]0{1,2})?", identifier)):
            raise table.fault(row, "canvas_id_wrong", text=shorten(identifier, 40))
        name = ", ".join(re.sub(r'^="(.*)"$', r"\1", name) for name in names)
        is_exempt = row.cell(mark).upper() in ("EX", "N/A") or name_key(name) in _TEST_STUDENT
        yield Seat(row, number[1], name or number[1], cells(row, _OTHER_NAMES), is_exempt=is_exempt)


def _column(table: Table, asked: str | None, titles: Sequence[str]) -> int:
    cells = table.header.cells
    columns = {n: found for n, cell in enumerate(cells) if (found := _ASSIGNMENT.fullmatch(cell))}
    headings = "; ".join(f"`{found[0]}`" for found in columns.values())
    listed = message("as_said", text=headings) if headings else message("canvas_no_assignment")
    if asked:
        fitting = [n for n, found in columns.items() if asked.strip() in (found[0], found["id"])]
        fitting = fitting or [n for n, f in columns.items() if name_key(asked) == name_key(f[1])]
        if len(fitting) != 1:
            raise table.fault(table.header, "canvas_column_unknown", asked=asked, listed=listed)
        return fitting[0]
    names = {n: title_words(found["title"]) for n, found in columns.items()}
    for title in map(title_words, titles):
        fitting = [n for n, name in names.items() if name == title]
        fitting = fitting or [n for n, name in names.items() if is_longer_form(name, title)]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            break
    if len(names) == 1:
        [(only, name)] = names.items()
        # One that is marked throughout is likelier an earlier assignment than this one.
        marks = [row.cell(only) for row in table.rows if row.cell(0)]
        is_done = len(marks) > 2 and all(marks)
        if not is_done and not any(is_sibling(name, title_words(title)) for title in titles):
            return only
    raise table.fault(table.header, "canvas_column_unclear", title=titles[0], listed=listed)
