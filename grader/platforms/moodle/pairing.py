"""Pairs Moodle's download with its worksheet: teams by their name, students by their number."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.intake.names import name_words
from grader.intake.submission import Submission
from grader.platforms.moodle.download import is_blind
from grader.platforms.pairing import Pairing
from grader.platforms.titles import file_title
from grader.results.gradebook import Seat
from grader.text import name_key
from grader.wording import Message, Wording, message


class MoodlePairing(Pairing):
    @property
    def is_proven(self) -> bool:
        # A participant has another number in each assignment. A team keeps its own.
        return any(
            each.number == seat.number and not self._is_team(each, seat)
            for each, seats in self._found
            for seat in seats
        )

    def _seats_of(self, submission: Submission) -> list[Seat]:
        # A team's number is no participant's, though it may equal one. So names come first.
        key = name_key(submission.label)
        if key and (team := self._teams.get(key)):
            exact = [seat for seat in team if seat.team.replace("_", " ") == submission.label]
            return exact or (team if len({seat.team for seat in team}) == 1 else [])
        if seat := self._seats.get(submission.number):
            is_other = seat not in self._named.get(key, [seat])
            return [] if is_other or (seat.team and not _may_be(submission, seat)) else [seat]
        if not submission.number and len(namesakes := self._named.get(key, [])) == 1:
            return namesakes
        return []

    def _may_hide_others(self, submission: Submission, seats: list[Seat]) -> bool:
        return False

    def _notices(self, submission: Submission, seat: Seat) -> Iterator[Message]:
        yield from super()._notices(submission, seat)
        if not self._is_team(submission, seat) and not _may_be(submission, seat):
            yield message("named_otherwise", name=seat.name, label=submission.label)

    def _why_foreign(self, source: Path) -> str | None:
        pairs = [(each, seat) for each, seats in self._found for seat in seats]
        lost = [each for each, seats in self._found if not seats]
        renumbered = [each for each in lost if name_key(each.label) in self._named]
        if renumbered and len(renumbered) >= len(pairs):
            return f"{renumbered[0].name} has another number here"
        if not self.is_proven:
            if numbers := _assignment_numbers(self._wrappers, Path(self._book.table.path).name):
                return "their names end in {} and {}".format(*numbers)
            if sign := self.other_hand_ins():
                return Wording("en")(sign)
        by_number = [(each, seat) for each, seat in pairs if not seat.team]
        is_telling = len(by_number) > 1 or (by_number and lost)
        is_renamed = is_telling and not any(_may_be(*pair) for pair in by_number)
        cause = "the same numbers have other names here" if is_renamed else None
        return super()._why_foreign(source) or cause


def _may_be(submission: Submission, seat: Seat) -> bool:
    """Returns whether the names have anything in common, or one of them is hidden."""
    spelt = (name_key(submission.label), "".join(name_words(submission.label)))
    words = (*name_words(seat.name), *map(name_key, seat.name.split()))
    hidden = any(is_blind(re.sub(r"\d+$", "", n)) for n in (submission.label, seat.name))
    return hidden or not spelt[0] or any(word in each for each in spelt for word in words if word)


def _assignment_numbers(wrappers: Sequence[str], worksheet: str) -> tuple[str, str] | None:
    """Returns the numbers at the end of the two files' names, if they tell of two assignments."""
    # Moodle names them `<course>-<title>-<number>.zip` and `Grades-<course>-<title>-<number>`.
    theirs = re.fullmatch(r"[^-]+-([^-]+)-.+-(\d+)", file_title(worksheet))
    found = (re.fullmatch(r"([^-]+)-.+-(\d+)", file_title(name)) for name in wrappers)
    numbers = [each[2] for each in found if each and theirs and each[1] == theirs[1]]
    return (numbers[-1], theirs[2]) if theirs and numbers and theirs[2] not in numbers else None
