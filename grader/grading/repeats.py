"""Has the reference answer a few cases again: do its answers repeat, and does chance decide?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from grader.execution.model import Run
from grader.key.model import Case
from grader.kinds import output

_QUICK_SECONDS = 0.05
_PLAIN_REPEATS = 3
# A coin that is tossed so often shows its other side in all but one of 4,096 courses.
_RANDOM_REPEATS = 12
_RANDOM_SECONDS = 2


class Unsteady(Exception):
    """Holds the index of a case, and two answers that the reference gave to it."""


@dataclass
class Repeats:
    cases: Sequence[Case]
    seen: Sequence[tuple[float, bool]]
    """For each case, the reference's CPU time and whether it drew random numbers."""
    again: Callable[[Case, Run], Case | None]
    """Returns a case as the reference answers another run of it, or None if it fails."""
    prints: bool
    """Whether what is printed counts."""

    def checked(self) -> list[Case]:
        """Returns the cases, marked where chance decides them. Raises Unsteady."""
        drawn = [index for index, (_, drew) in enumerate(self.seen) if drew]
        tossed = self._tossed(drawn)
        for number, index in enumerate((*self._quick(), *tossed), 1):
            case = self.cases[index]
            second = self.again(case, case.run._replace(repeat=number))
            if second and (answers := self._difference(case, second)):
                raise Unsteady(index, *answers)
        if not any(self._changes(self.cases[index], luck) for luck, index in enumerate(tossed, 1)):
            return list(self.cases)
        return [replace(case, by_chance=index in drawn) for index, case in enumerate(self.cases)]

    def _quick(self) -> list[int]:
        """Returns the last quick cases, as the first are edge cases; or else the quickest."""
        times = [cpu for cpu, _ in self.seen]
        quick = [index for index, cpu in enumerate(times) if cpu < _QUICK_SECONDS]
        return quick[-_PLAIN_REPEATS:] or sorted(range(len(times)), key=times.__getitem__)[:1]

    def _tossed(self, drawn: list[int]) -> list[int]:
        chosen, seconds = [], 0.0
        for index in islice(cycle(drawn[::-1]), _RANDOM_REPEATS):
            if seconds < _RANDOM_SECONDS:
                chosen.append(index)
                seconds += self.seen[index][0]
        return chosen

    def _changes(self, case: Case, luck: int) -> bool:
        other = self.again(case, case.run._replace(luck=luck))
        return other is None or self._difference(case, other) is not None

    def _difference(self, first: Case, second: Case) -> tuple[object, object] | None:
        """Returns two answers of which one would not pass for the other."""
        pairs = [
            (first.raised, second.raised),
            (first.messages, second.messages),
            (first.status, second.status),
            (first.expected, second.expected),
            (first.arguments, second.arguments),
            *((text, second.files.get(name)) for name, text in first.files.items()),
            *([(first.printed, second.printed)] if self.prints else []),
        ]
        for one, other in pairs:
            are_texts = type(one) is type(other) is str
            is_same = are_texts and output.same_text(str(one), str(other), first.comparison)
            if not (is_same or first.comparison.accepts(one, other)):
                return one, other
        return None
