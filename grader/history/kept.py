"""Students who are not graded again. Their entries and pages stay exactly as they are."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.course import model
from grader.errors import GraderError
from grader.history.explained import quoted, restored, said, stored
from grader.history.last_run import MALFORMED, LastRun
from grader.judging.results import (
    CaseResult,
    Finding,
    GroupResult,
    Lateness,
    PartResult,
    StudentResult,
    TaskResult,
    Verdict,
)
from grader.wording import Message, message


@dataclass(frozen=True)
class _KeptPart(PartResult):
    earned: Fraction | None = None

    @cached_property
    def automatic(self) -> Fraction | None:
        return self.earned


@dataclass(frozen=True)
class KeptStudent(StudentResult):
    """Has enough for the class page, the spreadsheet and the upload, and not for a page."""

    entry: dict[str, Any] = field(default_factory=dict, repr=False)

    @cached_property
    def review(self) -> tuple[Message, ...]:
        return self.doubts


def extras_of(student: StudentResult) -> dict[str, object]:
    """What `kept_student` needs besides the student's entry."""
    explained = {
        f"{task.id}.{part.id}": stored(found)
        for task in student.tasks
        for part in task.parts
        if (found := part.explanation)
    }
    extras: dict[str, object] = {
        "review": list(map(said, student.review)),
        "late": [[said(each.reason), str(each.penalty)] for each in student.late],
        "missing": {t.id: said(cause) for t in student.tasks if (cause := t.why_missing)},
        "explained": explained,
        "sources": {t.id: list(dict(t.sources)) for t in student.tasks if explained},
        "scale": student.scale,
    }
    return {name: value for name, value in extras.items() if value}


def kept_student(last: LastRun, id_: str, tasks: tuple[model.Task, ...]) -> KeptStudent:
    entry, extras = last.entries[id_], last.extras.get(id_, {})
    try:
        if [task.id for task in tasks] != [task["id"] for task in entry["tasks"]]:
            raise _other_course()
        reasons = extras.get("review") or [{"en": text} for text in entry.get("review", [])]
        reasons = (reasons or [{"en": "?"}]) if entry["needs_review"] else []
        standing = last.standings[id_]
        return KeptStudent(
            id_,
            entry["name"],
            tuple(_task(*pair, extras) for pair in zip(tasks, entry["tasks"], strict=True)),
            team=str(entry.get("team", "")),
            absent=standing.absent,
            blank=standing.blank,
            given=_exact(entry.get("teacher_points")),
            late=tuple(Lateness(quoted(why), Fraction(p)) for why, p in extras.get("late", [])),
            comment=str(entry.get("comment", "")),
            doubts=tuple(map(quoted, reasons)),
            mark=standing.mark,
            scale=extras.get("scale"),
            entry=entry,
        )
    except MALFORMED:
        raise GraderError("results.json: is damaged. Grade the whole class again.") from None


def _task(task: model.Task, entry: dict[str, Any], extras: dict[str, Any]) -> TaskResult:
    if [part.id for part in task.parts] != [part["id"] for part in entry["parts"]]:
        raise _other_course()
    verdicts = {case["verdict"] for part in entry["parts"] for case in part["cases"]}
    cause: Message | None
    if why := extras.get("missing", {}).get(task.id):
        cause = quoted(why)
    else:  # An older file does not say why.
        cause = message("no_file", task=task.id) if verdicts == {"missing"} and not extras else None
    parts = (
        _part(part, each, cause, extras.get("explained", {}).get(f"{task.id}.{part.id}"))
        for part, each in zip(task.parts, entry["parts"], strict=True)
    )
    sources = tuple((str(name), "") for name in extras.get("sources", {}).get(task.id, ()))
    given = _exact(entry.get("teacher_points"))
    return TaskResult(task.id, task.title or task.id, tuple(parts), sources=sources, given=given)


def _part(
    part: model.Part, entry: dict[str, Any], cause: Message | None, explained: dict[str, Any] | None
) -> PartResult:
    groups = []
    for group in part.groups:
        cases = tuple(
            CaseResult(case["id"], Finding(Verdict(case["verdict"]), cause))
            for case in entry["cases"]
            if case["group"] == group.id
        ) or (CaseResult("", Finding(Verdict.SKIPPED)),)  # The group is new.
        bonus, title = part.bonus or group.bonus, group.title or group.id
        groups.append(GroupResult(group.id, group.points, group.visible, cases, bonus, title))
    kept = _KeptPart(
        part.id,
        part.title or part.id,
        tuple(groups),
        manual_points=part.worth if part.manual else None,
        bonus=part.bonus,
        explanation=restored(explained, entry) if explained else None,
        given=_exact(entry.get("teacher_points")),
        earned=_exact(entry.get("automatic_points", entry["points"])),
    )
    if float(kept.max_points) != entry["max_points"]:
        raise _other_course()
    return kept


def _exact(number: float | None) -> Fraction | None:
    """The simplest fraction that JSON writes as this number: a third must stay a third."""
    if number is None:
        return None
    near = (Fraction(number).limit_denominator(10**digits) for digits in range(20))
    return next((each for each in near if float(each) == number), Fraction(number))


def _other_course() -> GraderError:
    return GraderError(
        "The course's tasks or points have changed since the last run, so the other students' "
        "results no longer fit. Grade the whole class, without --student."
    )
