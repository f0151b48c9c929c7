"""`grader grade`."""

from dataclasses import replace
from pathlib import Path

from grader.api import load_course
from grader.classroom import Request
from grader.cli.summary import summarise
from grader.cli.terminal import progress, warn
from grader.errors import GraderError
from grader.judging.results import StudentResult
from grader.reports import UPLOAD, Reports
from grader.session import Options, grade_class
from grader.wording import Wording

_INTERRUPTED = 130
_GRADER_ERROR = 3


def run(
    folder: Path, request: Request, out: Path | None, lang: str | None, options: Options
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
    summarise(written, out, words)
    return _GRADER_ERROR if written.results.has_grader_error else 0
