"""Checks that a student's own tests can earn all of a part's points."""

from collections.abc import Iterator
from dataclasses import replace

from grader.errors import Advice, Problem
from grader.execution.model import Program
from grader.grading.folders import files_in, is_model_test
from grader.grading.reference import Reference
from grader.grading.runner import Runner
from grader.grading.solutions import solutions, teachers_exam
from grader.grading.submission import with_provided
from grader.key.model import Part, Task
from grader.kinds.registry import solved_parts
from grader.kinds.trial import PASSED
from grader.languages.registry import is_source, without_suffix
from grader.verify.solutions import described, located_problem
from grader.wording import told


def check_own_tests(
    reference: Reference, task: Task, part: Part, runner: Runner
) -> Iterator[Problem]:
    """Yields what the teacher's own tests miss. Without any, the task's cases stand in for them."""
    files = files_in(reference, "accepted")
    models = [name for name in files if is_source(name) and is_model_test(name, task.id)]
    for name in models:
        entry = name.rpartition("/")[2]
        program = with_provided({entry: files[name]}, entry, task)
        [result] = teachers_exam(program, task, runner, [part]).results()
        for finding in dict.fromkeys(each for each in result.findings if each != PASSED):
            cause = told("verify_model_tests", part=part.id, cause=described(finding))
            yield located_problem(f"{reference.name}/accepted/{name}", program, finding, cause)
    if models:
        return
    file = reference.language.suites.own_tests_file(task.id)
    yield Advice(f"{reference.name}/accepted/{file}", None, told("verify_no_model", part=part.id))
    wanted = {f"{reference.name}/mistakes/{case.id}" for case in part.cases}
    for name, program in solutions(reference, "mistakes", task):
        if without_suffix(name) in wanted and _behaves_well(program, task, runner):
            yield Problem(name, None, told("verify_uncatchable", part=part.id))


def _behaves_well(program: Program, task: Task, runner: Runner) -> bool:
    parts = [replace(part, rules=None) for part in solved_parts(task) if part.counted]
    exam = teachers_exam(program, task, runner, parts)
    judged = exam.judged([(part, case) for part in parts for case in part.counted])
    return bool(parts) and all(each.judgement.finding == PASSED for each in judged)
