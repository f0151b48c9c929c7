"""Holds a chosen reading against the others that survive, by the points that each would give."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import chain
from typing import NamedTuple

from grader.key.model import Case, Part
from grader.kinds.protocol import Grading, Reading, Unread, Verdicts
from grader.kinds.puzzle.choice import Choice
from grader.kinds.puzzle.fit import distinct
from grader.kinds.puzzle.reading import Guess
from grader.kinds.puzzle.trials import tried, were_stopped
from grader.kinds.trial import EXHAUSTED, PASSED, Solution
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict
from grader.wording import Message, message

_UNFINISHED = (*EXHAUSTED, Verdict.SKIPPED)
_MOST_OUTSIDERS = 8


class Ruling(NamedTuple):
    reading: Guess | Unread
    is_final: bool
    """Whether no other reading that survives gives other points."""


class Dispute:
    def __init__(self, solution: Solution, part: Part, grading: Grading) -> None:
        self._solution, self._part, self._grading = solution, part, grading

    def is_full(self, reading: Reading | Unread) -> bool:
        verdicts = self._grading(self._part, reading)
        return all(verdicts[case] is Verdict.PASSED for case in self._part.counted)

    def ruling(self, choice: Choice) -> Ruling:
        verdicts = self._grading(self._part, choice.reading)
        passed = [case for case, verdict in verdicts.items() if verdict is Verdict.PASSED]
        if choice.otherwise and distinct([case.expected for case in passed]) < 2:
            return self.ruling(choice.otherwise)
        gaining = (
            e for e in choice.outsiders[:_MOST_OUTSIDERS] if self._gains(e, choice, verdicts)
        )
        for other in chain(choice.rivals, gaining):
            theirs = self._grading(self._part, other)
            if other not in choice.rivals and self._is_never_wrong(theirs, verdicts):
                return Ruling(other, is_final=True)
            is_better = self._points(theirs) > self._points(verdicts)
            if is_better or (
                other in choice.rivals and self._points(theirs) < self._points(verdicts)
            ):
                return Ruling(self._review((choice.reading, verdicts), (other, theirs)), False)
        # Nothing but hidden answers speaks for a double, so it never settles a mark.
        for other in (e for e in choice.doubles[:_MOST_OUTSIDERS] if self._wins(e, verdicts)):
            if self._points(theirs := self._grading(self._part, other)) > self._points(verdicts):
                return Ruling(self._review((choice.reading, verdicts), (other, theirs)), False)
        return Ruling(choice.reading, is_final=True)

    def _gains(self, other: Guess, choice: Choice, verdicts: Verdicts) -> bool:
        """Returns whether a reading passes cases that the chosen one fails, and not by chance."""
        chosen = choice.reading
        is_twin = isinstance(chosen, Guess) and _differ_only_by_luck(chosen, other)
        return self._wins(other, verdicts) >= (1 if is_twin else 2)

    def _wins(self, other: Guess, verdicts: Verdicts) -> int:
        """Returns how many different answers a reading gets right where the chosen one fails."""
        trials = tried(self._solution, other, list(self._worth_another_try(other, verdicts)))
        won = [
            t.case.expected
            for t in trials
            if not were_stopped([t]) and other.judge(t).finding == PASSED
        ]
        return distinct(won)

    def _worth_another_try(self, other: Guess, verdicts: Verdicts) -> Iterator[Case]:
        """Yields the failed cases, short ones first. Those that are just too large stay failed."""
        sizes = [len(case.text) for case, each in verdicts.items() if each is Verdict.PASSED]
        for case in sorted(self._part.counted, key=lambda case: len(case.text)):
            is_too_large = verdicts[case] in _UNFINISHED and len(case.text) >= max(sizes, default=0)
            if verdicts[case] is not Verdict.PASSED and not is_too_large:
                yield case

    def _is_never_wrong(self, theirs: Verdicts, ours: Verdicts) -> bool:
        """Returns whether a reading is right wherever either finishes, which no guess can be."""
        return all(
            theirs[case] is Verdict.PASSED
            or (theirs[case] in _UNFINISHED and ours[case] in _UNFINISHED)
            for case in self._part.counted
        )

    def _points(self, verdicts: Verdicts) -> Fraction:
        shares = (
            group.points / len(group.cases)
            for group in self._part.groups
            for case in group.cases
            if verdicts[case] is Verdict.PASSED
        )
        return sum(shares, Fraction())

    def _review(self, *both: tuple[Guess | Unread, Verdicts]) -> Unread:
        first, second = (
            message("reading_gives", points=self._points(verdicts), how=_in_words(reading))
            for reading, verdicts in both
        )
        fields = {"file": self._solution.program.entry, "first": first, "second": second}
        reason = because(Cause.UNCLEAR_READING, "readings_differ", **fields)
        return Unread(Finding(Verdict.NOT_GRADED, reason))


def _differ_only_by_luck(chosen: Guess, other: Guess) -> bool:
    """Returns whether two readings are one, but for a line break or the end they count from."""
    if chosen.selector and other.selector and chosen.shape == other.shape:
        return chosen.selector[:-1] == other.selector[:-1]
    return chosen.selector == other.selector and bool(other.shape and other.shape.heeds_newline)


def _in_words(reading: Guess | Unread) -> Message:
    if isinstance(reading, Unread):
        return message("read_as_absent")
    sentences = reading.describe() or (message("read_as_stated"),)
    return reduce(lambda first, second: message("in_turn", first=first, second=second), sentences)
