"""Turns the worksheet's `Due date` of each student into an extension of the course's deadline.

The latest date counts. So an earlier one in Moodle costs nothing, and the teacher is told.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from grader.results.gradebook import Gradebook, Seat
from grader.times import local_time, show_time
from grader.wording import Message, message


def with_due_dates(
    book: Gradebook, due_dates: Sequence[datetime | None], deadlines: Sequence[datetime]
) -> Gradebook:
    """Returns the gradebook with the extensions. There is one due date for each seat."""
    first = min(deadlines)
    dates = [local_time(each, first) if each else None for each in due_dates]
    # Moodle shows no seconds. The course's deadline for a later task is nobody's own date.
    usual = min((each for each in deadlines if each.replace(second=0) in dates), default=None)
    has_dates = usual is not None or 2 * sum(map(bool, dates)) > len(dates)
    pairs = list(zip(book.seats, dates, strict=True))
    seats = tuple(_extended(seat, due, usual or first, has_dates) for seat, due in pairs)
    notices = list(_missed_earlier_dates(pairs, first))
    if usual is None and 2 * sum(bool(due and due > first) for due in dates) > len(dates):
        notices.append(message("moodle_due_later", deadline=show_time(first)))
    return replace(book, seats=seats, notices=(*book.notices, *notices))


def _extended(seat: Seat, due: datetime | None, deadline: datetime, has_dates: bool) -> Seat:
    hand_in = seat.hand_in
    if hand_in is None or (granted := hand_in.extension) is True:
        return seat
    # An override empties the cell if it removes the due date, but also if it leaves that alone.
    if due is None and has_dates and not granted:
        return seat._replace(hand_in=hand_in._replace(may_be_excused=True))
    if due and due > (max(deadline, local_time(granted, deadline)) if granted else deadline):
        return seat._replace(hand_in=hand_in._replace(extension=due))
    return seat


def _missed_earlier_dates(
    pairs: Sequence[tuple[Seat, datetime | None]], deadline: datetime
) -> Iterator[Message]:
    names = [
        seat.name
        for seat, due in pairs
        if due and (hand_in := seat.hand_in) and hand_in.late and hand_in.time
        if due < local_time(hand_in.time, deadline) <= deadline
    ]
    if names:
        yield message("moodle_due_earlier", names="; ".join(names))
