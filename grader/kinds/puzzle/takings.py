"""The ways to take a part's answer from the runs of one shape: returned, or printed."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from grader.key.model import Case
from grader.kinds.puzzle.columns import Column, Sample, Standing, Table
from grader.kinds.puzzle.fit import NOTHING, Fit, fit_of
from grader.kinds.puzzle.printed import Scanner, Selector, Style
from grader.kinds.puzzle.reading import Guess, entries
from grader.kinds.puzzle.selection import Pick, free_for, is_written_in, select
from grader.kinds.puzzle.trials import Evidence, has_failed, ignore_input
from grader.kinds.trial import NO_ANSWER, Trial

_MOST_ENTRIES = 6


class Trust(IntEnum):
    """What speaks for a reading, apart from its answers."""

    NONE = auto()
    LIKELY = auto()
    """It must pass some cases to count."""
    SURE = auto()
    """A person would read the program so, even if it were never right."""


class Candidate(NamedTuple):
    reading: Guess
    answers: tuple[Any, ...]
    fit: Fit
    trust: Trust
    rivals: tuple[Guess, ...] = ()
    """Readings that the student may have meant just as well."""
    outsiders: tuple[Guess, ...] = ()
    """Readings that count only if they pass cases that this one fails."""
    is_leftover: bool = False
    doubles: tuple[Guess, ...] = ()
    """Readings that agree with this one on all the evidence."""


class Silence(NamedTuple):
    """A program that answers other parts prints nothing for this one."""

    outsiders: tuple[Guess, ...]


class Takings:
    def __init__(self, reading: Guess, trials: Sequence[Trial], evidence: Evidence) -> None:
        self._reading, self._trials, self._evidence = reading, trials, evidence

    def returned(self, index: int) -> Iterator[Candidate]:
        """Yields what a function returns, and each entry of that."""
        whole = self.candidate(index, self._reading, Trust.LIKELY)
        examples = self._evidence.examples[index]
        several = [entries(each) for each in whole.answers if type(each) in (list, tuple, dict)]
        count = min(map(len, several), default=0)
        if count and type(examples[0].expected) not in (list, tuple, dict):
            for place in range(count) if count <= _MOST_ENTRIES else ():
                is_in_turn = place == index and count == len(self._evidence.examples)
                trust = Trust.LIKELY if is_in_turn else Trust.NONE
                yield self.candidate(index, self._reading._replace(element=place), trust)
            whole = whole._replace(trust=Trust.NONE)
        yield whole

    def printed(self, index: int, own: Sequence[int]) -> Candidate | Silence | None:
        """Returns the printed value that answers a part. `own` are those that the code is for."""
        style, samples = self._samples(index)
        columns = Table(samples, style).columns()
        reads_itself = self._reading.shape and self._reading.shape.reads_itself
        if not _responds(columns) or (reads_itself and ignore_input(self._trials)):
            return None
        picks = select(columns, sorted({part for each in samples for part in each.expected}), own)
        has_ended = any(sample.ended for sample in samples)
        worked_on = [other for other, pick in picks.items() if pick.column or not has_ended]
        known = frozenset(item[2:] for sample in samples for item in sample.items)
        reading = self._among(index, worked_on)._replace(known=known)
        pick = picks.get(index, Pick(None))
        free = (c for c in free_for(columns, index) if not (c.is_constant or c.is_incidental))
        others = tuple(reading._replace(selector=c.selector) for c in free if c is not pick.column)
        # Fresh inputs have already shown that the other values are no answers.
        outsiders = () if self._evidence.fresh[index] else others
        if pick.column:
            return self._picked(index, reading, pick, outsiders)
        if not any(each.column and each.is_sure for each in picks.values()):
            return None
        if has_ended:
            return Silence(outsiders)
        unseen = reading._replace(selector=Selector(style, position=-1), unseen=True)
        return self.candidate(index, unseen, Trust.SURE)._replace(fit=NOTHING)

    def candidate(self, index: int, reading: Guess, trust: Trust) -> Candidate:
        cases = {case.text: case for case in self._evidence.cases(index)}
        own = [t._replace(case=cases[t.case.text]) for t in self._trials if t.case.text in cases]
        answers = tuple(map(reading.answer, own))
        # What was not run for lack of time counts as not answered.
        padded = (*answers, *[NO_ANSWER] * (len(cases) - len(own)))
        ran = [each.case.text for each in own]
        ordered = [*(each.case for each in own), *(c for t, c in cases.items() if t not in ran)]
        accepts = self._trials[0]._replace(case=ordered[0]).accepts
        fit = fit_of([case.expected for case in ordered], padded, accepts)
        return Candidate(reading, answers, fit, trust)

    def _picked(
        self, index: int, reading: Guess, pick: Pick, outsiders: tuple[Guess, ...]
    ) -> Candidate:
        assert pick.column
        trust = Trust.SURE if pick.is_sure else Trust.LIKELY
        trust = Trust.NONE if is_written_in(pick.column) else trust
        found = self.candidate(index, reading._replace(selector=pick.column.selector), trust)
        twins = [reading._replace(selector=pick.column.from_end)] if pick.column.from_end else []
        return found._replace(
            is_leftover=pick.is_leftover and self._reading.is_shared,
            rivals=tuple(reading._replace(selector=each.selector) for each in pick.rivals),
            doubles=tuple(reading._replace(selector=each.selector) for each in pick.doubles),
            outsiders=(*twins, *(() if found.fit.is_confirmed else outsiders)),
        )

    def _among(self, index: int, worked_on: list[int]) -> Guess:
        """Returns the reading for a run in which the program works on other parts as well."""
        if not self._reading.is_shared:
            return self._reading
        parts, later = self._trials[0].solution.task.parts, [e for e in worked_on if e > index]
        return self._reading._replace(
            others=tuple(c for other in worked_on if other != index for c in parts[other].counted),
            later=frozenset(later),
            later_size=max((len(c.text) for each in later for c in parts[each].counted), default=0),
        )

    def _samples(self, index: int) -> tuple[Style, list[Sample]]:
        evidence, trials = self._evidence, self._trials
        words = any(type(case.expected) not in (int, float) for case in evidence.examples[index])
        whole = all(type(case.expected) is int for case in evidence.examples[index])
        has_zeros = any(re.search(r"\d\.000\b(?!\.\d)", each.outcome.lines) for each in trials[:1])
        style = Style(words, echo=all(map(_echoes, trials)), has_groups=whole and not has_zeros)
        cases: list[tuple[int, Case]] = [
            (i, c) for i in evidence.examples for c in evidence.cases(i)
        ]
        return style, [
            Sample(
                text=each.case.text,
                items=Scanner(style, each.case.text).items(each.outcome.lines),
                ended=not has_failed(each) and each.run == self._reading.run(each.case),
                expected={i: case.expected for i, case in cases if case.text == each.case.text},
            )
            for each in trials
        ]


def _echoes(trial: Trial) -> bool:
    # An answer can equal a short input, so only what is followed by more is an echo.
    return bool(
        re.search(rf"(?m)^{re.escape(trial.case.text.strip())}\s*\n.", trial.outcome.printed)
    )


def _responds(columns: list[Column]) -> bool:
    """Returns whether something that is printed depends on the input, or is right."""
    telling = (c for c in columns if not c.is_incidental or c.standing is not Standing.ONCE)
    return any(c.owners or not c.is_constant for c in telling)
