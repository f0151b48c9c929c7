"""Opens the workers and the cache for a course."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.course.load import read_course
from grader.course.model import Course
from grader.errors import CourseError, GraderError
from grader.execution.model import Executor, Setup
from grader.execution.pool import Pool, usable_cores
from grader.grading.answers import Answers, build_answers
from grader.grading.cache import Cache
from grader.grading.runner import Runner
from grader.languages.registry import HOSTS
from grader.log import log_step
from grader.wording import told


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
        raise GraderError(told("jobs_too_few"))
    jobs = usable_cores() if options.scheduler else options.jobs or usable_cores()
    return _runner(course, options, Pool(_setup(course, options), jobs))


def cluster_runner(course: Course, options: Options, address: str, home: Runner) -> Runner:
    from grader.execution.cluster import Cluster

    return _runner(course, options, Cluster(_setup(course, options), address, options.jobs), home)


def checked_course(folder: Path) -> Course:
    """Returns the course in a folder. Raises CourseError with all of its faults."""
    course, problems = read_course(folder)
    if problems:
        # The author should hear of a crashing reference now, and not after mending the rest.
        with suppress(GraderError), local_runner(course, Options()) as runner:
            problems += build_answers(course, runner).problems
        raise CourseError(problems)
    return course


def checked_answers(course: Course, runner: Runner) -> Answers:
    answers = build_answers(course, runner)
    if answers.problems:
        raise CourseError(answers.problems)
    log_step("step_answered", groups=len(answers.groups))
    return answers


def require_confinement(runner: Runner, options: Options) -> None:
    if (unconfined := runner.executor.runtime.unconfined) and not options.trust:
        raise GraderError(told("confinement_needed", cause=unconfined))


def _setup(course: Course, options: Options) -> Setup:
    secrets = (course.folder, *options.secrets)
    return Setup(HOSTS, course.settings.packages, tuple(str(path.absolute()) for path in secrets))


def _runner(
    course: Course, options: Options, executor: Executor, home: Runner | None = None
) -> Runner:
    return Runner(executor, Cache(course.folder / ".grader" if options.cache else None), home)
