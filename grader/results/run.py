"""A whole run: all that pages, exports, uploads and the next run are made from."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from grader.results.gradebook import Gradebook
from grader.results.model import StudentResult, TaskFiles, Verdict
from grader.wording import Message, message


class Basis(NamedTuple):
    """One task's points, and digests of all that decided them. None if they are not known."""

    points: float
    automatic: tuple[float | None, ...]
    """By part."""
    work: str | None = None
    course: str | None = None
    overrides: str | None = None
    files: TaskFiles | None = None


@dataclass(frozen=True)
class Record:
    """What a run notes beside a student's mark: where it goes, and what it rests on."""

    tasks: dict[str, Basis] = field(default_factory=dict)
    hand_in: str | None = None
    policy: str | None = None
    overrides: str | None = None
    """Those that are for no single task."""
    comment: str = ""
    row: str = ""
    """The number of the student's row in the gradebook."""
    feedback: str = ""
    """The student's page in the platform's feedback zip."""
    is_team_page: bool = False
    source: str = ""
    """Where the work was found, written as in `Origin`."""
    earlier_mark: str = ""
    """For a student without a mark: the last one that an upload had in their row."""
    marking: str = ""
    """A digest of what the markers had decided of the student."""


class Origin(NamedTuple):
    """How a run was called, so that `--student` and `replay` can do the same."""

    source: str = ""
    """Relative to the course if it lies inside, and so are `gradebook` and `junit`."""
    gradebook: str = ""
    column: str = ""
    tasks: tuple[str, ...] = ()
    """Empty for all."""
    junit: str = ""
    reveal: bool = False
    """Whether it held for the whole class."""


class Standing(NamedTuple):
    """What counts as a student's mark."""

    points: float
    max_points: float
    needs_review: bool = False
    mark: str | None = None
    absent: bool = False
    blank: bool = False


class Change(NamedTuple):
    """A mark that differs from the last run's."""

    id: str
    name: str
    before: Standing | None
    after: Standing | None
    causes: tuple[str, ...]
    tasks: tuple[str, ...] = ()
    """Those whose points differ."""

    @property
    def gain(self) -> float:
        before, after = (each.points if each else 0.0 for each in (self.before, self.after))
        return after - before

    def describe(self, name: str) -> Message:
        causes = message(f"cause_{self.causes[0]}")
        for cause in self.causes[1:]:
            causes = message("cause_and", one=causes, other=message(f"cause_{cause}"))
        if self.tasks:
            causes = message("cause_in", causes=causes, tasks=", ".join(self.tasks))
        if self.causes == ("submission",) and not (self.before and self.after):
            causes = message("cause_gone" if self.before else "cause_new")
        before, after = _describe(self.before), _describe(self.after)
        return message("change", name=name, before=before, after=after, causes=causes)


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
    gradebook: Gradebook | None = None
    teams: tuple[tuple[str, StudentResult], ...] = ()
    """Pages for a whole team, each after its name in the platform's feedback zip."""
    kept: tuple[str, ...] = ()
    """The ids of the students who were not graded again."""
    pages: dict[str, str] = field(default_factory=dict)
    """Each student's page in the reports. Writing them sets this, and all that follows."""
    changes: tuple[Change, ...] | None = None
    """None if there was no run to compare with."""
    uploads: tuple[str, ...] = ()
    """Our files in the reports' upload folder."""
    history: tuple[tuple[str, tuple[Change, ...]], ...] = ()
    """The changes of the last days that had any, each after its date, newest first."""

    @property
    def task_ids(self) -> list[str]:
        return [task.id for task in self.students[0].tasks]

    @property
    def graded(self) -> list[StudentResult]:
        """The students who were graded in this run."""
        kept = set(self.kept)
        return [each for each in self.students if each.id not in kept]

    @cached_property
    def by_id(self) -> dict[str, StudentResult]:
        return {each.id: each for each in self.students}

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
        """Each student's name by their id. Namesakes get their id too."""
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


def _describe(standing: Standing | None) -> Message:
    if standing is None:
        return message("standing_none")
    if standing.blank and not standing.needs_review:
        return message("not_handed_in")
    points = message("standing", points=standing.points, total=standing.max_points)
    if standing.needs_review:
        return message("standing_open", points=points)
    return message("standing_mark", points=points, mark=standing.mark) if standing.mark else points
