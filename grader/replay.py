"""Runs one student's case again, hidden or not, and keeps all of it for the teacher."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from grader import values
from grader.classroom import Classroom, Request
from grader.course.model import Course
from grader.errors import GraderError
from grader.execution.model import READ_MARK, WHOLE_PROGRAM, Call, Console, Outcome, Program, Run
from grader.execution.reply import read_reply
from grader.history.last_run import LastRun
from grader.intake.matching import Unmatched
from grader.judging.cache import Cache
from grader.judging.grading import find_work, marking_of
from grader.judging.key import AnswerKey, Case, Part, Task
from grader.judging.marking import Marking
from grader.judging.reading import NO_ANSWER, Reading
from grader.judging.results import CaseResult, Example, Finding, Verdict
from grader.judging.runner import Runner
from grader.judging.show import show
from grader.session import Options, checked_answers, local_runner, require_confinement
from grader.wording import Message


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


class _Recorder(Runner):
    """Runs afresh, and keeps the latest outcome."""

    latest: Outcome | None = None

    def outcomes(self, program: Program, runs: Sequence[Run]) -> Iterator[Outcome]:
        for outcome in super().outcomes(program, runs):
            self.latest = self.latest or outcome  # A checker runs after the student's code.
            yield outcome


def replay(
    course: Course, request: Request, typed: str | None, options: Options, last: LastRun | None
) -> Replay:
    room = _room(course, request, typed or "")
    secrets = (room.source, *filter(None, [request.gradebook]), *options.secrets)
    with local_runner(room.course, replace(options, secrets=secrets)) as runner:
        key = checked_answers(room.course, runner).key
        require_confinement(runner, options)
        with room.students(last.students if last else ()) as students:
            student = students.chosen[0]
            work, _ = find_work(student, key, room.others)
        verdicts = _verdicts(last, student.id)
        name, (task, part, case) = _case(key, typed, verdicts)
        done = Replay(student.name, name, Finding(Verdict.MISSING), _given(case))
        entry = work.entries[task.id, part.id]
        if isinstance(entry, Unmatched):
            verdict = Verdict.NOT_GRADED if entry.needs_review else Verdict.MISSING
            return done._replace(finding=Finding(verdict, entry.cause))
        marking = marking_of(work, entry, task, runner)
        marking.decide([each for each in task.parts if work.entries[task.id, each.id] == entry])
        return _run(done._replace(file=entry, earlier=verdicts.get(name)), marking, part, case)


def _room(course: Course, request: Request, typed: str) -> Classroom:
    """A case may be of a task that the last run left out."""
    room, task = Classroom(course, request), re.split(r"[./:]", typed)[0]
    if any(other.id == task for other in room.others):
        gradebook = room.gradebook  # It names the students, and may have no column for this task.
        room = Classroom(course, replace(request, tasks=(task,), gradebook=None, column=None))
        room.gradebook = gradebook
    return room


def _run(done: Replay, decided: Marking, part: Part, case: Case) -> Replay:
    recorder = _Recorder(decided.runner.executor, Cache(None), decided.runner)
    marking = Marking(recorder, decided.program, decided.sources, decided.task)
    marking.readings = decided.readings
    # With a console, all that is printed is kept, and not only its two ends.
    case = replace(case, run=case.run._replace(shown=True, console=case.run.console or Console("")))
    [(_, result)] = marking.judged([(part, case)])
    reading, outcome = marking.readings[part.id], recorder.latest
    if outcome is None or not isinstance(reading, Reading):
        return done._replace(finding=result.finding)
    example = _answered(done.example, case, result, reading, outcome)
    return done._replace(
        finding=result.finding, example=example, reading=reading.describe(), cpu=outcome.cpu
    )


def _given(case: Case) -> Example:
    console, calls = case.run.console, case.run.calls
    is_program = calls[0].function == WHOLE_PROGRAM
    return Example(
        "" if is_program or case.is_text else "\n".join(map(_call, calls)),
        case.text if case.is_text else console.text if console and is_program else None,
        case.expected if is_program else _whole(case.expected),
        None,
        "",
        files=console.files if console else (),
    )


def _answered(
    given: Example, case: Case, result: CaseResult, reading: Reading, outcome: Outcome
) -> Example:
    judged = result.example or given
    example = judged._replace(call=given.call, text=given.text, files=given.files)
    if case.is_simple:
        got = reading.answer(case, outcome, read_reply(outcome.reply))
        shown = judged.got if got is NO_ANSWER else _whole(got)
        example = example._replace(expected=given.expected, got=shown)
    elif case.run.calls[0].function == WHOLE_PROGRAM and not judged.about:
        example = example._replace(expected=given.expected)
    return example._replace(printed=outcome.printed.replace(READ_MARK, ""))


def _call(call: Call) -> str:
    keywords = (f"{name}={_whole(each)}" for name, each in values.loads(call.keywords).items())
    return f"{call.function}({', '.join((*map(_whole, values.loads(call.args)), *keywords))})"


def _whole(value: Any) -> str:
    return show(value, values.MAX_BYTES)


def _verdicts(last: LastRun | None, student: str) -> dict[str, str]:
    tasks = last.entries.get(student, {}).get("tasks", []) if last else []
    return {
        f"{task['id']}.{part['id']}.{case['id']}": case["verdict"]
        for task in tasks
        for part in task["parts"]
        for case in part["cases"]
    }


def _case(
    key: AnswerKey, typed: str | None, verdicts: dict[str, str]
) -> tuple[str, tuple[Task, Part, Case]]:
    """The case that is named. Within a task or part, the first that failed in the last run."""
    cases = {
        f"{task.id}.{part.id}.{case.id}": (task, part, case)
        for task in key.tasks
        for part in task.parts
        for case in part.cases
    }
    name = (typed or "").replace("/", ".").replace(":", ".")
    found = [each for each in cases if f".{each}".endswith(f".{name}")]
    if len(found) > 1:
        raise GraderError(f"`{typed}` fits several cases: {', '.join(found)}")
    within = [each for each in cases if not name or f".{name}." in f".{each}"]
    found = found or [each for each in within if verdicts.get(each, "passed") != "passed"] or within
    if not found:
        some = ", ".join(list(cases)[:3])
        raise GraderError(
            f"The graded tasks have no case `{typed or ''}`. Their cases are named like: {some}"
        )
    return found[0], cases[found[0]]
