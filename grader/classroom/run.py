"""Grades a class, from its download to its marks."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace

from grader.classroom.register import Register
from grader.classroom.students import Classroom, Request, names_in
from grader.course.model import Course
from grader.feedback.explainer import Explainer
from grader.feedback.fresh import FreshEvidence
from grader.grading.runner import Runner
from grader.grading.submission import grade_submission
from grader.grading.workers import (
    Options,
    checked_answers,
    cluster_runner,
    local_runner,
    require_confinement,
)
from grader.intake.submission import Submission
from grader.log import log
from grader.results.model import StudentResult
from grader.results.run import Results

Progress = Callable[[StudentResult, int], None]
"""Called with each finished student, and the size of the class."""


def grade_class(
    course: Course,
    request: Request,
    options: Options,
    last: Results | None = None,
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
        students = stack.enter_context(room.students(names_in(to_keep)))
        register = Register(room, students, last)
        if to_keep:
            register.keep(to_keep, answers.key)
        if options.scheduler:
            runner = stack.enter_context(cluster_runner(course, options, options.scheduler, local))
        require_confinement(runner, options)
        evidence = FreshEvidence(answers, local)
        explainer = Explainer(evidence, evidence.solution if options.reveal else None)

        def grade_one(submission: Submission) -> StudentResult:
            log.info("Grading %s", submission.name)
            graded = grade_submission(submission, answers.key, runner, room.others, options.reveal)
            return explainer.student(submission, graded)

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
