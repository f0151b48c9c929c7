"""What grading found. Pages and exports read nothing else.

Whatever is in here may be shown to the student that it is about.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from grader.wording import Message, message

if TYPE_CHECKING:
    from grader.judging.explanation import Explanation


class Verdict(StrEnum):
    PASSED = "passed"
    WRONG_ANSWER = "wrong_answer"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    COMPILE_ERROR = "compile_error"
    RULE_VIOLATION = "rule_violation"
    MISSING = "missing"
    SKIPPED = "skipped"
    NOT_GRADED = "not_graded"
    GRADER_ERROR = "grader_error"


UNDECIDED = (Verdict.NOT_GRADED, Verdict.GRADER_ERROR)


class Place(NamedTuple):
    """A line that exists in the student's source."""

    file: str
    line: int


class Trace(NamedTuple):
    error: str
    places: tuple[Place, ...]


class Example(NamedTuple):
    """What happened on a visible case, as text of a length that fits a page."""

    call: str
    text: str | None
    expected: str | None
    got: str | None
    printed: str
    difference: Message | None = None
    diff: tuple[tuple[str, str], ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    about: Message | None = None
    """What `expected` and `got` show, if not the answer."""


class Finding(NamedTuple):
    """A verdict and its reason. For a hidden case it holds only our own words, and a place."""

    verdict: Verdict
    reason: Message | None = None
    place: Place | None = None
    trace: Trace | None = None


class CaseResult(NamedTuple):
    id: str
    finding: Finding
    example: Example | None = None


@dataclass(frozen=True)
class GroupResult:
    id: str
    worth: Fraction
    visible: bool
    cases: tuple[CaseResult, ...]
    bonus: bool = False
    title: str = ""

    @property
    def max_points(self) -> Fraction:
        return Fraction(0) if self.bonus else self.worth

    @cached_property
    def passed(self) -> int:
        return sum(case.finding.verdict is Verdict.PASSED for case in self.cases)

    @cached_property
    def points(self) -> Fraction | None:
        if self.passed == len(self.cases) or not self.worth:
            return self.worth
        if any(case.finding.verdict in UNDECIDED for case in self.cases):
            return None
        return self.worth * self.passed / len(self.cases)


@dataclass(frozen=True)
class PartResult:
    id: str
    title: str
    groups: tuple[GroupResult, ...]
    reading: tuple[Message, ...] = ()
    """How the program was read, if not as the part's plain function."""
    manual_points: Fraction | None = None
    """What the teacher can give, if this part is hers to mark."""
    bonus: bool = False
    explanation: "Explanation | None" = None

    @cached_property
    def worth(self) -> Fraction:
        """With bonus points."""
        return self.manual_points or _total(group.worth for group in self.groups)

    @cached_property
    def max_points(self) -> Fraction:
        if self.manual_points is not None and not self.bonus:
            return self.manual_points
        return _total(group.max_points for group in self.groups)

    @property
    def is_full(self) -> bool:
        return self.points is not None and all(g.bonus or g.points == g.worth for g in self.groups)

    @cached_property
    def points(self) -> Fraction | None:
        """None while a person must look."""
        if self.manual_points is not None or any(group.points is None for group in self.groups):
            return None
        return _total(group.points for group in self.groups)

    @property
    def findings(self) -> Iterator[Finding]:
        return (case.finding for group in self.groups for case in group.cases)


@dataclass(frozen=True)
class TaskResult:
    id: str
    title: str
    parts: tuple[PartResult, ...]
    notes: tuple[Message, ...] = ()
    doubts: tuple[Message, ...] = ()
    """Reasons for a person to look, though the points are known."""
    sources: tuple[tuple[str, str], ...] = ()
    solution: tuple[str, str] | None = None
    """The name and source of a suggested solution, if the teacher reveals it."""

    @cached_property
    def max_points(self) -> Fraction:
        return _total(part.max_points for part in self.parts)

    @cached_property
    def points(self) -> Fraction:
        return _total(part.points for part in self.parts)

    @cached_property
    def review(self) -> tuple[Message, ...]:
        findings = (finding for part in self.parts for finding in part.findings)
        open_ = (each.reason for each in findings if each.verdict in UNDECIDED and each.reason)
        manual = (
            message("manual", part=p.title) for p in self.parts if p.manual_points is not None
        )
        return tuple(dict.fromkeys((*open_, *manual, *self.doubts)))


@dataclass(frozen=True)
class StudentResult:
    id: str
    name: str
    tasks: tuple[TaskResult, ...]

    @cached_property
    def max_points(self) -> Fraction:
        return _total(task.max_points for task in self.tasks)

    @cached_property
    def points(self) -> Fraction:
        """Counts what is known."""
        return _total(task.points for task in self.tasks)

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means all points. Bonus points can take it higher."""
        return 100 * self.points // self.max_points if self.max_points else 0

    @property
    def needs_review(self) -> bool:
        return any(task.review for task in self.tasks)

    @property
    def parts(self) -> list[PartResult]:
        return [part for task in self.tasks for part in task.parts]


@dataclass(frozen=True, repr=False)
class Results:
    title: str
    lang: str
    students: tuple[StudentResult, ...]
    confined: bool
    warnings: tuple[Message, ...]
    """For the teacher alone."""

    @property
    def has_grader_error(self) -> bool:
        return any(
            finding.verdict is Verdict.GRADER_ERROR
            for student in self.students
            if student.needs_review
            for part in student.parts
            for finding in part.findings
        )


def _total(points: Iterator[Fraction | None]) -> Fraction:
    known = [each for each in points if each is not None]
    return sum(known[1:], known[0]) if known else Fraction(0)
