"""`results.json`: every verdict, for the teacher and for other programs."""

import json
from fractions import Fraction

from grader.exports.protocol import Audience, Export
from grader.results.model import PartResult, StudentResult, TaskResult
from grader.results.release_1 import StudentSummary
from grader.results.run import Change, Results
from grader.results.store import RESULTS_FILE
from grader.wording import Wording

_FORMAT = 1


def _results_json(results: Results, audience: Audience) -> bytes:
    head = {
        "format": _FORMAT,
        "title": results.title,
        "confined": results.confined,
        "platform": results.platform,
        "warnings": list(map(Wording("en"), results.warnings)),
        "changes": results.changes and list(map(_change, results.changes)),
    }
    # One student a line: easy to compare, and much quicker to write than indented JSON.
    students = ",\n".join(json.dumps(_student(s, results.pages[s.id])) for s in results.students)
    return f'{json.dumps(head)[:-1]}, "students": [\n{students}\n]}}\n'.encode()


def _change(change: Change) -> dict[str, object]:
    before, after = (
        each and {"points": each.points, "needs_review": each.needs_review, "mark": each.mark}
        for each in (change.before, change.after)
    )
    return {"id": change.id, "before": before, "after": after, "causes": change.causes}


def _student(student: StudentResult, link: str) -> dict[str, object]:
    if isinstance(student, StudentSummary):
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


RESULTS_JSON = Export(RESULTS_FILE, _results_json, is_report=True)
