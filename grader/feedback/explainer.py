"""Explains one part of a course to every student who loses points on it."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from grader.execution.model import Language
from grader.feedback import slowness
from grader.feedback.attempts import RIGHT, Attempt, Solver
from grader.feedback.diagnosis import Suspect, diagnose
from grader.feedback.mistakes import Mistake, mistakes_of, stages, suspects
from grader.feedback.presenting import LARGEST_SHOWN, present
from grader.feedback.probes import Probes
from grader.feedback.rounds import SMALL_ROUNDS
from grader.feedback.searching import SMALL, Search, Way
from grader.feedback.sizes import size_in_words, weight
from grader.judging.answers import GroupAnswers
from grader.judging.explanation import Explanation, Slowness
from grader.judging.given import Input
from grader.judging.judge import EXHAUSTED
from grader.judging.key import Part, Task
from grader.judging.reference import Fault
from grader.judging.runner import Runner
from grader.judging.solutions import marking_of, solutions
from grader.wording import Message, message

_LARGEST_DRAWN = 900
_MANY_TRIED = 30
_LEAST_PATIENCE = 0.25


class PartExplainer:
    def __init__(self, task: Task, part: Part, groups: Sequence[GroupAnswers], runner: Runner):
        self._task, self._runner, self._reference = task, runner, groups[0].reference
        self.probes = Probes(groups, task, part, runner)
        self._lock = threading.RLock()

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return mistakes_of(self._reference, self._task, self.probes, self._runner)

    @property
    def suspects(self) -> list[Suspect]:
        with self._lock:
            return suspects(self.mistakes)

    @property
    def hints_on_speed(self) -> tuple[str, ...]:
        with self._lock:
            return tuple(each.hint for each in self.mistakes if each.hint and each.is_slow)

    def explain(self, student: Solver, graded: list[Attempt]) -> Explanation:
        slow = [each for each in graded if each.verdict in EXHAUSTED]
        explanation = Explanation(slowness=self._slowness(student, graded, slow) if slow else None)
        student.patience = _patience(graded)
        if ways := {Way.of(each) for each in graded if each.is_wrong}:
            search = Search(student, self.probes, ways)
            found = search.run(self.probes.rounds)
            explanation = explanation._replace(known=self._known(search, found))
            if found and (suspect := self._diagnose(student, found, graded)):
                explanation = explanation._replace(mistake=suspect.name, hint=suspect.hint)
        elif slowness.gets_stuck(graded):
            search = Search(student, self.probes, {Way.of(slow[0])})
            found = search.run(self.probes.rounds[: SMALL_ROUNDS - 1])
        else:
            return explanation
        if not found or search.weight(found).bulk > LARGEST_SHOWN:
            return explanation
        found = self._undisputed(found, search)
        if not found:
            return explanation
        counterexample = present(found, student, self.picture(found.case.given))
        return explanation._replace(counterexample=counterexample)

    def picture(self, given: Input) -> str | None:
        with suppress(Fault):  # `verify` reports it.
            if "draw" in self.probes.authoring.offers and weight(given).bulk <= _LARGEST_DRAWN:
                return self.probes.authoring.draw(given)
        return None

    def _diagnose(self, student: Solver, found: Attempt, graded: list[Attempt]) -> Suspect | None:
        answered = [each.case for each in graded if each.answer]
        return diagnose(student.answers, self.suspects, stages([found.case], answered, self.probes))

    def _undisputed(self, found: Attempt, search: Search) -> Attempt | None:
        """Without `valid()`, an input that an accepted solution fails too is outside the task."""
        if self.probes.authoring.has_valid:
            return found
        others = (each for each in search.tried if Way.of(each) == Way.of(found))
        for attempt in sorted(others, key=lambda each: (each is not found, search.weight(each))):
            if attempt is not found and self.probes.is_hidden(attempt.case.given):
                continue
            if all(next(each.answers([attempt.case])) == RIGHT for each in self.accepted):
                return attempt
        return None

    @cached_property
    def accepted(self) -> list[Solver]:
        part = self.probes.part
        return [
            Solver(marking_of(program, self._task, self._runner, [part]), part)
            for _, program in solutions(self._reference, "accepted", self._task)
            if program.language is Language.PYTHON
        ]

    def _known(self, search: Search, found: Attempt | None) -> Message | None:
        if found and search.weight(found).bulk <= 3 * SMALL:
            return None
        wrong = [search.weight(each).bulk for each in search.tried if each.is_wrong]
        right = [each for each in search.passed if not wrong or weight(each).bulk < min(wrong)]
        if len(set(right)) < (1 if found else _MANY_TRIED):
            return None
        size = size_in_words(max(right, key=weight))
        if not found:
            return message("nothing_small_fails", count=len(set(right)), size=size)
        above = size_in_words(found.case.given)
        return message("right_up_to", size=size, above=above) if size != above else None

    def _slowness(self, student: Solver, graded: list[Attempt], slow: list[Attempt]) -> Slowness:
        lightest = min(slow, key=lambda each: weight(each.case.given))
        ladder = self._ladder(student, lightest.case.given)
        sizes = slowness.how_far(graded, ladder)
        return Slowness(sizes, slowness.where_time_goes(student, lightest), self.hints_on_speed)

    def _ladder(self, student: Solver, too_much: Input) -> Iterator[Attempt]:
        reached = None
        for number in self.probes.rounds:
            inputs = self.probes.round(number)
            lighter = [each for each in inputs if weight(each) < weight(too_much)]
            for given in (
                lighter[:: len(lighter) // 12 + 1] if number < SMALL_ROUNDS else []
            ) + lighter[-1:]:
                if reached is None or weight(given) > reached:
                    reached = weight(given)
                    yield from student.attempts(self.probes.cases([given]), 1)
            if number >= SMALL_ROUNDS and inputs and not lighter:
                return


def _patience(graded: list[Attempt]) -> float:
    """Far more than any graded case took. In coarse steps, as it is a part of the cache's key."""
    slowest = max((each.outcome.cpu for each in graded if each.answer), default=0)
    patience = _LEAST_PATIENCE
    while patience < 4 * slowest:
        patience *= 4
    return patience
