"""Adds explanations to results."""

from dataclasses import dataclass

from grader.judging.answers import Answers
from grader.judging.key import Task
from grader.judging.marking import Marking
from grader.judging.results import PartResult, TaskResult
from grader.judging.runner import Runner


@dataclass
class Explaining:
    answers: Answers
    runner: Runner
    reveal: bool

    def parts(self, marking: Marking, marked: list[PartResult]) -> list[PartResult]:
        return marked

    def task(self, task: Task, result: TaskResult) -> TaskResult:
        return result
