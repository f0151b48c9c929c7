"""`grader grade`."""

from dataclasses import replace
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from grader.api import load_course
from grader.cli.terminal import one_line, progress, say, warn
from grader.errors import GraderError
from grader.judging.results import Results, StudentResult
from grader.reports import Reports
from grader.session import Options, grade_class
from grader.text import shorten
from grader.wording import Wording

_INTERRUPTED = 130
_GRADER_ERROR = 3


def run(
    folder: Path, source: Path | None, out: Path | None, lang: str | None, options: Options
) -> int:
    course = load_course(folder)
    source, out = source or folder / "submissions", out or folder / "reports"
    if out.resolve().is_relative_to(source.resolve()):
        raise GraderError(f"{out}: the reports cannot go inside {source}, among the submissions.")
    words = Wording(str(lang or course.settings.lang))

    def finished(student: StudentResult, total: int) -> None:
        reports.add_student(course.title, student)
        advance(total)

    try:
        with (
            Reports(out, words.lang, lambda: warn(words("waiting", folder=str(out)))) as reports,
            progress(words("grading")) as advance,
        ):
            results = grade_class(course, source, replace(options, secrets=(out,)), finished)
            reports.finish(results)
    except KeyboardInterrupt:
        warn(words("interrupted" if options.cache else "interrupted_uncached"))
        return _INTERRUPTED
    _summarise(results, words)
    say(words("open_page", file=str(out / "index.html")))
    return _GRADER_ERROR if results.has_grader_error else 0


def _summarise(results: Results, words: Wording) -> None:
    _print_table(
        [words("student"), *(task.id for task in results.students[0].tasks), words("points"), ""],
        *(_row(student, words) for student in results.students),
    )
    say("")
    for student in results.students:
        for reason in dict.fromkeys(reason for task in student.tasks for reason in task.review):
            say(words("review_line", name=student.name, reason=reason))
    for warning in results.warnings:
        warn(words(warning))
    if not results.confined:
        warn(words("unconfined"))


def _row(student: StudentResult, words: Wording) -> list[str]:
    return [
        shorten(one_line(student.name), 40),
        *(
            "?" if any(part.points is None for part in task.parts) else words.number(task.points)
            for task in student.tasks
        ),
        f"{words.number(student.points)} / {words.number(student.max_points)}",
        words("needs_review") if student.needs_review else "",
    ]


def _print_table(*rows: list[str]) -> None:
    # Rich's own table takes a millisecond a row, which is more than a cached student takes.
    first, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        aligned = (cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
        print("  ".join((set_cell_size(name, first), *aligned)).rstrip())
