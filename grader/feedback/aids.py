"""Explains lost points without the reference, from answers that were worked out beforehand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from grader.feedback import slowness
from grader.feedback.adding import explained, has_lost, with_steps
from grader.feedback.attempts import RIGHT, Attempt, Solver
from grader.feedback.diagnosis import Suspect, diagnose
from grader.feedback.presenting import LARGEST_SHOWN, present
from grader.feedback.sizes import weight
from grader.judging.explanation import Explanation, Slowness
from grader.judging.judge import EXHAUSTED
from grader.judging.key import Case, Task
from grader.judging.marking import Marking
from grader.judging.results import PartResult, TaskResult


class KnownMistake(NamedTuple):
    """One form of a mistake."""

    name: str
    hint: str | None
    answers: dict[str, str | None]
    """By the id of a case, where the answer is not the right one."""


@dataclass(frozen=True)
class Aids:
    """All that helps with one part."""

    mistakes: tuple[KnownMistake, ...] = ()
    on_speed: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    pictures: dict[str, str] = field(default_factory=dict)
    """By the id of a case."""
    cases: tuple[Case, ...] = ()
    """Practice cases that are in none of the part's groups."""

    def explain(self, student: Solver, graded: list[Attempt]) -> Explanation:
        cases = [case for case in (*student.part.counted, *self.cases) if case.run.shown]
        cases.sort(key=lambda case: weight(case.given))
        explanation = Explanation()
        if slow := [each for each in graded if each.verdict in EXHAUSTED]:
            lightest = min(slow, key=lambda each: weight(each.case.given))
            lighter = [case for case in cases if weight(case.given) < weight(lightest.case.given)]
            sizes = slowness.how_far(graded, student.attempts(lighter, 1))
            place = slowness.where_time_goes(student, lightest)
            explanation = Explanation(slowness=Slowness(sizes, place, self.on_speed))
            cases = lighter
        if not any(each.is_wrong for each in graded):
            return explanation
        found = next((each for each in student.attempts(cases) if each.answer != RIGHT), None)
        if not (found and found.is_wrong):
            return explanation
        suspects = [Suspect(m.name, m.hint, partial(_answers, m)) for m in self.mistakes]
        if suspect := diagnose(student.answers, suspects, ([found.case], cases)):
            explanation = explanation._replace(mistake=suspect.name, hint=suspect.hint)
        if weight(found.case.given).bulk > LARGEST_SHOWN and self.cases:
            return explanation
        shown = present(found, student, self.pictures.get(found.case.id))
        return explanation._replace(counterexample=shown)


@dataclass(frozen=True)
class Aiding:
    """An `Explainer`."""

    aids: dict[tuple[str, str], Aids]
    """By the ids of task and part."""

    def parts(self, marking: Marking, marked: list[PartResult]) -> list[PartResult]:
        task, parts = marking.task.id, {part.id: part for part in marking.task.parts}
        return [
            explained(marking, parts[each.id], each, self.aids[task, each.id])
            if has_lost(each)
            else each
            for each in marked
        ]

    def task(self, task: Task, result: TaskResult) -> TaskResult:
        return with_steps(result, lambda *ids: self.aids[ids].steps)


def _answers(mistake: KnownMistake, cases: Iterable[Case]) -> Iterator[str | None]:
    return (mistake.answers.get(case.id, RIGHT) for case in cases)
