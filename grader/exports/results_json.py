"""`results.json`: every verdict, for the teacher and for other programs."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction

from grader.judging.results import PartResult, Results, StudentResult, TaskResult
from grader.wording import Wording

FORMAT = 1


def results_json(results: Results, links: Mapping[str, str]) -> str:
    """One student a line: easy to compare, and much quicker to write than indented JSON."""
    head = json.dumps({"format": FORMAT, "title": results.title, "confined": results.confined})
    students = ",\n".join(json.dumps(_student(s, links[s.id])) for s in results.students)
    return f'{head[:-1]}, "students": [\n{students}\n]}}\n'


def earlier_pages(results: bytes) -> list[str]:
    """The pages that an earlier run wrote. No other file is ours to remove."""
    text = results.decode(errors="replace")
    links = re.findall(r'"report": ("students/(?:[\w-]|\\u[0-9a-f]{4})+\.html")', text)
    return [link for link in map(json.loads, links) if re.fullmatch(r"students/[\w-]+\.html", link)]


def _student(student: StudentResult, link: str) -> dict[str, object]:
    reasons = dict.fromkeys(reason for task in student.tasks for reason in task.review)
    return {
        "id": student.id,
        "name": student.name,
        **_points(student),
        "needs_review": student.needs_review,
        "review": [Wording("en")(reason) for reason in reasons],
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
    return {"points": _number(result.points), "max_points": _number(result.max_points)}


def _number(points: Fraction | None) -> float | None:
    if points is None:
        return None
    return points.numerator if points.denominator == 1 else float(points)
