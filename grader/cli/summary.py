"""What a run of `grade` ends with: the marks, what changed, what to look at, what to upload."""

from pathlib import Path

from rich.cells import cell_len, set_cell_size

from grader.classroom.reports import Written
from grader.cli.terminal import one_line, say, warn
from grader.platforms.upload import upload_steps
from grader.results.model import StudentResult, TaskResult
from grader.text import shorten
from grader.wording import Wording


def summarise(written: Written, out: Path, words: Wording) -> None:
    results = written.results
    names = results.distinct_names
    for line in results.scope:
        say(words(line))
    graded = results.graded
    tasks = results.task_ids
    extra = [words("late_heading")] * any(each.penalty for each in graded)
    marks = [words("mark_heading")] * any(each.scale for each in graded)
    _print_table(
        [words("student"), *tasks, *extra, words("points"), *marks, ""],
        *(_row(each, names[each.id], words, bool(extra), bool(marks)) for each in graded),
    )
    say("")
    if kept := len(results.kept):
        say(words("kept", count=kept))
    if results.changes == ():
        say(words("no_changes_in_tasks" if written.has_other_tasks else "no_changes"))
    elif results.changes:
        say(words("changes", count=len(results.changes)))
        for change in results.changes:
            say("  " + words(change.describe(shorten(names.get(change.id, change.name), 80))))
    for student in results.students:
        for reason in student.review:
            say(words("review_line", name=shorten(names[student.id], 80), reason=reason))
    for warning in results.warnings:
        warn(words(warning))
    if not results.confined:
        warn(words("unconfined"))
    say(words("open_page", file=str(out / "index.html")))
    for number, step in enumerate(upload_steps(results, written.uploads, out)):
        say(f"  {number}. {words(step)}" if number else words(step))


def _row(student: StudentResult, name: str, words: Wording, late: bool, marks: bool) -> list[str]:
    status = "needs_review" if student.needs_review else "not_handed_in" if student.absent else ""
    total = f"{words.number(student.points)} / {words.number(student.max_points)}"
    return [
        # The end stays, as it holds the id that tells namesakes apart.
        name if len(name := one_line(name)) <= 48 else shorten(name, 36) + name[-11:],
        *(
            "-" if student.absent and not task.points else _cell(task, words)
            for task in student.tasks
        ),
        *[f"-{words.number(student.penalty)}" if student.penalty else ""] * late,
        "-" if student.blank else total,
        *[one_line(student.mark or "")] * marks,
        words(status) if status else "",
    ]


def _cell(task: TaskResult, words: Wording) -> str:
    is_open = task.given is None and any(part.points is None for part in task.parts)
    return "?" if is_open else words.number(task.points)


def _print_table(*rows: list[str]) -> None:
    # Rich's own table takes a millisecond a row, which is more than a cached student takes.
    first, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    for name, *cells, status in rows:
        aligned = (cell.rjust(width) for cell, width in zip(cells, widths, strict=False))
        print("  ".join((set_cell_size(name, first), *aligned, status)).rstrip())
