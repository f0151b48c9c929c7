"""Grades a class, from its download to its marks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from grader.classroom.register import Register
from grader.classroom.students import Classroom, Request, Students, ids_in
from grader.course.model import Course
from grader.errors import Advice
from grader.feedback.explainer import Explainer
from grader.feedback.fresh import FreshEvidence
from grader.feedback.further import further_from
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
from grader.log import log_step
from grader.marks.task_files import with_task_files
from grader.results.model import StudentResult
from grader.results.run import Results
from grader.wording import message


def grade_class(
    course: Course,
    request: Request,
    options: Options,
    last: Results | None = None,
    progress: Callable[[StudentResult, int], None] | None = None,
) -> Results:
    """Returns a run. `progress` gets each finished student, and the size of the class."""
    room = Classroom(course, request, last)
    course, to_keep = room.course, last if request.students else None
    # What is revealed to some students must not be remembered for the others.
    room.origin = room.origin._replace(reveal=to_keep.origin.reveal if to_keep else options.reveal)
    options = replace(options, secrets=(*room.secrets, *options.secrets))
    with ExitStack() as stack:
        local = runner = stack.enter_context(local_runner(course, options))
        # The reference never goes to a cluster, so that no answer is ever there.
        answers = checked_answers(course, local)
        roster = stack.enter_context(room.open_download(answers.key))
        students = Students(room, roster, request.students, to_keep)
        register = Register(room, students, last)
        if to_keep:
            register.keep(to_keep, answers.key)
        if options.scheduler:
            runner = stack.enter_context(cluster_runner(course, options, options.scheduler, local))
        require_confinement(runner, options)
        evidence = FreshEvidence(answers, local)
        explainer = Explainer(evidence, evidence.solution if options.reveal else None)

        def grade_one(submission: Submission) -> StudentResult:
            log_step("step_grading", name=submission.name)
            graded = grade_submission(
                submission, answers.key, runner, room.others, options.reveal, further_from(evidence)
            )
            student = explainer.student(submission, graded, runner)
            return with_task_files(student, submission, graded.work, room.names)

        grade = partial(_with_borrowed, grade_one)
        for submission, graded in _once_each(grade, students.chosen + students.teams, runner):
            if (student := register.add(submission, graded)) and progress:
                progress(student, len(students.chosen))
        confined = not runner.executor.runtime.unconfined and (not to_keep or to_keep.confined)
    warnings = [*local.cache.warnings, *runner.cache.warnings]
    if count := sum(not isinstance(each, Advice) for each in answers.notices):
        warnings.append(message("tests_not_counted", count=count))
    return register.results(confined, warnings)


def was_revealed(last: Results, students: Sequence[str]) -> bool:
    """Returns whether the last run had `--reveal` for the class, or for all of these students."""
    found = [ids_in(last, [text]) for text in students]
    earlier = (last.by_id[id_] for ids in found for id_ in ids)
    have_seen = all(found) and all(any(task.solution for task in each.tasks) for each in earlier)
    return last.origin.reveal or have_seen


def _with_borrowed(
    grade: Callable[[Submission], StudentResult], submission: Submission
) -> StudentResult:
    """Returns the result, with another student's for the tasks in which theirs counts."""
    student = grade(submission)
    lent = {work: grade(work) for work in {work for _, work in submission.borrowed}}
    results = (lent.get(submission.for_task(task.id), student) for task in student.tasks)
    return replace(student, tasks=tuple(each.tasks[n] for n, each in enumerate(results)))


def _once_each(
    grade: Callable[[Submission], StudentResult], submissions: list[Submission], runner: Runner
) -> Iterator[tuple[Submission, StudentResult]]:
    """Yields each submission's result. A team's members share one run, and so its verdicts."""
    works = {(each.entries, each.choices, each.borrowed): each for each in submissions}
    fresh = runner.each(grade, works.values())
    done: dict[object, StudentResult] = {}
    for each in submissions:
        if (work := (each.entries, each.choices, each.borrowed)) not in done:
            done[work] = next(fresh)
        yield each, done[work]
