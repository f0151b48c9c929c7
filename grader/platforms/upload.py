"""Fills in a copy of the teacher's gradebook, and tells how to upload it and the pages."""

import html
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path

from grader.course.policy import read_number
from grader.platforms.registry import platform_named
from grader.results.gradebook import Gradebook
from grader.results.model import StudentResult
from grader.results.run import Results
from grader.text import printable, shorten
from grader.wording import LANGS, Message, Wording, message

UPLOAD, FEEDBACK_ZIP = "upload", "feedback.zip"
_MAX_COMMENT = 500


def filled_gradebook(
    book: Gradebook, results: Results, words: Wording
) -> tuple[bytes, list[Message]]:
    """Returns the copy, and what the teacher should know of it."""
    rows = {results.records[student.id].row: student for student in results.students}
    cells: dict[int, dict[int, str]] = {}
    notices: list[Message] = []
    for seat in book.seats:
        student = rows.get(seat.number)
        # Where there is no work, the cell may hold a mark from elsewhere.
        if student is None or (student.absent and not student.is_final):
            continue
        cell, mark = seat.row.cell(book.mark_column), _mark(book, student)
        if seat.is_exempt or (
            student.absent and not student.has_given_points and _differ(cell, mark)
        ):
            notices += [message("row_kept", name=seat.name, cell=cell)] if cell else []
            continue
        cells[seat.row.line] = {book.mark_column: mark}
        if book.comment_column is not None:
            earlier = seat.row.cell(book.comment_column)
            cells[seat.row.line][book.comment_column] = _with_comment(earlier, student, words)
        if cell and not mark:
            notices.append(message("row_emptied", name=seat.name, cell=cell))
        if seat.is_locked:
            notices.append(message("row_locked", name=seat.name))
        if book.is_capped and student.mark is None and student.points > student.max_points:
            notices.append(message("row_capped", name=seat.name))
    return book.table.filled(cells), [*_about_replaced(book, cells), *notices]


def _about_replaced(book: Gradebook, cells: dict[int, dict[int, str]]) -> Iterator[Message]:
    """Yields a warning if most marks replace other ones, as in an earlier assignment's column."""
    at = book.mark_column
    marks = [(s.row.cell(at), cells[s.row.line][at]) for s in book.seats if s.row.line in cells]
    count = sum(_differ(old, new) for old, new in marks if new)
    if count > 1 and 2 * count > sum(bool(new) for _, new in marks):
        sign = message("mixup_marked", count=count)
        yield message("mixup", file=Path(book.table.path).name, sign=sign)


def upload_steps(results: Results, uploads: Sequence[str], out: Path) -> Iterator[Message]:
    """Yields a heading and then the steps, for the files that were written to be uploaded."""
    book = results.gradebook
    if (platform := platform_named(book.platform if book else results.platform)) is None:
        return
    yield message("upload_heading", platform=platform.name)
    if book and platform.gradebook:
        yield platform.gradebook.upload_step(book, str(out / UPLOAD / uploads[0]))
    else:
        key = "upload_by_hand_or_fill" if platform.gradebook else "upload_by_hand"
        yield message(key, file=str(out / "grades.csv"))
    if FEEDBACK_ZIP in uploads:
        yield message("upload_feedback", file=str(out / UPLOAD / FEEDBACK_ZIP))
    else:
        yield message("upload_pages", folder=str(out / "students"))


def _differ(cell: str, mark: str) -> bool:
    number = read_number(cell)
    return cell not in ("", "-", mark) and (number is None or number != read_number(mark))


def _mark(book: Gradebook, student: StudentResult) -> str:
    if not student.is_final:
        return ""
    if student.mark is not None:
        # A kept student's mark may come from a scale that the course no longer has.
        return book.spellings.get(student.mark, "")
    if book.maximum is None or book.spellings or not student.max_points:
        return ""
    share = student.points / student.max_points
    share = min(share, Fraction(1)) if book.is_capped else share
    text = Wording("en").number(book.maximum * share)
    if book.is_capped and float(text) > book.maximum:  # Rounded up past a maximum such as 3.335.
        text = str(float(book.maximum))
    return text.replace(".", book.decimal_sign)


def _with_comment(earlier: str, student: StudentResult, words: Wording) -> str:
    """Returns the teacher's own comment followed by ours, which replaces our earlier one."""
    sentences = [words("comment_start")]
    if student.needs_review:
        sentences.append(words("comment_open"))
    else:
        sentences.append(words("standing", points=student.points, total=student.max_points) + ".")
        if student.mark is not None:
            sentences.append(words(f"mark_{student.scale}", mark=student.mark) + ".")
        if student.penalty:
            sentences.append(words("comment_late", count=student.penalty))
    if student.comment:
        sentences.append(shorten(" ".join(student.comment.split()), _MAX_COMMENT))
    sentences.append(words("nothing" if student.absent else "comment_end"))
    text = html.escape(printable(" ".join(sentences))).replace("\\", "&#92;")
    return f"{_our_comment().sub('', earlier).strip()}<p>{text}</p>"


@cache
def _our_comment() -> re.Pattern[str]:
    """Returns a pattern for our comment by its words, as a platform may drop its tags."""
    start, end = (
        "|".join(re.escape(Wording(lang)(key)) for lang in LANGS for key in keys)
        for keys in (["comment_start"], ["comment_end", "nothing"])
    )
    return re.compile(rf"(<p>)?({start}).{{0,5000}}?({end})(</p>)?", re.DOTALL)
