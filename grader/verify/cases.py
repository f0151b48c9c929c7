"""Checks a group's cases: valid, repeatable, varied, and accepted by the checker."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from grader import values
from grader.course.load import TASKS_FILE
from grader.errors import Advice, Fault, Problem
from grader.execution.model import Run
from grader.grading.answers import Answers, GroupAnswers
from grader.grading.judge import AUTHORING_LIMITS, checker_run
from grader.grading.reference import CHECKER, INPUTS, Absent
from grader.grading.runner import Runner
from grader.key import model as key
from grader.values.compare import same
from grader.values.show import show
from grader.wording import told


def constant_answers(answers: Answers) -> Iterator[Advice]:
    """Yields a warning for each group on which a program that ignores its input earns much."""
    for each in answers.groups:
        if not (each.group.is_generated and each.group.points and each.cases):
            continue
        [(answer, count)] = Counter(values.dumps(_answer(c)) for c in each.cases).most_common(1)
        # With only two possible answers, one of them must take half.
        yes_or_no = all(type(case.expected) is bool for case in each.cases)
        if count > 1 and Fraction(count, len(each.cases)) > Fraction(3 if yes_or_no else 1, 4):
            cause = told(
                "verify_constant",
                answer=show(values.loads(answer), 40),
                passed=count,
                total=len(each.cases),
                group=each.group.id,
            )
            yield Advice(TASKS_FILE, each.group.line(), cause)


def left_to_chance(answers: Answers) -> Iterator[Advice]:
    """Yields a warning for each part whose answers depend on how random numbers are drawn."""
    parts = {id(e.part): e.part for e in answers.groups if any(c.by_chance for c in e.cases)}
    for part in parts.values():
        cause = told("verify_chance", part=part.id)
        yield Advice(TASKS_FILE, part.line(), cause)


def _answer(case: key.Case) -> object:
    """Returns all that a case demands."""
    changed = {n: value for n, value in case.arguments.items() if n not in case.kept}
    printed = case.printed if case.expected is None else ""
    more = list(filter(None, (case.raised, changed, case.files, printed, case.status)))
    return (case.expected, *more) if more else case.expected


def check_group(answers: GroupAnswers, runner: Runner) -> Iterator[Problem]:
    if INPUTS in answers.reference.files:
        yield from _check_valid(answers, runner)
    if answers.problems:
        return
    if answers.part.checker:
        yield from _check_checker(answers.part.checker, answers, runner)
    again = replace(answers, inputs=[], cases=[], problems=[]).fill(runner)
    yield from again.problems
    if again.inputs != answers.inputs and not again.problems:
        cause: str = told("verify_generator", name=answers.group.generate)
        yield Problem(TASKS_FILE, answers.group.line("generate"), cause)
        return
    for number, (first, second) in enumerate(zip(answers.cases, again.cases, strict=False), 1):
        if not same(_answer(first), _answer(second)):
            cause = answers.unsteady(number, _answer(first), _answer(second))
            yield Problem(TASKS_FILE, answers.inputs[number - 1].line, cause)
            return


def _check_valid(answers: GroupAnswers, runner: Runner) -> Iterator[Problem]:
    calls = (each.given.for_authors._replace(function="valid") for each in answers.inputs)
    runs = [Run((call,), AUTHORING_LIMITS) for call in calls]
    verdicts, invalid = answers.reference.returned(INPUTS, runs, runner), set()
    for number, (_, line, _) in enumerate(answers.inputs, 1):
        try:
            if not next(verdicts) and line not in invalid:
                invalid.add(line)
                yield Problem(TASKS_FILE, line, told("verify_invalid", case=answers.name(number)))
        except Fault as fault:
            if not isinstance(fault, Absent):
                context = told("verify_valid_of", case=answers.name(number))
                yield answers.reference.problem(fault, INPUTS, line, context)
            return


def _check_checker(checker: str, answers: GroupAnswers, runner: Runner) -> Iterator[Problem]:
    reference, line = answers.reference, answers.part.line("checker")
    answered = [(n, case) for n, case in enumerate(answers.cases, 1) if not case.raised]
    runs = [checker_run(checker, case, case.expected) for _, case in answered]
    verdicts = reference.returned(CHECKER, runs, runner)
    for number, _ in answered:
        try:
            if next(verdicts) is not True:
                raise Fault(told("verify_checker"))
        except Fault as fault:
            yield reference.problem(fault, CHECKER, line, answers.name(number))
            return
