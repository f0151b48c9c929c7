"""Results as a CI system thinks of them: named tests that pass or do not."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from grader.exports.plain_text import feedback_lines, main_place
from grader.judging.results import GroupResult, PartResult, StudentResult, TaskResult
from grader.wording import Wording

Status = Literal["passed", "failed", "undecided", "skipped"]


class Item(NamedTuple):
    suite: str
    name: str
    status: Status = "passed"
    lines: tuple[str, ...] = ()
    """Why it did not pass. The first line sums it up."""
    file: str | None = None
    line: int | None = None


def student_items(
    student: StudentResult, words: Wording, locate: Callable[[str], str | None]
) -> Iterator[Item]:
    """One for each group. `locate` gives the path on disk of a file of the submission."""
    for task in student.tasks:
        for part in task.parts:
            yield from part_items(task, part, words, locate)


def part_items(
    task: TaskResult, part: PartResult, words: Wording, locate: Callable[[str], str | None]
) -> Iterator[Item]:
    lines, place = tuple(feedback_lines(task, part, words)), main_place(part)
    file = place.file if place else task.sources[0][0] if task.sources else None
    if not part.groups:
        yield Item(task.id, part.id, "skipped", (words("manual_part"),))
    for group in part.groups:
        item = Item(task.id, f"{part.id}.{group.id}", _status(group))
        if item.status != "passed":
            count = words("passed_of", passed=group.passed, total=len(group.cases))
            line = place.line if place else _line_of_definition(task, part)
            item = item._replace(lines=(*lines, count), file=file and locate(file), line=line)
        yield item


def _status(group: GroupResult) -> Status:
    if group.passed == len(group.cases):
        return "passed"
    if not group.max_points:
        return "skipped"  # A challenge or a bonus is never a failure.
    return "undecided" if group.points is None else "failed"


def _line_of_definition(task: TaskResult, part: PartResult) -> int:
    wanted = part.id.replace("_", "").lower() + "("
    lines = task.sources[0][1].replace("_", "").lower().split("\n") if task.sources else []
    starts = ("def ", "public ", "static ", "private ", "int ", "long ", "void ")
    found = (
        n for n, line in enumerate(lines, 1) if wanted in line and line.strip().startswith(starts)
    )
    return next(found, 1)
