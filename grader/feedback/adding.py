"""Adds an explanation to a part's result, wherever it comes from."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from grader.execution.model import Closed
from grader.feedback.attempts import Attempt, Solver
from grader.judging.explanation import Explanation
from grader.judging.judge import EXHAUSTED
from grader.judging.key import Part
from grader.judging.losses import is_unwritten
from grader.judging.marking import Marking
from grader.judging.results import PartResult, TaskResult
from grader.stamps import digest
from grader.wording import message


class Explains(Protocol):
    def explain(self, student: Solver, graded: list[Attempt]) -> Explanation: ...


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
    if is_unwritten(result):
        return result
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
    wrong = [(each.case.id, each.answer) for each in graded if each.is_wrong]
    return digest(wrong).hex() if wrong else ""
