"""The teacher's other solutions to a task: accepted ones, and mistakes."""

from collections.abc import Iterator, Sequence

from grader.execution.model import Program
from grader.grading.exam import Exam
from grader.grading.folders import files_in, header, is_model_test, source_of, with_needs
from grader.grading.outlines import neighbours_of
from grader.grading.reference import Reference
from grader.grading.runner import Runner
from grader.grading.submission import with_provided
from grader.key.model import Part, Task
from grader.key.sessions import suite_of
from grader.kinds.registry import kind_of
from grader.languages.registry import is_source, language_of

TIME_TO_SPARE = 3
"""The time limit must be so many times what an accepted solution needs."""


def solutions(reference: Reference, folder: str, task: Task) -> Iterator[tuple[str, Program]]:
    """Yields each file of `accepted` or `mistakes` by its path, as a program."""
    beside = reference.files if folder == "mistakes" else {}
    suite = suite_of(task)
    neighbours = neighbours_of(reference, suite) if suite else {}
    has_own_tests = any(kind_of(task, part).wants_tests for part in task.parts)
    needs_calls = all(kind_of(task, part).needs_calls for part in task.parts if part.groups)
    for name, source in files_in(reference, folder).items():
        entry, language = name.rpartition("/")[2], language_of(name)
        can_answer = language.reader.may_be_entry(entry) and (language.has_calls or not needs_calls)
        if is_source(name) and can_answer and not (has_own_tests and is_model_test(name, task.id)):
            files = neighbours | with_needs(entry, source, beside)
            yield f"{reference.name}/{folder}/{name}", with_provided(files, entry, task)


def named_parts(program: Program) -> list[str]:
    return header(program, "parts").replace(",", " ").split()


def teachers_exam(
    program: Program, task: Task, runner: Runner, parts: Sequence[Part], as_stated: bool = False
) -> Exam:
    sources = {program.entry: source_of(program)}
    return Exam(runner, program, sources, task, parts=parts, as_stated=as_stated)
