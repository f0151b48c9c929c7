"""Which lines a program shows whatever is typed, as several of its runs tell."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from grader.kinds.program.screen import Screen, asks, numbers_in
from grader.kinds.program.script import Script


class Tally:
    """How often, where and with which numbers one run showed each form of line before a read."""

    def __init__(self, screen: Screen, script: Script) -> None:
        self.script = script
        self.questions: Counter[str] = Counter()
        self.places: dict[str, list[int]] = defaultdict(list)
        self.numbers: dict[str, list[list[float]]] = defaultdict(list)
        turns = [turn for turn in screen.turns if turn.last >= 0]
        self.turns = len(turns)
        for place, turn in enumerate(turns):
            if turn.is_open or asks(turn.lines[turn.last]):
                self.questions.update(script.typed.forms(turn.lines[turn.last]))
            for line in filter(None, turn.lines):
                for form in script.typed.forms(line):
                    self.places[form].append(place)
                    self.numbers[form].append(numbers_in(line))

    def count(self, form: str) -> int:
        return len(self.places.get(form, ()))


class Habits:
    """One run of a program, seen beside its runs on other inputs."""

    def __init__(self, own: Tally, others: Sequence[Tally]) -> None:
        self.own, self.others = own, others
        self._all = (own, *others)
        self._known: dict[tuple[str, str], bool] = {}

    def is_regular(self, form: str) -> bool:
        """Returns whether the lines of a form come at a fixed place, or in step with some reads."""
        if ("regular", form) not in self._known:
            self._known["regular", form] = self._is_regular(form)
        return self._known["regular", form]

    def shows_results(self, form: str) -> bool:
        """Returns whether they hold a number that is neither typed, fixed, nor a counter."""
        if ("results", form) not in self._known:
            columns = enumerate(zip(*self.own.numbers[form], strict=False))
            self._known["results", form] = any(self._is_result(form, *each) for each in columns)
        return self._known["results", form]

    def _is_regular(self, form: str) -> bool:
        steps = _steps(tally.count(form) for tally in self._all)
        if any(steps):
            return steps in self._beats
        firsts = {tally.places[form][0] for tally in self._all}
        lasts = {tally.turns - tally.places[form][-1] for tally in self._all}
        return 1 in (len(firsts), len(lasts))

    @cached_property
    def _beats(self) -> set[tuple[int, ...]]:
        """How the runs differ in their number of reads: of all, and of those with one prompt."""
        beats = {_steps(tally.script.typed.lines for tally in self._all)}
        theirs = [tally.questions for tally in self._all]
        ours = [tally.script.prompt_counts for tally in self._all]
        for counters in (theirs, ours):
            beats |= {_steps(each[form] for each in counters) for form in set().union(*counters)}
        return beats

    @cached_property
    def _given(self) -> set[float]:
        script = self.own.script
        return script.typed.numbers | set(numbers_in("\n".join(script.prompts)))

    def _is_result(self, form: str, column: int, numbers: Sequence[float]) -> bool:
        steps = {later - earlier for earlier, later in pairwise(numbers)}
        if self._given.issuperset(numbers) or steps in ({1}, {-1}):
            return False
        if not self.others:
            return len(set(numbers)) > 1
        return any(
            [number] != theirs[column : column + 1]
            for other in self.others
            for number, theirs in zip(numbers, other.numbers.get(form, ()), strict=False)
            if number not in self._given
        )


def _steps(counts: Iterable[int]) -> tuple[int, ...]:
    first, *others = counts
    return tuple(count - first for count in others)
