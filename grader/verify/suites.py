"""Checks a task's tests: the reference passes them again, and they tell its mistakes apart."""

from collections.abc import Iterator
from dataclasses import replace

from grader.errors import Advice, Problem
from grader.feedback.attempts import RIGHT
from grader.feedback.suites import is_beyond_chance, mistakes_under_test
from grader.grading.reference import Reference
from grader.grading.runner import Runner
from grader.grading.solutions import teachers_exam
from grader.key.model import Part, Task
from grader.kinds.trial import PASSED
from grader.wording import told


def check_steady(reference: Reference, task: Task, part: Part, runner: Runner) -> Iterator[Problem]:
    """Yields a problem for each test that the reference fails with other random numbers."""
    program = reference.program(reference.solution)
    exam = teachers_exam(program, task, runner, [replace(part, rules=None)])
    again = [(part, replace(case, run=case.run._replace(luck=1))) for case in part.cases]
    for each in exam.judged(again):
        if each.judgement.finding != PASSED and (test := each.case.run.test):
            file = f"{reference.name}/tests/{test.name.partition('::')[0]}"
            yield Problem(file, None, told("verify_test_unsteady", test=test.name))


def check_named(reference: Reference, task: Task, part: Part, runner: Runner) -> Iterator[Problem]:
    """Yields why a mistake would never be named."""
    mistakes = mistakes_under_test(reference, task, part, runner)
    answers = {file: list(each.answers(part.counted)) for file, each in mistakes.items()}
    for file, mistake in mistakes.items():
        if not mistake.hint:
            yield Advice(file, None, told("verify_no_hint"))
        if not is_beyond_chance(answers[file]):
            continue
        for twin in (e for f, e in mistakes.items() if f != file and answers[f] == answers[file]):
            cause = told("verify_twins", name=twin.name, part=part.id)
            yield (Problem if mistake.hint and twin.hint else Advice)(file, None, cause)
    yield from (
        Advice(file, None, told("verify_too_few_tests", part=part.id))
        for file, own in answers.items()
        if set(own) - {RIGHT, None} and not is_beyond_chance(own)
    )
