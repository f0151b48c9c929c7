"""Adds explanations to a student's results. A part that lost nothing costs nothing."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Protocol

from grader.execution.model import Closed, Program
from grader.feedback.attempts import ERROR, EXHAUSTED, Attempt, Solver
from grader.feedback.explainer import PartExplainer
from grader.feedback.lessons import steps_of, suggested_solution
from grader.feedback.revealing import revealed
from grader.judging.answers import Answers
from grader.judging.explanation import Explanation
from grader.judging.key import Part, Task
from grader.judging.marking import Marking
from grader.judging.results import PartResult, TaskResult
from grader.judging.runner import Runner
from grader.stamps import digest
from grader.wording import message


class Explains(Protocol):
    def explain(self, student: Solver, graded: list[Attempt]) -> Explanation: ...


class Explaining:
    def __init__(self, answers: Answers, runner: Runner, reveal: bool) -> None:
        """`runner` is for the teacher's code."""
        self._answers, self._runner, self._reveal = answers, runner, reveal
        self._references = {each.task.id: each.reference for each in answers.groups}
        self._explainers: dict[Part, PartExplainer] = {}
        self._lock = threading.Lock()
        self.steps: Callable[[str, str], tuple[str, ...]] = cache(self._steps)

    def parts(self, marking: Marking, marked: list[PartResult]) -> list[PartResult]:
        parts = {part.id: part for part in marking.task.parts}
        results = []
        for result in marked:
            part = parts[result.id]
            if has_lost(result):
                result = explained(marking, part, result, self.explainer(marking.task, part))
            results.append(revealed(part, result, marking) if self._reveal else result)
        return results

    def task(self, task: Task, result: TaskResult) -> TaskResult:
        result = with_steps(result, self.steps)
        if not self._reveal or task.id not in self._references:
            return result
        parts = map(revealed, task.parts, result.parts, [None] * len(task.parts))
        language = Program({}, result.sources[0][0] if result.sources else "").language
        solution = suggested_solution(self._references[task.id], task, language)
        return replace(result, parts=tuple(parts), solution=solution)

    def explainer(self, task: Task, part: Part) -> PartExplainer:
        with self._lock:
            if part not in self._explainers:
                groups = [
                    each
                    for each in self._answers.groups
                    if (each.task.id, each.part.id) == (task.id, part.id)
                ]
                self._explainers[part] = PartExplainer(task, part, groups, self._runner)
            return self._explainers[part]

    def _steps(self, task: str, part: str) -> tuple[str, ...]:
        return steps_of(self._references[task], part)


def has_lost(result: PartResult) -> bool:
    return any(group.points not in (None, group.worth) for group in result.groups)


def with_steps(result: TaskResult, steps: Callable[[str, str], tuple[str, ...]]) -> TaskResult:
    def helped(part: PartResult) -> PartResult:
        if not has_lost(part) or not (hints := steps(result.id, part.id)):
            return part
        return replace(part, explanation=(part.explanation or Explanation())._replace(steps=hints))

    if not any(map(has_lost, result.parts)):
        return result
    return replace(result, parts=tuple(map(helped, result.parts)))


def explained(marking: Marking, part: Part, result: PartResult, source: Explains) -> PartResult:
    student = Solver(marking, part)
    try:
        graded = [
            student.note(case, done, marking.outcomes[case])
            for group, done_group in zip(part.groups, result.groups, strict=True)
            for case, done in zip(group.cases, done_group.cases, strict=True)
            if group.points and case in marking.outcomes
        ]
        if not any(each.is_wrong or each.verdict in EXHAUSTED for each in graded):
            return result
        explanation = source.explain(student, graded)._replace(answers=_digest(graded))
    except Closed:
        raise
    except Exception as error:  # A mark must not depend on its explanation.
        explanation = Explanation(known=message("search_failed", cause=type(error).__name__))
    return replace(result, explanation=explanation)


def _digest(graded: list[Attempt]) -> str:
    """Empty for code that is only slow, as which cases it finishes says little."""
    wrong = [(a.case.id, a.answer, a.result.finding.reason) for a in graded if a.is_wrong]
    keys = [(case, answer, answer == ERROR and why and why.key) for case, answer, why in wrong]
    return digest(keys).hex() if wrong else ""
