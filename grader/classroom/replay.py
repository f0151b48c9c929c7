"""Runs one student's case again, hidden or not, and keeps all of it for the teacher."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from grader import values
from grader.classroom.students import Classroom, Request, Students
from grader.course.model import Course
from grader.errors import GraderError
from grader.execution.model import Console
from grader.feedback.fresh import FreshEvidence
from grader.feedback.further import further_from
from grader.grading.cache import Cache
from grader.grading.disclosure import disclosed, example_of, question
from grader.grading.exam import Exam
from grader.grading.runner import Runner
from grader.grading.submission import exam_of, find_work
from grader.grading.workers import Options, checked_answers, local_runner, require_confinement
from grader.key.model import AnswerKey, Case, Part, Task
from grader.kinds.output import unmarked
from grader.kinds.registry import kind_of
from grader.kinds.trial import PASSED
from grader.languages.registry import LANGUAGES
from grader.results.model import Example, Finding
from grader.results.run import Results
from grader.wording import Message, told


class Replay(NamedTuple):
    student: str
    case: str
    """As `task.part.case`."""
    finding: Finding
    example: Example
    """With nothing cut short."""
    file: str = ""
    reading: tuple[Message, ...] = ()
    cpu: float | None = None
    earlier: str | None = None
    """The verdict of the last run."""
    sources: tuple[tuple[str, str], ...] = ()


def replay(
    course: Course, request: Request, typed: str | None, options: Options, last: Results | None
) -> Replay:
    """Runs the case that a teacher typed, for the student whom the request names."""
    room = _room(course, request, typed or "")
    with local_runner(
        room.course, replace(options, secrets=(*room.secrets, *options.secrets))
    ) as runner:
        answers = checked_answers(room.course, runner)
        key, further = answers.key, further_from(FreshEvidence(answers, runner))
        require_confinement(runner, options)
        with room.open_download(key) as roster:
            student = Students(room, roster, request.students, last).chosen[0]
            verdicts = _verdicts(last, student.id)
            name, (task, part, case) = _case(key, typed, verdicts)
            work, _ = find_work(student.for_task(task.id), key, room.others)
        example = question(kind_of(task, part), case, LANGUAGES[0], values.MAX_BYTES)
        if isinstance(entry := work.entries[task.id, part.id], Finding):
            return Replay(student.name, name, entry, example)
        done = Replay(student.name, name, PASSED, example, file=entry, earlier=verdicts.get(name))
        exam = exam_of(work, entry, task, runner, further)
        if exam.has_guessed:
            exam.results()  # The verdicts may change how the program is read.
        return _run(done, exam, part, case)


def _room(course: Course, request: Request, typed: str) -> Classroom:
    """Returns the classroom, with the typed case's task even if the last run left that out."""
    room, task = Classroom(course, request), re.split(r"[./:]", typed)[0]
    if any(other.id == task for other in room.others):
        gradebook = room.gradebook  # It names the students, and may have no column for this task.
        room = Classroom(course, replace(request, tasks=(task,), gradebook=None, column=None))
        room.gradebook = gradebook
    return room


def _run(done: Replay, exam: Exam, part: Part, case: Case) -> Replay:
    solution = exam.solution
    solution.known.clear()
    solution.outcomes = partial(
        Runner(exam.runner.executor, Cache(None)).outcomes, solution.program
    )
    # With a console, all that is printed is kept, and not only its two ends.
    console = None if case.run.session else case.run.console or Console("")
    case = replace(case, run=case.run._replace(shown=True, console=console))
    [judged] = exam.judged([(part, case)])
    finding = disclosed(judged, exam.language, reveal=True).finding
    done = done._replace(finding=finding, sources=tuple(solution.sources.items()))
    if judged.trial is None:
        return done
    whole = judged._replace(judgement=judged.judgement._replace(calls=None))
    example = example_of(whole, exam.language, values.MAX_BYTES) or done.example
    outcome = judged.trial.outcome
    example = example._replace(printed=unmarked(outcome.errors + outcome.printed))
    return done._replace(
        example=example, reading=exam.described(part), cpu=judged.trial.outcome.cpu
    )


def _verdicts(last: Results | None, student: str) -> dict[str, str]:
    tasks = last.by_id[student].tasks if last and student in last.by_id else ()
    return {
        f"{task.id}.{part.id}.{case.id}": case.finding.verdict
        for task in tasks
        for part in task.parts
        for group in part.groups
        for case in group.cases
    }


def _case(
    key: AnswerKey, typed: str | None, verdicts: dict[str, str]
) -> tuple[str, tuple[Task, Part, Case]]:
    """Returns the named case, or the first of a named task or part that failed last time."""
    cases = {
        f"{task.id}.{part.id}.{case.id}": (task, part, case)
        for task in key.tasks
        for part in task.parts
        for case in part.cases
    }
    name = (typed or "").replace("/", ".").replace(":", ".")
    found = [each for each in cases if f".{each}".endswith(f".{name}")]
    if len(found) > 1:
        raise GraderError(told("replay_case_ambiguous", text=typed, cases=", ".join(found)))
    within = [each for each in cases if not name or f".{name}." in f".{each}"]
    within = within or [each for each in cases if f".{name}-" in f".{each}"]
    found = found or [each for each in within if verdicts.get(each, "passed") != "passed"] or within
    if not found:
        some = ", ".join(list(cases)[:3])
        raise GraderError(told("replay_case_unknown", text=typed or "", cases=some))
    return found[0], cases[found[0]]
