"""Joins a download and a gradebook into the class: who sits in which row, and who is missing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.gradebook.model import Gradebook, Seat
from grader.intake.names import name_words, named
from grader.intake.platforms import canvas, moodle
from grader.intake.roster import Roster, in_order
from grader.intake.submission import HandIn, Submission
from grader.text import name_key
from grader.wording import Message, message


class Enrolment:
    def __init__(self, roster: Roster, book: Gradebook, source: Path) -> None:
        self._book, self._platform = book, roster.platform
        self._strays = {word for path in roster.strays for word in name_words(path)}
        self._seats = {seat.number: seat for seat in book.seats}
        self._teams: dict[str, list[Seat]] = defaultdict(list)
        self._named: dict[str, list[Seat]] = defaultdict(list)
        for seat in self._seats.values():
            self._teams[name_key(seat.team)].append(seat)
            self._named[name_key(seat.name)].append(seat)
        if roster.platform not in (None, book.platform):
            raise book.table.fault(
                None, f"is from {book.platform}, and the download from {roster.platform}"
            )
        self._found = [(each, self._seats_of(each)) for each in roster.submissions]
        if all(each.id.startswith("anon_") and not seats for each, seats in self._found):
            raise book.table.fault(
                None, f"has no row for anyone in {source.name}, as that download is anonymous"
            )
        if cause := self._why_foreign(source):
            raise book.table.fault(
                None, f"belongs to another assignment than {source.name}: {cause}"
            )
        self.notices: list[Message] = []
        self.teams: list[Submission] = []
        """Teams with one feedback page for all members. They have no id."""
        self.submissions = in_order(self._members())

    def _seats_of(self, submission: Submission) -> list[Seat]:
        """A team's number is no participant's, though it may equal one. So names come first."""
        if self._platform is None:
            known = {number: (seat.name, *seat.aliases) for number, seat in self._seats.items()}
            found = named(submission.name, known)
            return [self._seats[found[0]]] if len(found) == 1 else []
        key = name_key(submission.label)
        if key and (team := self._teams.get(key)):
            exact = [seat for seat in team if seat.team.replace("_", " ") == submission.label]
            return exact or (team if len({seat.team for seat in team}) == 1 else [])
        if seat := self._seats.get(submission.number):
            is_other = seat not in self._named.get(key, [seat]) and self._platform == moodle.NAME
            return [] if is_other or (seat.team and not _may_be(submission, seat)) else [seat]
        if not submission.number and len(namesakes := self._named.get(key, [])) == 1:
            return namesakes
        return []

    def _why_foreign(self, source: Path) -> str | None:
        pairs = [(each, seat) for each, seats in self._found for seat in seats]
        lost = [each for each, seats in self._found if not seats]
        if self._platform == moodle.NAME:
            renumbered = [each for each in lost if name_key(each.label) in self._named]
            if renumbered and len(renumbered) >= len(pairs):
                return f"{renumbered[0].name} has another number here"
            if not any(each.number == seat.number for each, seat in pairs) and (
                numbers := _assignment_numbers(source, self._book.table.path)
            ):
                return "their names end in {} and {}".format(*numbers)
        expected = sum(seat.has_work is not False for seat in self._seats.values())
        if not pairs or (2 * len(pairs) < min(len(self._found), expected) and self._platform):
            return f"{len(lost)} of the {len(self._found)} submissions have no row here"
        by_number = [(each, seat) for each, seat in pairs if not seat.team]
        is_moodle = self._platform == moodle.NAME
        is_telling = len(by_number) > 1 or (by_number and lost)
        if is_moodle and is_telling and not any(_may_be(*pair) for pair in by_number):
            return "the same numbers have other names here"
        return None

    def _members(self) -> Iterator[Submission]:
        claims: dict[str, list[Submission]] = defaultdict(list)
        for each, seats in self._found:
            if any(self._is_team(each, seat) for seat in seats):
                self.teams.append(replace(each, id="", team=each.name, hand_in=_shared(seats)))
            for seat in seats:
                claims[seat.number].append(each)
        # A misspelt folder, or a team in Canvas, may hold the work of someone who seems absent.
        is_unsure = any(
            (not seats and self._platform is None)
            or (seats and self._platform == canvas.NAME and not _is_only(each, seats[0]))
            for each, seats in self._found
        )
        for number, seat in self._seats.items():
            if claims[number]:
                yield from (
                    self._seated(each, seat, len(claims[number])) for each in claims[number]
                )
            elif not seat.is_exempt:
                yield self._absent(seat, is_unsure)
        for each, seats in self._found:
            if not seats:
                self.notices.append(message("not_in_gradebook", name=each.name, id=each.id))
                yield replace(each, is_listed=False)

    def _absent(self, seat: Seat, is_unsure: bool) -> Submission:
        has_stray = not self._strays.isdisjoint(name_words(" ".join((seat.name, seat.number))))
        return Submission(
            seat.number,
            seat.name,
            tuple,
            seat.number,
            aliases=seat.aliases,
            team=seat.team,
            absent=True,
            may_have_work=is_unsure or has_stray,
            doubts=(message("not_in_download"),) if seat.has_work else (),
        )

    def _is_team(self, submission: Submission, seat: Seat) -> bool:
        return bool(seat.team) and name_key(seat.team) == name_key(submission.label)

    def _seated(self, submission: Submission, seat: Seat, rivals: int) -> Submission:
        is_team = self._is_team(submission, seat)
        if seat.is_draft:
            self.notices.append(message("draft_graded", name=seat.name))
        if seat.has_work is False:
            self.notices.append(message("gradebook_older", name=seat.name))
        names = {"name": seat.name, "label": submission.label}
        if self._platform == canvas.NAME and not _is_only(submission, seat):
            self.notices.append(message("perhaps_team", **names))
        elif self._platform == moodle.NAME and not is_team and not _may_be(submission, seat):
            self.notices.append(message("named_otherwise", **names))
        hand_in = HandIn(is_outdated=True) if seat.has_work is False else seat.hand_in
        return replace(
            submission,
            id=seat.number if self._platform else submission.id,
            name=seat.name,
            number=seat.number,
            label=submission.label if submission.number and not is_team else "",
            aliases=(*seat.aliases, *([] if is_team else [submission.name])),
            team=submission.name if is_team else seat.team,
            hand_in=hand_in if self._book.platform == moodle.NAME else submission.hand_in,
            doubts=(message("two_submissions"),) if rivals > 1 else (),
        )


def _shared(members: list[Seat]) -> HandIn:
    """One member's extension is nothing for the team's page."""
    if len({seat.hand_in.extension for seat in members}) == 1:
        return members[0].hand_in
    return members[0].hand_in._replace(extension=None, late=None)


def _is_only(submission: Submission, seat: Seat) -> bool:
    """Whether Canvas's run-together name holds nothing else: `altundberg` is a team of Ada Alt."""
    words = [word for word in re.split(r"[\W\d_]+", seat.name.casefold()) if word]
    spellings = {
        *name_words(seat.name),
        *(each for word in words for each in name_words(re.sub("[^a-z]", "", word))),
    }
    rest = "".join(name_words(re.sub(r"[\d_]", "", submission.label)))
    for word in sorted(spellings, key=lambda word: (-len(word), word)):
        rest = rest.replace(word, " ")
    return not rest.strip()


def _may_be(submission: Submission, seat: Seat) -> bool:
    """Whether the names have anything in common, or one of them is hidden."""
    spelt = (name_key(submission.label), "".join(name_words(submission.label)))
    words = (*name_words(seat.name), *map(name_key, seat.name.split()))
    hidden = any(moodle.is_blind(re.sub(r"\d+$", "", n)) for n in (submission.label, seat.name))
    return hidden or not spelt[0] or any(word in each for each in spelt for word in words if word)


def _assignment_numbers(download: Path, worksheet: Path) -> tuple[str, str] | None:
    """Moodle names them `<course>-<title>-<number>.zip` and `Grades-<course>-<title>-<number>`."""
    one = re.fullmatch(r"([^-]+)-.+-(\d+)(\.zip)?", download.name)
    other = re.fullmatch(r"\w+-([^-]+)-.+-(\d+)\.csv", worksheet.name)
    return (
        (one[2], other[2]) if one and other and one[1] == other[1] and one[2] != other[2] else None
    )
