"""Proves a course sound, or says where it is not."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from grader import values
from grader.course.load import TASKS_FILE
from grader.errors import Problem
from grader.execution.model import Language, Program, Run
from grader.judging import key
from grader.judging.answers import Answers, GroupAnswers
from grader.judging.checking import AUTHORING_LIMITS, CHECKER, checker_run
from grader.judging.compare import same
from grader.judging.marking import Marking
from grader.judging.reference import INPUTS, Absent, Fault
from grader.judging.results import UNDECIDED, Finding, Verdict
from grader.judging.runner import Runner
from grader.judging.show import show
from grader.judging.solutions import marking_of, named_parts, solutions
from grader.wording import Wording

TIME_TO_SPARE = 3


class Advice(Problem):
    """Worth mending, though the course is sound with it."""


class Check(NamedTuple):
    name: str
    run: Callable[[], Iterator[Problem]]


def checks(answers: Answers, runner: Runner) -> Iterator[Check]:
    """The runner must have no cache, or nothing would be run a second time."""
    for task in answers.key.tasks:
        groups = [group for group in answers.groups if group.task.id == task.id]
        for group in groups:
            name = f"{task.id}/{group.part.id}/{group.group.id}"
            yield Check(name, partial(_check_group, group, runner))
        if not groups or any(group.problems or not group.cases for group in groups):
            continue  # Solutions cannot be judged against half a key.
        reference = groups[0].reference
        for folder, check in (("accepted", _check_accepted), ("mistakes", _check_mistake)):
            for name, program in solutions(reference, folder, task):
                if runner.version(program.language):
                    yield Check(name, partial(check, name, program, task, runner))


def warnings(answers: Answers, runner: Runner) -> Iterator[Advice]:
    yield from _constant_answers(answers)
    if runner.version(Language.JAVA) is None:
        for reference in {each.task.id: each.reference for each in answers.groups}.values():
            for folder in ("accepted", "mistakes"):
                if any((reference.folder / folder).rglob("*.java")):
                    cause = "its Java solutions were not checked, as there is no JDK"
                    yield Advice(f"{reference.name}/{folder}", None, cause)


def _constant_answers(answers: Answers) -> Iterator[Advice]:
    """Where a program that ignores its input would earn much."""
    for each in answers.groups:
        if not (each.group.is_generated and each.group.points and each.cases):
            continue
        [(answer, count)] = Counter(values.dumps(_answer(c)) for c in each.cases).most_common(1)
        # With only two possible answers, one of them must take half.
        yes_or_no = all(type(case.expected) is bool for case in each.cases)
        if count > 1 and Fraction(count, len(each.cases)) > Fraction(3 if yes_or_no else 1, 4):
            cause = (
                f"the constant answer {show(values.loads(answer), 40)} passes {count} of the "
                f"{len(each.cases)} cases of `{each.group.id}`; vary the inputs more"
            )
            yield Advice(TASKS_FILE, each.group.line(), cause)


def _answer(case: key.Case) -> object:
    """All that a case demands."""
    changed = {n: value for n, value in case.arguments.items() if n not in case.kept}
    more = [
        each
        for each in (
            case.raised,
            changed,
            case.files,
            case.printed if case.expected is None else "",
        )
        if each
    ]
    return (case.expected, *more) if more else case.expected


def _check_group(answers: GroupAnswers, runner: Runner) -> Iterator[Problem]:
    if INPUTS in answers.reference.files:
        yield from _check_valid(answers, runner)
    if answers.problems:
        return
    if answers.part.checker:
        yield from _check_checker(answers.part.checker, answers, runner)
    again = replace(answers, inputs=[], cases=[], problems=[]).fill(runner)
    yield from again.problems
    if again.inputs != answers.inputs and not again.problems:
        cause = f"`{answers.group.generate}` is not deterministic; take all chance from `rng`"
        yield Problem(TASKS_FILE, answers.group.line("generate"), cause)
        return
    for number, (first, second) in enumerate(zip(answers.cases, again.cases, strict=False), 1):
        if not same(_answer(first), _answer(second)):
            cause = (
                f"{answers.reference.name}/{answers.reference.solution} is not deterministic: on "
                f"{answers.name(number)} it answered {show(_answer(first), 40)}, "
                f"then {show(_answer(second), 40)}"
            )
            yield Problem(TASKS_FILE, answers.inputs[number - 1].line, cause)
            return


def _check_valid(answers: GroupAnswers, runner: Runner) -> Iterator[Problem]:
    reference = answers.reference
    runs = [
        Run((given.for_authors._replace(function="valid"),), AUTHORING_LIMITS)
        for given in answers.inputs
    ]
    outcomes = runner.outcomes(reference.program(INPUTS), runs)
    invalid: dict[int, int] = {}
    for number, (given, run) in enumerate(zip(answers.inputs, runs, strict=True), 1):
        try:
            if not reference.value(run, next(outcomes)):
                invalid.setdefault(given.line, number)
        except Absent:
            return
        except Fault as fault:
            yield reference.problem(fault, INPUTS, given.line, f"valid() of {answers.name(number)}")
            break
    for line, number in invalid.items():
        yield Problem(TASKS_FILE, line, f"{answers.name(number)} is not valid()")


def _check_checker(checker: str, answers: GroupAnswers, runner: Runner) -> Iterator[Problem]:
    reference, line = answers.reference, answers.part.line("checker")
    answered = [(n, case) for n, case in enumerate(answers.cases, 1) if not case.raised]
    runs = [checker_run(checker, case, case.expected) for _, case in answered]
    outcomes = runner.outcomes(reference.program(CHECKER), runs)
    for (number, _), run in zip(answered, runs, strict=True):
        try:
            if reference.value(run, next(outcomes)) is not True:
                raise Fault("it must return True for the reference's own answer")
        except Fault as fault:
            yield reference.problem(fault, CHECKER, line, answers.name(number))
            return


def _check_accepted(
    name: str, program: Program, task: key.Task, runner: Runner
) -> Iterator[Problem]:
    marking = marking_of(program, _hurried(task), runner)
    for part in marking.task.parts:
        for case, finding in _failures(marking, [part]):
            cause = _describe(finding)
            if finding.verdict is Verdict.TIMEOUT:
                cause = (
                    f"it needs over {case.run.limits.time:.3g} s, "
                    f"and the time limit must be {TIME_TO_SPARE} times what it needs"
                )
            cause = f"must earn full marks, but fails case {case.id} of {part.id}: {cause}"
            yield Problem(name, finding.place and finding.place.line, cause)
            break


def _check_mistake(
    name: str, program: Program, task: key.Task, runner: Runner
) -> Iterator[Problem]:
    named = named_parts(program)
    parts = {part.id: part for part in task.parts}
    if unknown := [part for part in named if part not in parts]:
        yield Problem(name, None, f"names the part `{unknown[0]}`, which the task does not have")
        return
    marking = marking_of(program, task, runner, [parts[part] for part in named])
    for wanted in [[part] for part in named] or [list(parts)]:
        # A function that is not there shows nothing about the cases.
        findings = (finding for _, finding in _failures(marking, [parts[part] for part in wanted]))
        finding = next((each for each in findings if each.verdict is not Verdict.MISSING), None)
        if finding is None:
            cause = f"must lose points, but no case of {' or '.join(wanted)} catches it"
            yield Problem(name, None, cause)
        elif finding.verdict in (Verdict.COMPILE_ERROR, *UNDECIDED):
            line = finding.place and finding.place.line
            yield Problem(name, line, f"cannot be run: {_describe(finding)}")


def _hurried(task: key.Task) -> key.Task:
    parts = (part.with_time(lambda time: time / TIME_TO_SPARE) for part in task.parts)
    return replace(task, parts=tuple(parts))


def _failures(marking: Marking, parts: list[key.Part]) -> Iterator[tuple[key.Case, Finding]]:
    cases = [(p, case) for p in parts for case in p.counted]
    findings = ((case, result.finding) for case, result in marking.judged(cases))
    return ((case, finding) for case, finding in findings if finding.verdict is not Verdict.PASSED)


def _describe(finding: Finding) -> str:
    assert finding.reason
    detail = finding.trace.error if finding.trace else Wording("en")(finding.reason)
    return f"{finding.verdict} ({detail})"
