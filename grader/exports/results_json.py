"""`results.json`: every verdict, for the teacher and for other programs."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction

from grader.history.changes import Change
from grader.history.kept import KeptStudent, extras_of
from grader.history.last_run import BASIS_FORMAT, FORMAT, LastRun
from grader.judging.results import PartResult, Results, StudentResult, TaskResult
from grader.wording import Wording


def results_json(
    results: Results,
    links: Mapping[str, str],
    changes: list[Change] | None,
    last: LastRun | None,
    uploads: list[str],
) -> str:
    """One student a line: easy to compare, and much quicker to write than indented JSON."""
    head = {
        "format": FORMAT,
        "title": results.title,
        "confined": results.confined,
        "platform": results.platform,
        "warnings": list(map(Wording("en"), results.warnings)),
        "changes": None if changes is None else list(map(_change, changes)),
    }
    students = ",\n".join(json.dumps(_student(s, links[s.id])) for s in results.students)
    basis = json.dumps(_basis(results, last, uploads))
    return f'{json.dumps(head)[:-1]}, "students": [\n{students}\n],\n"basis": {basis}}}\n'


def earlier_pages(results: bytes) -> list[str]:
    """The pages that an earlier run wrote. No other file is ours to remove."""
    text = results.decode(errors="replace")
    links = re.findall(r'"report": ("students/(?:[\w-]|\\u[0-9a-f]{4})+\.html")', text)
    return [link for link in map(json.loads, links) if re.fullmatch(r"students/[\w-]+\.html", link)]


def _basis(results: Results, last: LastRun | None, uploads: list[str]) -> dict[str, object]:
    """For the next run alone."""
    records, extras = {}, {}
    for student in results.students:
        record = results.records[student.id]
        # What `--task` left out is still there to compare with when it is graded again.
        earlier = last.records.get(student.id) if last and results.origin.tasks else None
        records[student.id] = vars(record) | {"tasks": (earlier or record).tasks | record.tasks}
        is_kept = isinstance(student, KeptStudent)
        if more := last.extras.get(student.id) if last and is_kept else extras_of(student):
            extras[student.id] = more
    noted = {"origin": results.origin, "uploads": uploads, "students": records, "extras": extras}
    return {"format": BASIS_FORMAT, **noted}


def _change(change: Change) -> dict[str, object]:
    before, after = (
        each and {"points": each.points, "needs_review": each.needs_review, "mark": each.mark}
        for each in (change.before, change.after)
    )
    return {"id": change.id, "before": before, "after": after, "causes": change.causes}


def _student(student: StudentResult, link: str) -> dict[str, object]:
    if isinstance(student, KeptStudent):
        return student.entry | {"report": link}
    more: dict[str, object] = {"mark": student.mark} if student.scale else {}
    more |= {"team": student.team} if student.team else {}
    more |= {"handed_in": False, "blank": student.blank} if student.absent else {}
    more |= {"late_penalty": _number(student.penalty)} if student.late else {}
    more |= {"comment": student.comment} if student.comment else {}
    return {
        "id": student.id,
        "name": student.name,
        **_points(student),
        "needs_review": student.needs_review,
        "review": [Wording("en")(reason) for reason in student.review],
        **more,
        "report": link,
        "tasks": [
            {"id": task.id, **_points(task), "parts": list(map(_part, task.parts))}
            for task in student.tasks
        ],
    }


def _part(part: PartResult) -> dict[str, object]:
    cases = [
        {"id": case.id, "group": group.id, "verdict": case.finding.verdict}
        for group in part.groups
        for case in group.cases
    ]
    found = part.explanation
    return {
        "id": part.id,
        **_points(part),
        "mistake": found and found.mistake,
        "counterexample": found and found.counterexample and found.counterexample.data,
        "cases": cases,
    }


def _points(result: StudentResult | TaskResult | PartResult) -> dict[str, float | None]:
    points = {"points": _number(result.points), "max_points": _number(result.max_points)}
    if result.given is not None or result.points != result.automatic:
        points["automatic_points"] = _number(result.automatic)
    return points if result.given is None else points | {"teacher_points": _number(result.given)}


def _number(points: Fraction | None) -> float | None:
    if points is None:
        return None
    return points.numerator if points.denominator == 1 else float(points)
