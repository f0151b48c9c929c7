"""`grader grade`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.api import load_course
from grader.classroom import Request
from grader.cli.ci import in_workspace, report_to_ci
from grader.cli.summary import summarise
from grader.cli.terminal import progress, warn
from grader.errors import GraderError
from grader.exports.ci_items import Item, student_items
from grader.history.kept import KeptStudent
from grader.judging.results import Results, StudentResult
from grader.reports import UPLOAD, Reports
from grader.session import Options, grade_class
from grader.wording import Wording

_INTERRUPTED = 130
_GRADER_ERROR = 3


def run(
    folder: Path,
    request: Request,
    out: Path | None,
    lang: str | None,
    options: Options,
    junit: Path | None,
) -> int:
    course = load_course(folder)
    source, out = request.source or folder / "submissions", out or folder / "reports"
    if out.resolve().is_relative_to(source.resolve()):
        raise GraderError(f"{out}: the reports cannot go inside {source}, among the submissions.")
    if request.gradebook and request.gradebook.resolve().parent == (out / UPLOAD).resolve():
        raise GraderError(f"{request.gradebook}: would be overwritten; move it elsewhere.")
    words = Wording(str(lang or course.settings.lang))

    def finished(student: StudentResult, total: int) -> None:
        reports.add_student(course.title, student)
        advance(total)

    try:
        with (
            Reports(out, words.lang, lambda: warn(words("waiting", folder=str(out)))) as reports,
            progress(words("grading")) as advance,
        ):
            if request.students:
                reports.keep_pages()
                request = request.like(reports.last, course)
            options = replace(options, secrets=(out,))
            written = reports.finish(grade_class(course, request, options, reports.last, finished))
    except KeyboardInterrupt:
        warn(words("interrupted" if options.cache else "interrupted_uncached"))
        return _INTERRUPTED
    results = written.results
    title = words.translate(results.title)
    report_to_ci(
        junit, title, lambda: _table(results, words), lambda: _items(results, source, words)
    )
    summarise(written, out, words)
    return _GRADER_ERROR if results.has_grader_error else 0


def _table(results: Results, words: Wording) -> list[tuple[str, str]]:
    def state(student: StudentResult) -> str:
        if student.blank:
            return words("not_handed_in")
        points = f"{words.number(student.points)} / {words.number(student.max_points)}"
        return f"{points}, {words('needs_review')}" if student.needs_review else points

    rows = ((results.distinct_names[each.id], state(each)) for each in results.students)
    return [(words("student"), words("points")), *rows]


def _items(results: Results, source: Path, words: Wording) -> list[Item]:
    """Of the students who were graded now."""
    return [
        item._replace(suite=results.distinct_names[student.id], name=f"{item.suite}.{item.name}")
        for student in results.students
        if not isinstance(student, KeptStudent) and not student.absent
        for item in student_items(student, words, partial(in_workspace, source / student.id))
    ]
