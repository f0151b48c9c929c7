"""Sets up the workers and the cache for a course, and grades a class with them."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.classroom import Classroom, Request
from grader.course.model import Course
from grader.errors import CourseError, GraderError
from grader.execution.model import Executor, Setup
from grader.execution.pool import Pool, usable_cores
from grader.feedback.explaining import Explaining
from grader.history.last_run import LastRun
from grader.intake.submission import Submission
from grader.judging.answers import Answers, build_answers
from grader.judging.cache import Cache
from grader.judging.grading import grade_submission
from grader.judging.results import Results, StudentResult
from grader.judging.runner import Runner
from grader.register import Register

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


def checked_answers(course: Course, runner: Runner) -> Answers:
    answers = build_answers(course, runner)
    if answers.problems:
        raise CourseError(answers.problems)
    return answers


def require_confinement(runner: Runner, options: Options) -> None:
    if (unconfined := runner.executor.runtime.unconfined) and not options.trust:
        raise GraderError(
            f"Student code cannot be confined here: {unconfined}. It could read the answers "
            "and change your files. Grade on Linux 5.13 or later, or pass --trust if you "
            "trust every submission."
        )


def grade_class(
    course: Course,
    request: Request,
    options: Options,
    last: LastRun | None = None,
    progress: Progress | None = None,
) -> Results:
    room = Classroom(course, request)
    course, to_keep = room.course, last if request.students else None
    secrets = (room.source, *filter(None, [request.gradebook]), *options.secrets)
    options = replace(options, secrets=secrets)
    with ExitStack() as stack:
        local = runner = stack.enter_context(local_runner(course, options))
        # The reference never goes to a cluster, so that no answer is ever there.
        answers = checked_answers(course, local)
        students = stack.enter_context(room.students(to_keep.students if to_keep else ()))
        register = Register(room, students, last)
        if to_keep:
            register.keep(to_keep)
        if options.scheduler:
            from grader.execution.cluster import Cluster

            cluster = Cluster(_setup(course, options), options.scheduler, options.jobs)
            runner = stack.enter_context(_runner(course, options, cluster, local))
        require_confinement(runner, options)
        explainer = Explaining(answers, local, options.reveal)
        grade_one = partial(
            grade_submission,
            key=answers.key,
            runner=runner,
            explainer=explainer,
            others=room.others,
        )
        for submission, graded in _once_each(grade_one, students.chosen + students.teams, runner):
            if (student := register.add(submission, graded)) and progress:
                progress(student, len(students.chosen))
        confined = not runner.executor.runtime.unconfined and (not to_keep or to_keep.confined)
    return register.results(confined, local.cache.warnings | runner.cache.warnings)


def _once_each(
    grade: Callable[[Submission], StudentResult], submissions: list[Submission], runner: Runner
) -> Iterator[tuple[Submission, StudentResult]]:
    """The members of a team share one run, and so cannot get different verdicts."""
    works = {(each.entries, each.choices): each for each in submissions}
    fresh = runner.each(grade, works.values())
    done: dict[object, StudentResult] = {}
    for each in submissions:
        if (work := (each.entries, each.choices)) not in done:
            done[work] = next(fresh)
        yield each, done[work]


def _setup(course: Course, options: Options) -> Setup:
    secrets = (course.folder, *options.secrets)
    return Setup(course.settings.packages, tuple(str(path.absolute()) for path in secrets))


def _runner(
    course: Course, options: Options, executor: Executor, home: Runner | None = None
) -> Runner:
    return Runner(executor, Cache(course.folder / ".grader" if options.cache else None), home)
