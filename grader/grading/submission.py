"""Grades one submission: finds each task's file, and examines it."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from grader.execution.model import Closed, Program
from grader.grading.exam import Exam, without_exam
from grader.grading.matching import Work, match, renamed, without_handout
from grader.grading.notes import doubts_on, notes_on
from grader.grading.rivals import doubts_on_the_file, without_ties
from grader.grading.runner import Runner
from grader.grading.wanted import Wanted, wanted
from grader.intake.submission import Submission
from grader.key.model import AnswerKey, Part, Task
from grader.kinds.registry import kind_of
from grader.kinds.trial import Further, prepared
from grader.languages.registry import program_of
from grader.log import logged_failure
from grader.reasons import Cause, Reason, because
from grader.results.model import Finding, PartResult, Review, TaskResult, Verdict
from grader.results.places import with_cell
from grader.text import stem_of, words_in


class GradedTask(NamedTuple):
    """A task's result, with the exams from which feedback can go on."""

    task: Task
    result: TaskResult
    exams: Sequence[Exam] = ()


class Graded(NamedTuple):
    tasks: list[GradedTask]
    fingerprint: str
    work: Work | None = None


def grade_submission(
    submission: Submission,
    key: AnswerKey,
    runner: Runner,
    others: Sequence[Wanted] = (),
    reveal: bool = False,
    further: Further = prepared,
) -> Graded:
    """Returns the automatic result. `others` are the course's tasks that are not graded now."""
    fingerprint = ""
    try:
        work, fingerprint = find_work(submission, key, others)
        grade = partial(grade_task, work=work, runner=runner, reveal=reveal, further=further)
        tasks = runner.with_help(grade, key.tasks)
        return Graded(tasks, fingerprint, work)
    except Closed:
        raise
    except Exception as error:  # No submission may stop the run, even through a bug of ours.
        reason = because(Cause.GRADER_FAILED, "grader_failed", cause=logged_failure(error))
        finding = Finding(Verdict.GRADER_ERROR, reason)
        return Graded([ungraded_task(task, finding) for task in key.tasks], fingerprint)


def find_work(submission: Submission, key: AnswerKey, others: Sequence[Wanted]) -> tuple[Work, str]:
    """Returns which of a submission's files answers which part, and its fingerprint."""
    contents = submission.read()
    meant = renamed(contents, submission.renames, [name for _, name in submission.choices])
    tasks = list(map(wanted, key.tasks))
    return match(without_handout(meant), tasks, others, submission.choices), contents.fingerprint


def grade_task(
    task: Task, work: Work, runner: Runner, reveal: bool = False, further: Further = prepared
) -> GradedTask:
    results: dict[str, PartResult] = {}
    exams: list[Exam] = []
    notes: list[Reason] = []
    doubts: list[Review] = []
    examine = partial(_examined, work, task, runner, further)
    work = without_ties(work, task, examine)
    for entry in dict.fromkeys(work.entries[task.id, part.id] for part in task.parts):
        if isinstance(entry, Finding):
            parts = work.parts_in(task, entry)
            results |= {part.id: without_exam(task, part, entry, reveal) for part in parts}
            continue
        with runner.attending(entry):
            exams.append(exam := exam_of(work, entry, task, runner, further))
            own = exam.results(reveal)
            notes += notes_on(exam, own, work)
            doubts += doubts_on(exam, own, work)
        for reason in islice(doubts_on_the_file(exam, own, work, examine), 1):
            doubts.append(Review(reason, task.id, file=reason.file or entry))
        results |= {part.id: replace(part, is_untouched=entry in work.untouched) for part in own}
    in_order = tuple(results[part.id] for part in task.parts)

    def located(reason: Reason) -> Reason:
        return with_cell(reason, work.sources.get(reason.file, ""))

    result = TaskResult(
        task.id,
        task.title,
        in_order,
        notes=tuple(dict.fromkeys(map(located, notes))),
        doubts=tuple(each._replace(reason=located(each.reason)) for each in doubts),
    )
    return GradedTask(task, with_sources(result, exams), exams)


def _examined(
    work: Work, task: Task, runner: Runner, further: Further, file: str, part: Part
) -> PartResult:
    if file not in work.sources:
        return without_exam(task, part, Finding(Verdict.NOT_GRADED))
    with runner.attending(file):
        return exam_of(work, file, task, runner, further, parts=[part]).results()[0]


def ungraded_task(task: Task, finding: Finding) -> GradedTask:
    parts = tuple(without_exam(task, part, finding) for part in task.parts)
    return GradedTask(task, TaskResult(task.id, task.title, parts))


def exam_of(
    work: Work,
    entry: str,
    task: Task,
    runner: Runner,
    further: Further = prepared,
    parts: Sequence[Part] = (),
) -> Exam:
    """Returns the exam of one of the student's files, on the parts that it answers."""
    program = with_provided(work.files, entry, task)
    own = {p: text for p, text in work.sources.items() if program.files.get(p) is work.files[p]}
    return Exam(runner, program, own, task, parts or work.parts_in(task, entry), further=further)


def with_sources(result: TaskResult, exams: Sequence[Exam]) -> TaskResult:
    """Returns the result with each entry, the files that it names, and those that went wrong."""
    findings = {finding for part in result.parts for finding in part.findings}
    places = {f.place for f in findings}.union(*(f.trace.places for f in findings if f.trace))
    places.update(*(part.explanation.places for part in result.parts if part.explanation))
    files, shown = {place.file for place in places if place}, {}
    for solution in (exam.solution for exam in exams):
        words = words_in(solution.source)
        shown[solution.program.entry] = solution.source
        shown |= {
            p: text for p, text in solution.sources.items() if p in files or stem_of(p) in words
        }
    return replace(result, sources=tuple(shown.items()))


def with_provided(files: dict[str, bytes], entry: str, task: Task) -> Program:
    """Returns a solution's files as a program, with the course's files beside its entry."""
    folder = posixpath.dirname(entry)
    provided = {posixpath.join(folder, name): data for name, data in task.files.items()}
    provided |= {entry: files[entry]}
    names = {name.casefold() for name in provided}
    # An output file from the student's own last run would be appended to, or taken for new.
    stale = {posixpath.join(folder, name) for name in task.written}
    folders = {folder for name in names for folder in _folders(name)}
    rest = {
        path: data
        for path, data in files.items()
        if path not in stale
        and (name := path.casefold()) not in folders
        and names.isdisjoint((name, *_folders(name)))
    }
    kinds = [(part, kind_of(task, part)) for part in task.parts]
    used = (name for p, kind in kinds for name in (*kind.names(task, p), *kind.others(p)))
    return program_of(provided | rest, entry, tuple(used))


def _folders(path: str) -> list[str]:
    return [path[:end] for end, character in enumerate(path) if character == "/"]
