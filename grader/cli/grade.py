"""`grader grade`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.classroom.folder import OutputFolder
from grader.classroom.reports import Reports, check_apart
from grader.classroom.run import grade_class
from grader.classroom.students import Request
from grader.cli.ci import in_workspace, report_to_ci
from grader.cli.summary import marks_table, summarise
from grader.cli.terminal import progress, say, warn
from grader.errors import GRADER_ERROR, GraderError
from grader.exports.ci_items import class_items
from grader.exports.protocol import Audience
from grader.grading.workers import Options, checked_course
from grader.platforms.upload import upload_steps
from grader.results.model import StudentResult
from grader.results.store import load_run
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
            OutputFolder(out, lambda: warn(words("waiting", folder=str(out)))) as output,
            progress(words("grading")) as advance,
        ):
            last = load_run(out)
            if request.students and last and not lang:
                # The kept students' pages and comments must not change their language.
                words = Wording(last.lang or words.lang)
            reports = Reports(output, words, last)
            if request.students:
                reports.keep_pages()
                request = request.like(last, course)
            options = replace(options, secrets=(out,))
            results, uploads = reports.finish(grade_class(course, request, options, last, finished))
    except KeyboardInterrupt:
        warn(words("interrupted" if options.cache else "interrupted_uncached"))
        return _INTERRUPTED
    audience = Audience(words, lambda student, file: in_workspace(source / student, file))
    items = partial(class_items, results, audience)
    report_to_ci(junit, words.translate(results.title), marks_table(results, words), items)
    summarise(results, last, out, words)
    for number, step in enumerate(upload_steps(results, uploads, out)):
        say(f"  {number}. {words(step)}" if number else words(step))
    return GRADER_ERROR if results.has_grader_error else 0
