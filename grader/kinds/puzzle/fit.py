"""How well the values that a reading takes fit a part's answers."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.kinds.trial import NO_ANSWER

NO_CHANCE = 3
"""So many different right answers do not come by chance."""
_NEAR = 0.1


class Fit(NamedTuple):
    tried: int
    passed: int
    is_confirmed: bool
    """Whether it is right too often for chance, so that these values are meant as the answers."""
    answered: int
    varies: bool
    """Whether it depends on the input at all."""
    is_near: bool
    """Whether it follows the answers closely, as one that is off by one does."""
    distance: float
    """By what factor it is off, as a logarithm."""

    @property
    def is_flawless(self) -> bool:
        return self.is_confirmed and self.passed == self.tried

    @property
    def share(self) -> float:
        return self.passed / (self.tried or 1)


NOTHING = Fit(0, 0, is_confirmed=False, answered=0, varies=False, is_near=False, distance=math.inf)


def fit_of(expected: Sequence[Any], got: Sequence[Any], accepts: Callable[[Any, Any], bool]) -> Fit:
    """Returns the fit of one value for each input. NO_ANSWER and None stand for no value."""
    pairs = [
        p for p in zip(expected, got, strict=True) if p[1] is not NO_ANSWER and p[1] is not None
    ]
    right = [wanted for wanted, value in pairs if accepts(wanted, value)]
    needed = max(1, min(NO_CHANCE, distinct(expected)))
    numbers = [pair for pair in pairs if all(type(each) in (int, float) for each in pair)]
    varies = distinct([value for _, value in pairs]) > 1
    gaps = [abs(math.log(1 + abs(a)) - math.log(1 + abs(b))) for a, b in numbers]
    return Fit(
        tried=len(expected),
        passed=len(right),
        is_confirmed=distinct(right) >= needed and 4 * len(right) >= len(expected),
        answered=len(pairs),
        varies=varies,
        is_near=varies and _follows(numbers, gaps),
        distance=sum(gaps) / len(gaps) if gaps else math.inf,
    )


def distinct(values: Sequence[Any]) -> int:
    return len(set(map(repr, values)))


def _follows(numbers: list[tuple[Any, Any]], gaps: list[float]) -> bool:
    offsets = [got - wanted for wanted, got in numbers if type(got) is type(wanted) is int]
    alike = max(map(offsets.count, offsets), default=0)
    close = sum(gap <= _NEAR for gap in gaps)
    return len(numbers) > 1 and 4 * max(alike, close) >= 3 * len(numbers)
