"""Arranges a class's results for the teacher's page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.results.model import Counterexample, Explanation, PartResult, StudentResult, TaskResult
from grader.wording import Message, message

_BANDS = 10


class Member(NamedTuple):
    """A student who lost a part's points."""

    student: StudentResult
    task: TaskResult
    explanation: Explanation


def bands(students: Sequence[StudentResult]) -> list[int]:
    """Returns how many students lie in each tenth of the points."""
    reached = [min(student.percent * _BANDS // 100, _BANDS - 1) for student in students]
    return [reached.count(band) for band in range(_BANDS)]


def pass_rates(students: Sequence[StudentResult]) -> Iterator[tuple[str, str, int, int]]:
    """Yields the titles of each task and part, how many passed it, and how many were judged."""
    tasks = [task for task in students[0].tasks for _ in task.parts]
    present = [student for student in students if not student.absent] or students
    columns = zip(*(student.parts for student in present), strict=True)
    for task, parts in zip(tasks, columns, strict=True):
        if parts[0].max_points and parts[0].groups:
            judged = sum(part.points is not None for part in parts)
            yield task.title, parts[0].title, sum(part.is_full for part in parts), judged


def why_missing(student: StudentResult) -> list[Message]:
    """Returns why any of a student's work was not found."""
    if student.absent:
        return [message("absent_blank" if student.blank else "nothing")]
    return list(dict.fromkeys(cause for task in student.tasks if (cause := task.why_missing)))


def to_reteach(
    students: Sequence[StudentResult],
) -> Iterator[tuple[TaskResult, PartResult, list[list[Member]]]]:
    """Yields each part that was failed, with those who failed it in one way, most common first."""
    ways: dict[tuple[str, str], dict[object, list[Member]]] = defaultdict(dict)
    for student in students:
        for task, part in ((t, p) for t in student.tasks for p in t.parts):
            if (found := part.explanation) and (found.answers or found.slowness):
                way = (found.mistake or "", found.mistake or found.answers)
                ways[task.id, part.id].setdefault(way, []).append(Member(student, task, found))
    for task in students[0].tasks:
        for part in task.parts:
            if alike := ways[task.id, part.id].values():
                yield task, part, sorted(alike, key=_rank)


def heading(alike: list[Member]) -> str:
    """Returns the catalogue's key for a way to fail that is no known mistake."""
    if not alike[0].explanation.answers:
        return "out_of_resources"
    return "same_answers" if len(alike) > 1 else "own_answers"


def shortest_counterexample(alike: list[Member]) -> Counterexample | None:
    found = filter(None, (member.explanation.counterexample for member in alike))
    return min(found, key=lambda each: len(repr(each.data)), default=None)


def _rank(alike: list[Member]) -> tuple[int, bool]:
    return -len(alike), not alike[0].explanation.mistake
