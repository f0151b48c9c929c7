"""Results as a CI system thinks of them: named tests that pass or do not."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from grader.exports.plain_text import feedback_lines, main_place
from grader.exports.protocol import Audience
from grader.languages.registry import language_of
from grader.notebooks import is_notebook
from grader.results.model import GroupResult, PartResult, TaskResult
from grader.results.run import Results
from grader.text import spelling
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


def class_items(results: Results, audience: Audience) -> list[Item]:
    """Returns the items of all who were graded in this run, with a suite for each student."""
    return [
        item._replace(suite=results.distinct_names[student.id], name=f"{item.suite}.{item.name}")
        for student in results.graded
        if not student.absent
        for task in student.tasks
        for item in task_items(task, audience.words, partial(audience.locate, student.id))
    ]


def task_items(
    task: TaskResult, words: Wording, locate: Callable[[str], str | None]
) -> Iterator[Item]:
    """Yields an item a group. `locate` gives the path on disk of a file of the submission."""
    for part in task.parts:
        lines, place = tuple(feedback_lines(task, part, words)), main_place(part)
        file = place.file if place else part.file or None
        if not part.groups:
            yield Item(task.id, part.id, "skipped", (words("manual_part"),))
        for group in part.groups:
            item = Item(task.id, f"{part.id}.{group.id}", _status(group))
            if item.status != "passed":
                count = words("passed_of", passed=group.passed, total=len(group.cases))
                line = place.line if place else _line_of_definition(task, part)
                if is_notebook(dict(task.sources).get(file or "", "")):
                    line = 1  # The file's lines are those of its JSON.
                item = item._replace(lines=(*lines, count), file=file and locate(file), line=line)
            yield item


def _status(group: GroupResult) -> Status:
    if group.passed == len(group.cases):
        return "passed"
    if not group.max_points:
        return "skipped"  # A challenge or a bonus is never a failure.
    return "undecided" if group.points is None else "failed"


def _line_of_definition(task: TaskResult, part: PartResult) -> int:
    functions = language_of(part.file).reader.functions(dict(task.sources).get(part.file, ""))
    return next((line for line, name in functions if spelling(name) == spelling(part.id)), 1)
