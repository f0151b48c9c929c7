"""Pairs Moodle's download with its worksheet: teams by their name, students by their number."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.intake.names import name_words
from grader.intake.roster import Roster
from grader.intake.submission import Submission
from grader.platforms.moodle.download import is_blind
from grader.platforms.moodle.teams import Teams
from grader.platforms.pairing import Pairing
from grader.platforms.titles import file_title
from grader.results.gradebook import Gradebook, Seat
from grader.text import name_key
from grader.wording import Message, message

_MOST_TEAMS_NAMED = 5


class MoodlePairing(Pairing):
    def __init__(self, roster: Roster, book: Gradebook, source: Path) -> None:
        self._teams = Teams({seat.number: seat for seat in book.seats}.values())
        self._named = Counter(name_key(seat.name) for seat in book.seats)
        self._by_name = {name_key(seat.name): seat for seat in book.seats}
        labels = Counter(each.label for each in roster.submissions)
        self._fitting = {label: self._teams_for(label, count) for label, count in labels.items()}
        """The teams whose work may lie under each of the download's names."""
        super().__init__(roster, book, source)

    @property
    def is_proven(self) -> bool:
        # A participant has another number in each assignment. A team keeps its own.
        return any(
            each.number == seat.number and not self._is_team(each, seat)
            for each, seats in self._found
            for seat in seats
        )

    def _teams_for(self, label: str, folders: int) -> list[str]:
        teams = self._teams.named(label)
        if len(teams) > 1 and folders == 1 and len(working := self._teams.with_work(teams)) == 1:
            return working
        return teams

    def _seats_of(self, submission: Submission) -> list[Seat]:
        # A team's number is no participant's, though it may equal one. So names come first.
        if teams := self._fitting[submission.label]:
            return self._teams.members[teams[0]] if len(teams) == 1 else []
        key = name_key(submission.label)
        if seat := self._seats.get(submission.number):
            is_other = key in self._named and key != name_key(seat.name)
            return [] if is_other or (seat.team and not _may_be(submission, seat)) else [seat]
        return [self._by_name[key]] if not submission.number and self._named[key] == 1 else []

    def _is_team(self, submission: Submission, seat: Seat) -> bool:
        return self._fitting[submission.label] == [seat.team]

    def _is_ambiguous(self, submission: Submission) -> bool:
        return len(self._fitting[submission.label]) > 1

    def _unseated(self, submission: Submission) -> Submission:
        if not self._is_ambiguous(submission):
            return super()._unseated(submission)
        # Overrides must be able to tell this folder from the teams, and from a participant.
        folder = f"{submission.label}_{submission.number or 0}"
        teams = self._fitting[submission.label][:_MOST_TEAMS_NAMED]
        listed = "; ".join(f"`{team}`" for team in teams)
        self.notices.append(message("moodle_team_ambiguous", folder=folder, teams=listed))
        return replace(submission, id=folder, name=folder, is_listed=False)

    def _may_hide_others(self, submission: Submission, seats: list[Seat]) -> bool:
        return False

    def _notices(self, submission: Submission, seat: Seat) -> Iterator[Message]:
        yield from super()._notices(submission, seat)
        if not self._is_team(submission, seat) and not _may_be(submission, seat):
            yield message("named_otherwise", name=seat.name, label=submission.label)

    def _why_foreign(self, source: Path) -> Message | None:
        pairs = [(each, seat) for each, seats in self._found for seat in seats]
        lost = [each for each, seats in self._found if not seats]
        renumbered = [each for each in lost if name_key(each.label) in self._named]
        if renumbered and len(renumbered) >= len(pairs):
            return message("moodle_renumbered", name=renumbered[0].name)
        if not self.is_proven:
            if numbers := _assignment_numbers(self._wrappers, Path(self._book.table.path).name):
                return message("moodle_other_ending", one=numbers[0], other=numbers[1])
            if sign := self.other_hand_ins():
                return sign
        by_number = [(each, seat) for each, seat in pairs if not seat.team]
        is_telling = len(by_number) > 1 or (by_number and lost)
        is_renamed = is_telling and not any(_may_be(*pair) for pair in by_number)
        cause = message("moodle_renamed") if is_renamed else None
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
