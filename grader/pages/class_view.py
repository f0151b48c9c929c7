"""Arranges a class's results for the teacher's page."""

from fractions import Fraction
from typing import NamedTuple

from grader.results.model import StudentResult
from grader.results.run import Results
from grader.wording import Message, message

_BANDS = 10


class PassRate(NamedTuple):
    task: str
    part: str
    passed: int
    total: int


class Summary(NamedTuple):
    """Figures leave out marks that are not final, which would count as low ones."""

    mean: Fraction | None
    median: Fraction | None
    bands: list[int]
    pass_rates: list[PassRate]
    review: list[StudentResult]
    missing: list[tuple[StudentResult, list[Message]]]


def summarise(results: Results) -> Summary:
    final = [student for student in results.students if student.is_final]
    points = sorted(student.points for student in final)
    bands = [0] * _BANDS
    for student in final:
        bands[min(student.percent * _BANDS // 100, _BANDS - 1)] += 1
    missing = ((student, _missing(student)) for student in results.students)
    return Summary(
        sum(points, Fraction(0)) / len(points) if points else None,
        (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2 if points else None,
        bands,
        _pass_rates(results),
        [student for student in results.students if student.needs_review],
        [(student, causes) for student, causes in missing if causes],
    )


def _pass_rates(results: Results) -> list[PassRate]:
    titles = [task.title for task in results.students[0].tasks for _ in task.parts]
    present = [student for student in results.students if not student.absent] or results.students
    columns = zip(*(student.parts for student in present), strict=True)
    return [
        PassRate(
            title,
            parts[0].title,
            sum(part.is_full for part in parts),
            sum(part.points is not None for part in parts),
        )
        for title, parts in zip(titles, columns, strict=True)
        if parts[0].max_points and parts[0].groups
    ]


def _missing(student: StudentResult) -> list[Message]:
    if student.absent:
        return [message("absent_blank" if student.blank else "nothing")]
    return list(dict.fromkeys(cause for task in student.tasks if (cause := task.why_missing)))
