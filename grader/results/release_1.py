"""Reads a `results.json` that has no stored run beside it, as the first release wrote it.

It holds enough for the class page, the spreadsheet and the upload, and not for a student's page.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.reasons import Cause, Reason, because
from grader.results.model import (
    CaseResult,
    Counterexample,
    Example,
    Explanation,
    Finding,
    GroupResult,
    Json,
    Lateness,
    PartResult,
    Place,
    Review,
    Slowness,
    StudentResult,
    TaskResult,
    Trace,
    Verdict,
)
from grader.results.run import Basis, Origin, Record, Results
from grader.wording import Translated, message

MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError)
_Data = dict[str, Any]


@dataclass(frozen=True)
class PartSummary(PartResult):
    """A part whose points are known, and not those of its groups."""

    earned: Fraction | None = None
    most: Fraction = Fraction(0)

    @cached_property
    def automatic(self) -> Fraction | None:
        return self.earned

    @cached_property
    def max_points(self) -> Fraction:
        return self.most

    @property
    def is_full(self) -> bool:
        return self.points is not None and self.points >= self.most


@dataclass(frozen=True)
class StudentSummary(StudentResult):
    """A student whose page cannot be written again."""

    entry: Json = field(default_factory=Json)

    @cached_property
    def reviews(self) -> tuple[Review, ...]:
        return tuple(map(Review, self.doubts))


def migrated(data: _Data, lang: str) -> Results:
    """Returns the run that the file tells of. Raises one of MALFORMED if it tells of none."""
    if data["format"] != 1 or not data["students"]:
        raise ValueError
    basis = data.get("basis", {})
    basis = basis if basis.get("format") == 1 else {}
    entries = {str(entry["id"]): entry for entry in data["students"]}
    noted, extras = basis.get("students", {}), basis.get("extras", {})
    source, gradebook, column, tasks = basis.get("origin", ("", "", "", ()))
    return Results(
        title=str(data.get("title", "")),
        lang=lang,
        students=tuple(_student(entry, extras.get(id_, {})) for id_, entry in entries.items()),
        confined=bool(data.get("confined", True)),
        warnings=(),
        records={id_: _record(entry, noted.get(id_, {})) for id_, entry in entries.items()},
        origin=Origin(str(source), str(gradebook), str(column), tuple(map(str, tasks))),
        pages={id_: str(entry.get("report")) for id_, entry in entries.items()},
        uploads=tuple(map(str, basis.get("uploads", ()))),
    )


def _student(entry: _Data, extras: _Data) -> StudentSummary:
    reasons = extras.get("review") or [{"en": text} for text in entry.get("review") or ["?"]]
    late = tuple(Lateness(_quoted(why), Fraction(p)) for why, p in extras.get("late", []))
    if not late and (penalty := _exact(entry.get("late_penalty"))) is not None:
        late = (Lateness(message("late_flag"), penalty),)
    return StudentSummary(
        id=str(entry["id"]),
        name=str(entry["name"]),
        tasks=tuple(_task(task, extras) for task in entry["tasks"]),
        team=str(entry.get("team", "")),
        absent=entry.get("handed_in") is False,
        blank=bool(entry.get("blank")),
        given=_exact(entry.get("teacher_points")),
        late=late,
        comment=str(entry.get("comment", "")),
        doubts=tuple(map(_quoted, reasons)) if entry["needs_review"] else (),
        mark=entry.get("mark") and str(entry["mark"]),
        scale=extras.get("scale"),
        entry=Json(entry),
    )


def _task(entry: _Data, extras: _Data) -> TaskResult:
    id_, reason = str(entry["id"]), None
    verdicts = {case["verdict"] for part in entry["parts"] for case in part["cases"]}
    if why := extras.get("missing", {}).get(id_):
        reason = _quoted(why)
    elif verdicts == {Verdict.MISSING} and not extras:  # An older file does not say why.
        reason = because(Cause.NO_WORK, "no_file", task=id_)
    explained = extras.get("explained", {})
    parts = (_part(each, reason, explained.get(f"{id_}.{each['id']}")) for each in entry["parts"])
    sources = tuple((str(name), "") for name in extras.get("sources", {}).get(id_, ()))
    given = _exact(entry.get("teacher_points"))
    return TaskResult(id_, id_, tuple(parts), sources=sources, given=given)


def _part(entry: _Data, reason: Reason | None, explained: _Data | None) -> PartSummary:
    cases = (CaseResult(c["id"], Finding(Verdict(c["verdict"]), reason)) for c in entry["cases"])
    most = _exact(entry["max_points"]) or Fraction(0)
    return PartSummary(
        id=str(entry["id"]),
        title=str(entry["id"]),
        groups=(GroupResult("", most, False, tuple(cases)),) if entry["cases"] else (),
        explanation=_explanation(explained, entry) if explained else None,
        given=_exact(entry.get("teacher_points")),
        earned=_exact(entry.get("automatic_points", entry["points"])),
        most=most,
    )


def _explanation(data: _Data, entry: _Data) -> Explanation:
    place = next((Place(str(file), int(line)) for file, line in data["places"]), None)
    shown = None
    if "example" in data:
        (verdict, error), (call, text, expected, got, files) = data["finding"], data["example"]
        reason = _quoted(data["reason"]) if data["reason"] else None
        finding = Finding(Verdict(verdict), reason, place, Trace(error, ()) if error else None)
        example = Example(call, text, expected, got=got, printed="", files=tuple(map(tuple, files)))
        shown = Counterexample(finding, example, Json(entry["counterexample"]))
    return Explanation(
        counterexample=shown,
        mistake=entry["mistake"],
        hint=Translated(data["hint"]) or None,
        slowness=Slowness(None, place, ()) if data["is_slow"] else None,
        answers=data["answers"],
    )


def _record(entry: _Data, noted: _Data) -> Record:
    tasks = {
        str(task["id"]): Basis(float(task["points"]), tuple(p["points"] for p in task["parts"]))
        for task in entry["tasks"]
    }
    for name, (points, automatic, *digests) in noted.get("tasks", {}).items():
        tasks[name] = Basis(float(points), tuple(automatic), *digests)
    return replace(Record(**noted), tasks=tasks)


def _quoted(texts: dict[str, str]) -> Reason:
    return because(Cause.UNRECORDED, "as_said", text=Translated(texts))


def _exact(number: float | None) -> Fraction | None:
    """Returns the simplest fraction that JSON writes as this number, so a third stays a third."""
    if number is None:
        return None
    near = (Fraction(number).limit_denominator(10**digits) for digits in range(20))
    return next((each for each in near if float(each) == number), Fraction(number))
