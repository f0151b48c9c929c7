"""Finds a fresh input on which a student's code fails as it did in grading, and shrinks it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.feedback.attempts import RIGHT, Attempt, Solver
from grader.feedback.probes import Probes
from grader.feedback.rounds import SMALL_ROUNDS
from grader.feedback.sizes import SMALL
from grader.key.model import Input
from grader.kinds.trial import EXHAUSTED
from grader.reasons import Cause
from grader.results.model import Place, Verdict

_MOST_STARTS = 4
_MOST_STUCK, _MOST_STUCK_IF_WANTED = 4, 10
# Effort is counted in the bulk of what was run, and not in time, so that results repeat.
_EFFORT_OF_A_RUN, _EFFORT_TO_SHRINK = 30, 60_000
MOST_SECONDS = 10.0


class Way(NamedTuple):
    """How a case failed."""

    verdict: Verdict
    cause: Cause | None = None
    place: Place | None = None
    error: str | None = None

    @classmethod
    def of(cls, attempt: Attempt) -> "Way":
        finding = attempt.finding
        if finding.verdict in EXHAUSTED:
            return cls(Verdict.TIMEOUT)
        error = attempt.answer if finding.verdict is Verdict.ERROR else None
        return cls(finding.verdict, finding.cause, finding.place, error)


STUCK = Way(Verdict.TIMEOUT)


@dataclass
class Search:
    student: Solver
    probes: Probes
    ways: set[Way] | None
    """None accepts any wrong answer or error."""
    takes_guesses: bool = False
    """Whether inputs will do that only look like the task's own."""
    most_seconds: float = MOST_SECONDS
    tried: list[Attempt] = field(default_factory=list)
    _stuck: int = 0
    _effort: int = 0

    def run(self, rounds: range) -> Attempt | None:
        """Returns the lightest failure that it finds among the inputs that may be shown."""
        found: list[Attempt] = []
        for attempt in self._failures(rounds):
            found.append(self._shrunk(attempt))
            bulk = found[-1].weight.bulk
            if bulk <= SMALL or len(found) == _MOST_STARTS:
                break
            if bulk > 10 * SMALL:
                break  # Another start would cost much, and hardly end smaller.
        return min(found, key=lambda each: each.weight, default=None)

    @property
    def passed(self) -> list[Input]:
        return [each.case.given for each in self.tried if each.answer == RIGHT]

    def _failures(self, rounds: range) -> Iterator[Attempt]:
        for number in rounds:
            if self._gave_up:
                return
            inputs = [e for e in self.probes.round(number) if self._may_show(e)]
            attempts = self._attempts(inputs, None if number < SMALL_ROUNDS else 1)
            yield from filter(self._is_wanted, attempts)

    def _may_show(self, given: Input) -> bool:
        return self.takes_guesses or self.probes.may_show(given)

    def _is_wanted(self, attempt: Attempt) -> bool:
        return attempt.is_wrong if self.ways is None else Way.of(attempt) in self.ways

    def _shrunk(self, attempt: Attempt) -> Attempt:
        way, seen = Way.of(attempt), {attempt.case.given}
        # A runtime may be started anew after each error, so there it does not pay to look ahead.
        at_once = None if way.verdict is Verdict.WRONG_ANSWER else 1
        while self._effort < _EFFORT_TO_SHRINK:
            offered = self.probes.likely_smaller if self.takes_guesses else self.probes.smaller
            smaller = offered(attempt.case.given)
            fresh = [each for each in smaller if each not in seen]
            for other in self._attempts(fresh, at_once):
                seen.add(other.case.given)
                self._effort += _EFFORT_OF_A_RUN + other.weight.bulk
                if Way.of(other) == way:
                    attempt = other
                    break
                if self._effort >= _EFFORT_TO_SHRINK:
                    return attempt
            else:
                break
        return attempt

    def _attempts(self, inputs: Sequence[Input], at_once: int | None) -> Iterator[Attempt]:
        at_once = at_once or self.student.at_once
        if self._gave_up:
            return
        for attempt in self.student.attempts(self.probes.cases(inputs, at_once), at_once):
            self.tried.append(attempt)
            self._stuck += attempt.answer is None
            yield attempt
            if self._gave_up:
                return

    @property
    def _gave_up(self) -> bool:
        most = _MOST_STUCK_IF_WANTED if self.ways == {STUCK} else _MOST_STUCK
        return self._stuck >= most or self.student.seconds > self.most_seconds
