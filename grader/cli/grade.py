"""`grader grade`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.classroom.reports import Reports, check_apart
from grader.classroom.run import grade_class
from grader.classroom.students import Request
from grader.cli.ci import in_workspace, report_to_ci, save
from grader.cli.summary import summarise
from grader.cli.terminal import progress, warn
from grader.errors import GRADER_ERROR, GraderError
from grader.exports.ci_items import class_items
from grader.exports.junit import JUNIT
from grader.exports.protocol import Audience
from grader.grading.workers import Options, checked_course
from grader.results.model import StudentResult
from grader.results.run import Results
from grader.wording import Wording

_INTERRUPTED = 130


def run(
    folder: Path,
    request: Request,
    out: Path | None,
    lang: str | None,
    options: Options,
    junit: Path | None,
) -> int:
    course = checked_course(folder)
    source, out = request.source or folder / "submissions", out or folder / "reports"
    if out.resolve().is_relative_to(source.resolve()):
        raise GraderError(f"{out}: the reports cannot go inside {source}, among the submissions.")
    if request.gradebook:
        check_apart(request.gradebook, out)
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
                # The kept students' pages and comments must not change their language.
                words = reports.words = Wording(
                    lang or (reports.last and reports.last.lang) or words.lang
                )
            options = replace(options, secrets=(out,))
            written = reports.finish(grade_class(course, request, options, reports.last, finished))
    except KeyboardInterrupt:
        warn(words("interrupted" if options.cache else "interrupted_uncached"))
        return _INTERRUPTED
    results = written.results
    audience = Audience(words, lambda student, file: in_workspace(source / student, file))
    if junit:
        save(junit, JUNIT.write(results, audience))
    table, items = partial(_table, results, words), partial(class_items, results, audience)
    report_to_ci(None, words.translate(results.title), table, items)
    summarise(written, out, words)
    return GRADER_ERROR if results.has_grader_error else 0


def _table(results: Results, words: Wording) -> list[tuple[str, str]]:
    def state(student: StudentResult) -> str:
        if student.blank:
            return words("not_handed_in")
        points = f"{words.number(student.points)} / {words.number(student.max_points)}"
        return f"{points}, {words('needs_review')}" if student.needs_review else points

    rows = ((results.distinct_names[each.id], state(each)) for each in results.students)
    return [(words("student"), words("points")), *rows]
