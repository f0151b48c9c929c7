"""Signs that a gradebook is another assignment's. They prove nothing, so they only warn."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from pathlib import Path

from grader.course.model import Course
from grader.intake.roster import Roster
from grader.platforms.pairing import Pairing
from grader.platforms.titles import file_title, is_longer_form, is_sibling, title_words, titles_of
from grader.results.gradebook import Gradebook
from grader.results.run import Results
from grader.wording import Message, message

_FEWEST_TIMES = 3
_LONG_BEFORE = timedelta(days=5)


def signs_of_mixup(
    pairing: Pairing, book: Gradebook, roster: Roster, course: Course, is_chosen: bool
) -> Iterator[Message]:
    """Yields a warning for each sign, unless the platform's numbers tie the two files together."""
    if pairing.is_proven:
        return
    # A teacher who names the column knows that it is not named like the course.
    ours = [] if is_chosen else titles_of(course, by_task=False)
    signs = [
        _other_title(book, [*map(file_title, roster.wrappers), *ours]) or _unlike(book, ours),
        pairing.other_hand_ins(),
        _other_times(book, course),
    ]
    yield from (_warning(book, sign) for sign in signs if sign)


def signs_since(last: Results | None, book: Gradebook, tasks: Collection[str]) -> Iterator[Message]:
    """Yields a warning if the tasks or the assignment have changed since the last run, not both."""
    if not (last and (before := last.gradebook) and before.platform == book.platform):
        return
    numbers = {seat.name: seat.number for seat in before.seats}
    kept = [numbers[seat.name] == seat.number for seat in book.seats if seat.name in numbers]
    is_same = any(kept) and _heading(before) == _heading(book)
    if is_same and set(tasks).isdisjoint(last.task_ids):
        yield _warning(book, message("mixup_used", tasks=", ".join(last.task_ids)))
    elif kept and not is_same and set(tasks) == set(last.task_ids):
        yield _warning(book, message("mixup_switched"))


def _warning(book: Gradebook, sign: Message) -> Message:
    return message("mixup", file=Path(book.table.path).name, sign=sign)


def _heading(book: Gradebook) -> str:
    return book.table.header.cell(book.mark_column)


def _other_title(book: Gradebook, ours: list[str]) -> Message | None:
    theirs = book.title or file_title(Path(book.table.path).name)
    other = next((e for e in ours if is_sibling(title_words(theirs), title_words(e))), None)
    return message("mixup_number", theirs=theirs, ours=other) if other else None


def _unlike(book: Gradebook, ours: list[str]) -> Message | None:
    theirs = title_words(book.title)
    if any(each == theirs or is_longer_form(each, theirs) for each in map(title_words, ours)):
        return None
    return message("mixup_title", theirs=book.title, ours=ours[0]) if theirs and ours else None


def _other_times(book: Gradebook, course: Course) -> Message | None:
    """Returns a sign if, for every deadline, all work came long before it or after it."""
    due = (course.settings.deadline_of(task) for task in course.settings.tasks)
    deadlines = [each.replace(tzinfo=None) for each in due if each]
    hand_ins = (seat.hand_in.time for seat in book.seats if seat.hand_in)
    times = [time.replace(tzinfo=None) for time in hand_ins if time]
    if len(times) < _FEWEST_TIMES or not deadlines:
        return None
    fits = any(min(times) <= each <= max(times) + _LONG_BEFORE for each in deadlines)
    return None if fits else message("mixup_times")
