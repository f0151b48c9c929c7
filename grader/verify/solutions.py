"""Checks that accepted solutions earn full marks in time, and that mistakes lose points."""

from collections.abc import Iterator
from dataclasses import replace

from grader.errors import Problem
from grader.execution.model import Program
from grader.grading.disclosure import disclosed
from grader.grading.exam import Exam
from grader.grading.runner import Runner
from grader.grading.solutions import TIME_TO_SPARE, named_parts, teachers_exam
from grader.key.model import Case, Part, Task
from grader.kinds.trial import PASSED
from grader.results.model import UNDECIDED, Finding, Verdict
from grader.wording import Wording


def check_accepted(name: str, program: Program, task: Task, runner: Runner) -> Iterator[Problem]:
    parts = tuple(part.with_time(lambda time: time / TIME_TO_SPARE) for part in task.parts)
    exam = teachers_exam(program, replace(task, parts=parts), runner, parts)
    for part in parts:
        for case, finding in _failures(exam, [part]):
            cause = _describe(finding)
            if finding.verdict is Verdict.TIMEOUT:
                cause = (
                    f"it needs over {case.run.limits.time:.3g} s, "
                    f"and the time limit must be {TIME_TO_SPARE} times what it needs"
                )
            cause = f"must earn full marks, but fails case {case.id} of {part.id}: {cause}"
            yield Problem(name, finding.place and finding.place.line, cause)
            break


def check_mistake(name: str, program: Program, task: Task, runner: Runner) -> Iterator[Problem]:
    named = named_parts(program)
    parts = {part.id: part for part in task.parts}
    if unknown := [part for part in named if part not in parts]:
        yield Problem(name, None, f"names the part `{unknown[0]}`, which the task does not have")
        return
    exam = teachers_exam(program, task, runner, [parts[part] for part in named or parts])
    for wanted in [[part] for part in named] or [list(parts)]:
        # A function that is not there shows nothing about the cases.
        findings = (finding for _, finding in _failures(exam, [parts[part] for part in wanted]))
        finding = next((each for each in findings if each.verdict is not Verdict.MISSING), None)
        if finding is None:
            cause = f"must lose points, but no case of {' or '.join(wanted)} catches it"
            yield Problem(name, None, cause)
        elif finding.verdict in (Verdict.COMPILE_ERROR, *UNDECIDED):
            line = finding.place and finding.place.line
            yield Problem(name, line, f"cannot be run: {_describe(finding)}")


def _failures(exam: Exam, parts: list[Part]) -> Iterator[tuple[Case, Finding]]:
    for judged in exam.judged([(part, case) for part in parts for case in part.counted]):
        if judged.judgement.finding != PASSED:
            yield judged.case, disclosed(judged, exam.language).finding


def _describe(finding: Finding) -> str:
    assert finding.reason
    detail = finding.trace.error if finding.trace else Wording("en")(finding.reason)
    return f"{finding.verdict} ({detail})"
