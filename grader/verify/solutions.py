"""Checks that accepted solutions earn full marks in time, and that mistakes lose points."""

from collections.abc import Iterator
from dataclasses import replace

from grader.errors import Problem
from grader.execution.model import Program
from grader.grading.disclosure import disclosed
from grader.grading.exam import Exam
from grader.grading.reference import at_line
from grader.grading.runner import Runner
from grader.grading.solutions import TIME_TO_SPARE, named_parts, teachers_exam
from grader.key.model import Case, Part, Task
from grader.kinds.registry import solved_parts
from grader.kinds.trial import PASSED
from grader.languages.registry import language_of
from grader.results.model import UNDECIDED, Finding, Verdict
from grader.wording import Translated, in_all_languages, joined, numeral, told


def check_accepted(name: str, program: Program, task: Task, runner: Runner) -> Iterator[Problem]:
    parts = tuple(p.with_time(lambda time: time / TIME_TO_SPARE) for p in solved_parts(task))
    # Students' tests call it as the task states.
    as_stated = len(parts) < len(task.parts) and language_of(name).suites.own_tests_file(task.id)
    exam = teachers_exam(program, replace(task, parts=parts), runner, parts, bool(as_stated))
    for part in parts:
        for case, finding in _failures(exam, [part]):
            cause = described(finding)
            if finding.verdict is Verdict.TIMEOUT:
                cause = told(
                    "verify_tight",
                    time=numeral(f"{case.run.limits.time:.3g}"),
                    factor=TIME_TO_SPARE,
                )
            cause = told("verify_accepted", case=case.id, part=part.id, cause=cause)
            yield located_problem(name, program, finding, cause)
            break


def check_mistake(name: str, program: Program, task: Task, runner: Runner) -> Iterator[Problem]:
    named = named_parts(program)
    parts = {part.id: part for part in solved_parts(task)}
    if not parts:
        return
    if unknown := [part for part in named if part not in parts]:
        yield Problem(name, None, told("verify_no_part", part=unknown[0]))
        return
    exam = teachers_exam(program, task, runner, [parts[part] for part in named or parts])
    for wanted in [[part] for part in named] or [list(parts)]:
        # A function that is not there shows nothing about the cases.
        findings = (finding for _, finding in _failures(exam, [parts[part] for part in wanted]))
        finding = next((each for each in findings if each.verdict is not Verdict.MISSING), None)
        if finding is None:
            cause = told("verify_uncaught", parts=joined(told("word_or"), wanted))
            yield Problem(name, None, cause)
        elif finding.verdict in (Verdict.COMPILE_ERROR, *UNDECIDED):
            cause = told("verify_cannot_run", cause=described(finding))
            yield located_problem(name, program, finding, cause)


def located_problem(name: str, program: Program, finding: Finding, cause: str) -> Problem:
    if not finding.place:
        return Problem(name, None, cause)
    cause, place = at_line(cause, name, program.files[program.entry], finding.place.line)
    return Problem(*place, cause)


def _failures(exam: Exam, parts: list[Part]) -> Iterator[tuple[Case, Finding]]:
    for judged in exam.judged([(part, case) for part in parts for case in part.counted]):
        if judged.judgement.finding != PASSED:
            yield judged.case, disclosed(judged, exam.language).finding


def described(finding: Finding) -> str:
    assert finding.reason
    detail = finding.trace.error if finding.trace else in_all_languages(finding.reason)
    # In English, the verdict has the name that `results.json` gives it.
    verdict = Translated(told(f"verdict_{finding.verdict}").texts | {"en": str(finding.verdict)})
    return verdict + " (" + detail + ")"
