"""Joins a download and a gradebook into the class: who sits in which row, and who is missing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from grader.intake.names import NameIndex, name_words
from grader.intake.roster import Roster, in_order
from grader.intake.submission import Submission
from grader.reasons import Cause, because
from grader.results.gradebook import Gradebook, Seat
from grader.text import name_key
from grader.times import HandIn
from grader.wording import Message, message


class Pairing:
    """Pairs by name, as for plain folders. A platform's subclass knows its numbers and teams."""

    def __init__(self, roster: Roster, book: Gradebook, source: Path) -> None:
        self._book, self._platform, self._wrappers = book, roster.platform, roster.wrappers
        self._strays = {word for path in roster.strays for word in name_words(path)}
        self._seats = {seat.number: seat for seat in book.seats}
        self._found = [(each, self._seats_of(each)) for each in roster.submissions]
        if cause := self._why_foreign(source):
            raise book.table.fault(None, "book_foreign", file=source.name, cause=cause)
        self.notices: list[Message] = []
        self.teams: list[Submission] = []
        """Teams with one feedback page for all members. They have no id."""
        self.submissions = in_order(self._members())

    @property
    def is_proven(self) -> bool:
        """Whether the download has numbers that only this assignment's gradebook can have."""
        return False

    def other_hand_ins(self) -> Message | None:
        """Returns a sign if each file has work that the other lacks, which age cannot explain."""
        seated = {seat.number: seat for _, seats in self._found for seat in seats}
        extra = [seat.name for seat in seated.values() if seat.has_work is False]
        lacking = [s.name for s in self._seats.values() if s.has_work and s.number not in seated]
        if extra and lacking:
            return message("mixup_hand_ins", extra=extra[0], lacking=lacking[0])
        is_unassigned = len(seated) > 1 and all(seat.is_exempt for seat in seated.values())
        return message("mixup_exempt") if is_unassigned else None

    @cached_property
    def _names(self) -> NameIndex:
        return NameIndex({number: (s.name, *s.aliases) for number, s in self._seats.items()})

    def _seats_of(self, submission: Submission) -> list[Seat]:
        found = self._names.named(submission.name)
        return [self._seats[found[0]]] if len(found) == 1 else []

    def _is_team(self, submission: Submission, seat: Seat) -> bool:
        """Returns whether a submission is that of the seat's whole team."""
        return False

    def _is_ambiguous(self, submission: Submission) -> bool:
        """Returns whether a submission has no row only because several fit."""
        return False

    def _unseated(self, submission: Submission) -> Submission:
        self.notices.append(message("not_in_gradebook", name=submission.name, id=submission.id))
        return replace(submission, is_listed=False)

    def _may_hide_others(self, submission: Submission, seats: list[Seat]) -> bool:
        """Returns whether a submission may hold the work of someone who seems absent."""
        return not seats

    def _notices(self, submission: Submission, seat: Seat) -> Iterator[Message]:
        if seat.is_draft:
            yield message("draft_graded", name=seat.name)
        if seat.has_work is False:
            yield message("gradebook_older", name=seat.name)

    def _why_foreign(self, source: Path) -> Message | None:
        """Returns why the gradebook seems to be another assignment's, if it does."""
        paired, found = sum(len(seats) for _, seats in self._found), len(self._found)
        paired += sum(self._is_ambiguous(each) for each, _ in self._found)
        expected = sum(seat.has_work is not False for seat in self._seats.values())
        if paired and (2 * paired >= min(found, expected) or not self._platform):
            return None
        lost = sum(not seats for _, seats in self._found)
        return message("book_rows_lacking", lost=lost, found=found)

    def _members(self) -> Iterator[Submission]:
        claims: dict[str, list[Submission]] = defaultdict(list)
        for each, seats in self._found:
            if any(self._is_team(each, seat) for seat in seats):
                name, hand_in = _team_name(each, seats[0]), _shared(seats)
                self.teams.append(replace(each, id="", name=name, team=name, hand_in=hand_in))
            for seat in seats:
                claims[seat.number].append(each)
        is_unsure = any(self._may_hide_others(*pair) for pair in self._found)
        for number, seat in self._seats.items():
            if rivals := claims[number]:
                yield from (self._seated(each, seat, len(rivals)) for each in rivals)
            elif not seat.is_exempt:
                yield self._absent(seat, is_unsure)
        yield from (self._unseated(each) for each, seats in self._found if not seats)

    def _absent(self, seat: Seat, is_unsure: bool) -> Submission:
        has_stray = not self._strays.isdisjoint(name_words(" ".join((seat.name, seat.number))))
        return Submission(
            seat.number,
            seat.name,
            entries=tuple,
            number=seat.number,
            aliases=seat.aliases,
            team=seat.team,
            hand_in=seat.hand_in if seat.has_work and seat.hand_in else HandIn(),
            absent=True,
            may_have_work=is_unsure or has_stray,
            doubts=(because(Cause.DOWNLOAD, "not_in_download"),) if seat.has_work else (),
        )

    def _seated(self, submission: Submission, seat: Seat, rivals: int) -> Submission:
        is_team = self._is_team(submission, seat)
        self.notices += self._notices(submission, seat)
        hand_in = seat.hand_in
        if seat.has_work is False:
            hand_in = HandIn(extension=hand_in.extension if hand_in else None, is_outdated=True)
        return replace(
            submission,
            id=seat.number if self._platform else submission.id,
            name=seat.name,
            number=seat.number,
            label=submission.label if submission.number and not is_team else "",
            aliases=(*seat.aliases, *([] if is_team else [submission.name])),
            team=_team_name(submission, seat) if is_team else seat.team,
            hand_in=hand_in or submission.hand_in,
            doubts=(because(Cause.DOWNLOAD, "two_submissions"),) if rivals > 1 else (),
        )


def _team_name(submission: Submission, seat: Seat) -> str:
    """Returns the download's name for a team, unless the platform has garbled it."""
    return submission.name if name_key(submission.name) == name_key(seat.team) else seat.team


def _shared(members: list[Seat]) -> HandIn:
    """Returns a team's hand-in. An extension counts only if all members have it."""
    first, *others = (seat.hand_in or HandIn() for seat in members)
    own = (first.extension, first.may_be_excused)
    is_alike = all((each.extension, each.may_be_excused) == own for each in others)
    return first if is_alike else first._replace(extension=None, late=None, may_be_excused=False)
