"""Pairs Canvas's download with its gradebook by the students' ids. A team has only one of them."""

import re
from collections.abc import Iterator
from pathlib import Path

from grader.intake.names import name_words
from grader.intake.submission import Submission
from grader.platforms.pairing import Pairing
from grader.results.gradebook import Seat
from grader.wording import Message, message


class CanvasPairing(Pairing):
    def _seats_of(self, submission: Submission) -> list[Seat]:
        return [seat] if (seat := self._seats.get(submission.number)) else []

    def _may_hide_others(self, submission: Submission, seats: list[Seat]) -> bool:
        return bool(seats) and not _is_only(submission, seats[0])

    def _notices(self, submission: Submission, seat: Seat) -> Iterator[Message]:
        if not _is_only(submission, seat):
            yield message("perhaps_team", name=seat.name, label=submission.label)

    def _why_foreign(self, source: Path) -> Message | None:
        if all(each.id.startswith("anon_") for each, _ in self._found):
            raise self._book.table.fault(None, "canvas_anonymous", file=source.name)
        return super()._why_foreign(source)


def _is_only(submission: Submission, seat: Seat) -> bool:
    """Returns whether the run-together name is only this student's, unlike `altundberg`."""
    words = [word for word in re.split(r"[\W\d_]+", seat.name.casefold()) if word]
    spellings = {
        *name_words(seat.name),
        *(each for word in words for each in name_words(re.sub("[^a-z]", "", word))),
    }
    rest = "".join(name_words(re.sub(r"[\d_]", "", submission.label)))
    for word in sorted(spellings, key=lambda word: (-len(word), word)):
        rest = rest.replace(word, " ")
    return not rest.strip()
