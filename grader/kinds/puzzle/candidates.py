"""Looks for ways to read a program, until each part has one that passes all examples."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.key.model import Part
from grader.kinds.puzzle import shapes
from grader.kinds.puzzle.printed import Scanner, Selector, Style
from grader.kinds.puzzle.reading import Guess, Shape
from grader.kinds.puzzle.selection import Gap, Sample, Selection
from grader.kinds.puzzle.trials import (
    Trials,
    are_unwritten,
    has_failed,
    ignore_input,
    passed,
    were_stopped,
)
from grader.kinds.trial import NO_ANSWER, Solution, Trial


class Candidate(NamedTuple):
    reading: Guess
    answers: list[Any]
    passed: int

    @property
    def answered(self) -> int:
        return sum(each is not NO_ANSWER and each is not None for each in self.answers)

    @property
    def is_perfect(self) -> bool:
        return self.passed == len(self.answers)

    @property
    def is_whole(self) -> bool:
        return bool(self.reading.shape and self.reading.shape.is_whole)


class Candidates(Trials):
    def __init__(self, solution: Solution, puzzles: Sequence[Part]) -> None:
        super().__init__(solution, puzzles)
        self.found: dict[int, list[Candidate]] = {index: [] for index in self.examples}
        self.gaps: dict[int, Gap] = {}
        self.misfits: set[int] = set()
        self.first_whole: list[Trial] = []

    def collect(self, own: list[int]) -> None:
        """Finds candidates for the parts that the program is meant to answer, by index."""
        for step in (self._plain, self._named, self._whole, self._shared):
            if waiting := [i for i in own if not any(c.is_perfect for c in self.found[i])]:
                step(waiting, own)

    def _plain(self, waiting: list[int], own: list[int]) -> None:
        for index in waiting:
            if self.mentions([self.task.parts[index].function]):
                tries = self.run(Guess(), self.examples[index])
                if not any(
                    each.reply and (each.reply.absent or each.reply.misfit) for each in tries
                ):
                    self._add(index, Guess(), tries)

    def _named(self, waiting: list[int], own: list[int]) -> None:
        for index in waiting:
            names = shapes.names_of(self.task, index)
            stuck = self.found[index] and were_stopped(self.run(Guess(), self.examples[index]))
            if stuck and not shapes.own_data(self.program, self.task):
                continue  # Another form of the input would cost the time limit again.
            if self.mentions(names):
                self._functions(index, names, [index])

    def _shared(self, waiting: list[int], own: list[int]) -> None:
        """Tries one function for all parts, or for the one part of this file."""
        names: tuple[str, ...] = shapes.SHARED_NAMES
        if not self.solution.language.runs_top_level:
            names = tuple(name for name in names if name != "main")  # That is the whole program.
        for index in waiting:
            if not self.found[index] and self.mentions(names):
                self._functions(index, (names[0], *names), own)

    def _functions(self, index: int, names: tuple[str, ...], answers_for: list[int]) -> None:
        examples = self.examples[index]
        planned = list(shapes.function_shapes(names, self.task, self.program, examples))
        takes_input = True
        for shape in planned:
            if shape.form != "text" and not takes_input:
                continue
            reading = Guess(shape, others=self.cases_of(range(index)) if shape.earlier else ())
            tries = self.run(reading, examples)
            replies = [each.reply for each in tries if each.reply]
            if any(reply.absent for reply in replies):
                return
            called = next((reply.called for reply in replies if reply.called), None)
            takes_input = called[1] > 0 if called else any(reply.misfit for reply in replies)
            if called and not takes_input and not shape.earlier and index and len(answers_for) == 1:
                earlier = tuple(shapes.names_of(self.task, each) for each in range(index))
                planned += [shape._replace(earlier=earlier)] * self.mentions(earlier[0])
            if any(reply.misfit for reply in replies):
                self.misfits.add(index)
            elif shape.form == "path" and not any(reply.read for reply in replies):
                pass  # It took the file's name for the input.
            elif called or were_stopped(tries):
                for each in self._takings(
                    index, reading._replace(called=called), tries, answers_for
                ):
                    if self._add(index, each, tries).is_perfect:
                        return
            if were_stopped(tries) or are_unwritten(tries):
                return

    def _takings(
        self, index: int, reading: Guess, tries: list[Trial], answers_for: list[int]
    ) -> Iterator[Guess]:
        """Yields the ways to take a function's answer: returned, one of several, or printed."""
        values = [reading.answer(each) for each in tries]
        returned = [value for value in values if value is not NO_ANSWER and value is not None]
        several = type(self.examples[index][0].expected) not in (list, tuple) and any(
            type(value) in (list, tuple) and len(value) == len(self.task.parts)
            for value in returned
        )
        if reading.called and not reading.called[1] and ignore_input(tries, any(returned)):
            self.gaps[index] = Gap.UNCLEAR
        elif several:
            yield reading._replace(element=index)
        elif returned:
            if answers_for == [index] or passed(values, tries):
                yield reading
            else:
                self.gaps.setdefault(index, Gap.UNCLEAR)
        else:
            selection, styled = self._selection(tries, [index])
            chosen = selection.choose(list(self.examples), answers_for)[index]
            if isinstance(chosen, Selector):
                yield reading._replace(selector=chosen, known=_surroundings(styled))
            if answers_for == [index]:
                yield reading

    def _whole(self, waiting: list[int], own: list[int]) -> None:
        examples = list({c.text: c for each in self.examples.values() for c in each}.values())
        source = self.solution.source
        for shape in shapes.whole_shapes(self.task, self.program, source):
            tries = []
            for case in examples:
                part = next(index for index, cases in self.examples.items() if case in cases)
                others = self.cases_of([index for index in self.examples if index != part])
                tries += self.run(Guess(shape, others=others), [case])
            self.first_whole = self.first_whole or tries
            if any(each.reply and each.reply.absent for each in tries):
                return
            if not ignore_input(tries, shape.form != "text"):
                self._read_whole(shape, tries, waiting, own)
            settled = all(any(each.is_perfect for each in self.found[i]) for i in waiting)
            if settled or were_stopped(tries):
                return

    def _read_whole(
        self, shape: Shape, tries: list[Trial], waiting: list[int], own: list[int]
    ) -> None:
        selection, samples = self._selection(tries, waiting)
        chosen = selection.choose(list(self.examples), own)
        selectors = [each for each in chosen.values() if isinstance(each, Selector)]
        if not any(not selection.is_constant(each) for each in selectors):
            expected = [set(map(repr, (c.expected for c in self.examples[i]))) for i in waiting]
            if not selectors or all(len(answers) > 1 for answers in expected):
                return  # It prints nothing to go by, or the same whatever the input.
        worked_on = [index for index, each in chosen.items() if each is not Gap.ABSENT]
        for index in waiting:
            later = [other for other in worked_on if other > index]
            reading = Guess(
                shape,
                known=_surroundings(samples),
                others=self.cases_of([other for other in worked_on if other != index]),
                later=frozenset(later),
                later_size=max((len(case.text) for case in self.cases_of(later)), default=0),
            )
            own_tries = [
                t._replace(case=c)
                for c in self.examples[index]
                for t in tries
                if t.case.text == c.text
            ]
            if isinstance(selector := chosen[index], Selector):
                self._add(index, reading._replace(selector=selector), own_tries)
            elif selector is Gap.UNSEEN:
                last = Selector(selectors[0].style, position=-1)
                unseen = reading._replace(selector=last, unseen=True)
                self.found[index].append(Candidate(unseen, [NO_ANSWER] * len(own_tries), 0))
            else:
                self.gaps.setdefault(index, selector)

    def _selection(self, tries: list[Trial], waiting: list[int]) -> tuple[Selection, list[Sample]]:
        words = any(type(case.expected) not in (int, float) for case in self.examples[waiting[0]])
        # An answer can equal a short input, so only what is followed by more is an echo.
        echo = all(
            re.search(rf"(?m)^{re.escape(each.case.text.strip())}\s*\n.", each.outcome.printed)
            for each in tries
        )
        style = Style(words, echo)
        examples = [(index, case) for index, cases in self.examples.items() for case in cases]
        samples = [
            Sample(
                each.case.text,
                Scanner(style, each.case.text).items(each.outcome.lines),
                not has_failed(each),
                {i: c.expected for i, c in examples if c.text == each.case.text},
            )
            for each in tries
        ]
        return Selection(samples, style, self.solution.source), samples

    def _add(self, index: int, reading: Guess, tries: list[Trial]) -> Candidate:
        answers = [reading.answer(each) for each in tries]
        self.found[index].append(Candidate(reading, answers, passed(answers, tries)))
        return self.found[index][-1]


def _surroundings(samples: list[Sample]) -> frozenset[tuple[str, str]]:
    return frozenset((item.before, item.after) for sample in samples for item in sample.items)
