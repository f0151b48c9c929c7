"""What grading found. Pages and exports read nothing else.

Whatever is in here may be shown to the student that it is about.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from grader.judging.record import Origin, Record
from grader.wording import Message, message

if TYPE_CHECKING:
    from grader.gradebook.model import Gradebook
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
    given: Fraction | None = None
    """The teacher's points, which take the place of the automatic ones."""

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
        if self.given is not None:
            return self.given >= self.max_points
        return self.points is not None and all(g.bonus or g.points == g.worth for g in self.groups)

    @property
    def points(self) -> Fraction | None:
        """None while a person must look."""
        return self.automatic if self.given is None else self.given

    @cached_property
    def automatic(self) -> Fraction | None:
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
    given: Fraction | None = None

    @cached_property
    def max_points(self) -> Fraction:
        return _total(part.max_points for part in self.parts)

    @cached_property
    def points(self) -> Fraction:
        return _total(part.points for part in self.parts) if self.given is None else self.given

    @property
    def automatic(self) -> Fraction:
        return _total(part.automatic for part in self.parts)

    @property
    def why_missing(self) -> Message | None:
        finding = next((finding for part in self.parts for finding in part.findings), None)
        is_missing = finding is not None and finding.verdict is Verdict.MISSING and not self.sources
        return finding.reason if finding and is_missing else None

    @cached_property
    def review(self) -> tuple[Message, ...]:
        if self.given is not None:
            return ()
        parts = [part for part in self.parts if part.given is None]
        findings = (finding for part in parts for finding in part.findings)
        open_ = (each.reason for each in findings if each.verdict in UNDECIDED and each.reason)
        manual = (message("manual", part=p.title) for p in parts if p.manual_points is not None)
        # Doubts are about lost points. They end when the teacher has judged all of those.
        has_looked = any(part.groups and part.given is not None for part in self.parts)
        is_settled = has_looked and all(part.is_full for part in parts if part.groups)
        return tuple(dict.fromkeys((*open_, *manual, *(() if is_settled else self.doubts))))


class Lateness(NamedTuple):
    reason: Message
    penalty: Fraction


@dataclass(frozen=True)
class StudentResult:
    id: str
    name: str
    tasks: tuple[TaskResult, ...]
    fingerprint: str = field(default="", repr=False)
    """Of the files that were handed in."""
    team: str = ""
    absent: bool = False
    """In the gradebook, and not in the download."""
    blank: bool = False
    """Absent, and so without a mark."""
    given: Fraction | None = None
    """The teacher's total, from which nothing is taken off."""
    late: tuple[Lateness, ...] = ()
    comment: str = ""
    notes: tuple[Message, ...] = ()
    doubts: tuple[Message, ...] = ()
    mark: str | None = None
    scale: str | None = None
    """The name of the course's scale, if it has one."""

    @cached_property
    def max_points(self) -> Fraction:
        return _total(task.max_points for task in self.tasks)

    @cached_property
    def points(self) -> Fraction:
        """Counts what is known."""
        if self.given is not None:
            return self.given
        return _total(task.points for task in self.tasks) - self.penalty

    @property
    def automatic(self) -> Fraction:
        return _total(task.automatic for task in self.tasks)

    @property
    def penalty(self) -> Fraction:
        return _total(each.penalty for each in self.late)

    @property
    def has_given_points(self) -> bool:
        results: list[StudentResult | TaskResult | PartResult] = [self, *self.tasks, *self.parts]
        return any(each.given is not None for each in results)

    @cached_property
    def review(self) -> tuple[Message, ...]:
        tasks = () if self.given is not None or self.absent else self.tasks
        return tuple(dict.fromkeys((*(r for task in tasks for r in task.review), *self.doubts)))

    @property
    def is_final(self) -> bool:
        return not self.review and not self.blank

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means all points. Bonus points can take it higher."""
        return 100 * self.points // self.max_points if self.max_points else 0

    @property
    def needs_review(self) -> bool:
        return bool(self.review)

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
    """For the teacher alone, and so is all that follows."""
    platform: str | None = None
    records: dict[str, Record] = field(default_factory=dict)
    origin: Origin = field(default_factory=Origin)
    gradebook: "Gradebook | None" = None
    teams: tuple[tuple[str, StudentResult], ...] = ()
    """Pages for a whole team, each after its name in Moodle's feedback zip."""

    @property
    def scope(self) -> list[Message]:
        """What was found, and what of it was graded."""
        found = message("found_platform", platform=self.platform) if self.platform else None
        count = sum(not student.absent for student in self.students)
        lines = [message("found", what=found or message("found_plain"), count=count)]
        if absent := len(self.students) - count:
            lines.append(message("found_absent", count=absent))
        if self.origin.tasks:
            lines.append(message("only_tasks", tasks=", ".join(self.origin.tasks)))
        return lines

    @cached_property
    def distinct_names(self) -> dict[str, str]:
        """By id. Namesakes get their id too."""
        counts = Counter(student.name for student in self.students)
        return {
            s.id: s.name if counts[s.name] == 1 else f"{s.name} ({s.id})" for s in self.students
        }

    @property
    def has_grader_error(self) -> bool:
        return any(
            finding.verdict is Verdict.GRADER_ERROR
            for student in self.students
            if student.needs_review or student.has_given_points
            for part in student.parts
            for finding in part.findings
        )


def _total(points: Iterator[Fraction | None]) -> Fraction:
    known = [each for each in points if each is not None]
    return sum(known[1:], known[0]) if known else Fraction(0)
