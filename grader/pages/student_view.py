"""Arranges one student's results for their page."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from grader.judging.explanation import Explanation
from grader.judging.results import (
    UNDECIDED,
    CaseResult,
    Finding,
    PartResult,
    Place,
    StudentResult,
    TaskResult,
    Verdict,
)
from grader.text import shorten
from grader.wording import Message

_NOT_RUN = (Verdict.MISSING, Verdict.COMPILE_ERROR, Verdict.RULE_VIOLATION, *UNDECIDED)


@dataclass
class Loss:
    """The cases of a part that failed for one reason, and what that cost."""

    finding: Finding
    bonus: bool
    points: Fraction = Fraction(0)
    count: int = 0
    groups: dict[str, str] = field(default_factory=dict)
    examples: list[CaseResult] = field(default_factory=list)

    @property
    def tone(self) -> str:
        if self.finding.verdict in UNDECIDED:
            return "open"
        return "bad" if self.points and not self.bonus else "free"

    @property
    def is_hidden(self) -> bool:
        """Whether an input would help, and none may be shown."""
        needs_no_input = (Verdict.SKIPPED, *_NOT_RUN)
        return not self.examples and self.finding.verdict not in needs_no_input


def losses(part: PartResult) -> list[Loss]:
    found: dict[object, Loss] = {}
    for group in part.groups:
        if group.passed == len(group.cases):
            continue
        share = group.worth / len(group.cases)
        for case in group.cases:
            if case.finding.verdict is Verdict.PASSED:
                continue
            ran = case.finding.verdict not in _NOT_RUN
            loss = found.setdefault(
                (*case.finding[:3], ran and not share, group.bonus), Loss(case.finding, group.bonus)
            )
            loss.points += share
            loss.count += 1
            loss.groups[group.id] = group.title or group.id
            loss.examples += [case] if case.example else []
    return sorted(found.values(), key=lambda loss: (not loss.points, loss.is_hidden))


def passed_examples(part: PartResult, visible: bool = True) -> list[CaseResult]:
    """A hidden case has an example only if the teacher reveals it."""
    cases = (case for group in part.groups if group.visible is visible for case in group.cases)
    return [case for case in cases if case.example and case.finding.verdict is Verdict.PASSED]


def tone(points: Fraction | None, max_points: Fraction) -> str:
    if points is None:
        return "open"
    if not max_points:
        return "good" if points else "free"
    return "good" if points >= max_points else "some" if points else "bad"


def review(student: StudentResult) -> list[Message]:
    return list(dict.fromkeys(reason for task in student.tasks for reason in task.review))


def marked_places(task: TaskResult) -> set[Place]:
    places = {finding.place for part in task.parts for finding in part.findings if finding.place}
    explanations = [part.explanation for part in task.parts if part.explanation]
    return places.union(*(each.places[-1:] for each in explanations))


def steps(places: tuple[Place, ...]) -> list[tuple[Place, int]]:
    """A trace with each repetition counted, so that a recursion takes one line."""
    return [(place, len(list(repeats))) for place, repeats in groupby(places)]


def source_line(task: TaskResult, place: Place) -> str:
    return shorten(dict(task.sources)[place.file].split("\n")[place.line - 1].strip(), 200)


def anchor(task: TaskResult, place: Place) -> str:
    return f"{task.id}:{list(dict(task.sources)).index(place.file)}:{place.line}"


def code_anchor(task: TaskResult, explanation: Explanation) -> str:
    return anchor(task, (explanation.places or [Place(task.sources[0][0], 1)])[-1])
