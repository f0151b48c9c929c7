"""Sets up the workers and the cache for a course, and grades a class with them."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.course.model import Course
from grader.errors import CourseError, GraderError
from grader.execution.model import Executor, Setup
from grader.execution.pool import Pool, usable_cores
from grader.feedback.explaining import Explaining
from grader.intake.roster import open_roster
from grader.judging.answers import build_answers
from grader.judging.cache import Cache
from grader.judging.grading import grade_submission
from grader.judging.results import Results, StudentResult
from grader.judging.runner import Runner
from grader.wording import message

Progress = Callable[[StudentResult, int], None]
"""Called with each finished student, and the size of the class."""


@dataclass(frozen=True)
class Options:
    jobs: int | None = None
    cache: bool = False
    trust: bool = False
    scheduler: str | None = None
    secrets: tuple[Path, ...] = ()
    """What student code must not read, besides the course."""
    reveal: bool = False


def local_runner(course: Course, options: Options) -> Runner:
    if options.jobs is not None and options.jobs < 1:
        raise GraderError("The number of jobs must be at least 1.")
    jobs = usable_cores() if options.scheduler else options.jobs or usable_cores()
    return _runner(course, options, Pool(_setup(course, options), jobs))


def grade_class(
    course: Course, source: Path, options: Options, progress: Progress | None = None
) -> Results:
    options = replace(options, secrets=(source, *options.secrets))
    with ExitStack() as stack:
        names = [name for task in course.settings.tasks for name in (task.id, *task.aliases)]
        local = runner = stack.enter_context(local_runner(course, options))
        # The reference never goes to a cluster, so that no answer is ever there.
        answers = build_answers(course, local)
        if answers.problems:
            raise CourseError(answers.problems)
        roster = stack.enter_context(open_roster(source, names))
        if options.scheduler:
            from grader.execution.cluster import Cluster

            cluster = Cluster(_setup(course, options), options.scheduler, options.jobs)
            runner = stack.enter_context(_runner(course, options, cluster, local))
        unconfined = runner.executor.runtime.unconfined
        if unconfined and not options.trust:
            raise GraderError(
                f"Student code cannot be confined here: {unconfined}. It could read the answers "
                "and change your files. Grade on Linux 5.13 or later, or pass --trust if you "
                "trust every submission."
            )
        explainer = Explaining(answers, local, options.reveal)
        students = []
        submissions = roster.submissions
        grade_one = partial(grade_submission, key=answers.key, runner=runner, explainer=explainer)
        for student in runner.each(grade_one, submissions):
            students.append(student)
            if progress:
                progress(student, len(submissions))
    strays = (message("stray", file=name) for name in roster.strays)
    warnings = (*strays, *(local.cache.warnings | runner.cache.warnings))
    return Results(course.title, course.settings.lang, tuple(students), not unconfined, warnings)


def _setup(course: Course, options: Options) -> Setup:
    secrets = (course.folder, *options.secrets)
    return Setup(course.settings.packages, tuple(str(path.absolute()) for path in secrets))


def _runner(
    course: Course, options: Options, executor: Executor, home: Runner | None = None
) -> Runner:
    return Runner(executor, Cache(course.folder / ".grader" if options.cache else None), home)
