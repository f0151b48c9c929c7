"""Adds explanations to a student's results. A part that lost nothing costs nothing."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from grader.execution.model import Program
from grader.feedback.adding import explained, has_lost, with_steps
from grader.feedback.explainer import PartExplainer
from grader.feedback.lessons import steps_of, suggested_solution
from grader.feedback.revealing import revealed
from grader.judging.answers import Answers
from grader.judging.key import Part, Task
from grader.judging.marking import Marking
from grader.judging.results import PartResult, TaskResult
from grader.judging.runner import Runner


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
