"""The public API: load a course, grade a class, write the reports."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal

from grader.classroom.folder import check_output, open_output
from grader.classroom.reports import Reports
from grader.classroom.run import grade_class
from grader.classroom.students import Request
from grader.course.model import Course
from grader.grading.workers import Options, checked_course
from grader.results.run import Results
from grader.results.store import load_run
from grader.wording import Wording

__all__ = ["Course", "Results", "grade", "load_course", "write_reports"]


def load_course(folder: str | PathLike[str] = ".") -> Course:
    """Read `tasks.yaml`. Raises CourseError with all of the course's faults if it has any."""
    return checked_course(Path(folder))


def grade(
    course: Course,
    source: str | PathLike[str] | None = None,
    *,
    jobs: int | None = None,
    cache: bool = True,
    trust: bool = False,
    scheduler: str | None = None,
    reveal: bool = False,
    gradebook: str | PathLike[str] | None = None,
    column: str | None = None,
    tasks: Iterable[str] = (),
) -> Results:
    """Grade the class in a folder or zip, by default the course's `submissions/`.

    Raises CourseError if the reference cannot answer a case, and GraderError if nobody can be
    graded, or if student code cannot be confined and `trust` is false.
    """
    request = Request(
        None if source is None else Path(source),
        None if gradebook is None else Path(gradebook),
        column,
        (tasks,) if isinstance(tasks, str) else tuple(tasks),
    )
    options = Options(jobs, cache, trust, scheduler, reveal=reveal)
    return grade_class(course, request, options, load_run(course.folder / "reports"))


def write_reports(
    results: Results, out: str | PathLike[str], *, lang: Literal["en", "de"] | None = None
) -> None:
    """Write the pages, the marks and the files to upload. On failure, earlier ones stay whole.

    Raises GraderError if one of them would replace a file that the grader did not write.
    """
    check_output(Path(out), Path(results.gradebook.table.path) if results.gradebook else None)
    with open_output(Path(out)) as folder:
        Reports(folder, Wording(lang or results.lang), load_run(folder.path)).finish(results)
