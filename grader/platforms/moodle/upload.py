"""How Moodle takes a worksheet and a zip of feedback back."""

import re
from collections.abc import Mapping
from dataclasses import replace

from grader.intake.submission import Submission
from grader.platforms.moodle.comments import BACKSLASH, kept_comment, with_our_comment
from grader.platforms.protocol import Filling
from grader.results.gradebook import Gradebook, Row
from grader.wording import Message, message

_MAX_NAME_BYTES = 100
_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab"}
_BEFORE_QUOTE = re.compile(r'(?<!\\)\\++(?="|\Z)')


def write(book: Gradebook, fillings: Mapping[int, Filling]) -> bytes:
    """Returns the worksheet filled in, and with nothing in a cell that Moodle would misread."""
    table, students = book.table, {seat.row.line for seat in book.seats}
    cells = {row.line: _without_escapes(row) for row in table.rows}
    for row in (seat.row for seat in book.seats):
        if filling := fillings.get(row.line):
            cells[row.line][book.mark_column] = filling.mark
        elif _has_foreign_comma(book, row):
            cells[row.line][book.mark_column] = row.cell(book.mark_column).replace(",", ".")
        # Moodle imports the comment of every row, whether it has a mark or not.
        if book.comment_column is not None:
            cell = row.text(book.comment_column)
            comment = with_our_comment(cell, filling.comment) if filling else kept_comment(cell)
            cells[row.line][book.comment_column] = comment
    width = len(table.header.raw)
    rows = (_as_wide(row, width) if row.line in students else row for row in table.rows)
    return replace(table, rows=tuple(rows)).filled(cells)


def _has_foreign_comma(book: Gradebook, row: Row) -> bool:
    """Returns whether a spreadsheet wrote `7,5`, which an English Moodle would take for 7."""
    is_english = book.table.header.cell(book.mark_column) == "Grade"
    return is_english and re.fullmatch(r"\d+,\d\d?", row.cell(book.mark_column)) is not None


def _without_escapes(row: Row) -> dict[int, str]:
    """Returns new texts for cells in which PHP would take a backslash for a quote's escape."""
    # One at the end counts even without quotes: Moodle quotes the cell, and reads it once more.
    texts = ((n, row.text(n)) for n, raw in enumerate(row.raw) if "\\" in raw)
    return {
        n: _BEFORE_QUOTE.sub(lambda found: BACKSLASH * len(found[0]), text)
        for n, text in texts
        if _BEFORE_QUOTE.search(text)
    }


def _as_wide(row: Row, width: int) -> Row:
    """Returns a row as wide as the header. Spreadsheets drop or add empty cells at the end."""
    return row._replace(raw=(*row.raw, *[""] * width)[:width])


def feedback_name(submission: Submission) -> str:
    """Returns a page's name, by whose first number Moodle delivers it. Empty if it could not."""
    if not (submission.label and submission.number):
        return ""
    name = re.sub(r"[^\w ,;.'()-]|_", " ", submission.label).lstrip(" .-'")
    name = " ".join(name.replace("..", " ").split())
    name = name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
    return f"{name or 'Student'}_{submission.number}_assignsubmission_file_/feedback.html"


def upload_step(book: Gradebook, file: str) -> Message:
    step, separator = message("upload_moodle", file=file), _SEPARATORS[book.table.separator]
    if (book.table.encoding, separator) == ("utf-8", "comma"):
        return step
    encoding = book.table.encoding.upper().replace("CP", "WINDOWS-").replace("16-", "16")
    return message("upload_form", step=step, encoding=encoding, separator=message(separator))
