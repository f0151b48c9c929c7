"""Runs a student's code on an input of their own. Nobody knows the answer to it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.course import document, fields
from grader.course.load import MAX_INPUT_FILE, Unreadable, read_text
from grader.errors import GraderError
from grader.execution.model import WHOLE_PROGRAM, Role
from grader.feedback.attempts import Solver
from grader.intake.matching import Unmatched
from grader.judging.grading import marking_of
from grader.judging.key import Case, Part, Task
from grader.judging.reading import NO_ANSWER
from grader.judging.results import Example, Finding, TaskResult, Verdict
from grader.judging.show import show
from grader.selfcheck.checking import Checkup
from grader.text import as_input, name_key, shorten

_SECONDS = 60.0
"""A real puzzle input can take far longer than any case."""


class Answer(NamedTuple):
    task: TaskResult
    """For its title and sources."""
    part: str
    example: Example
    failure: Finding | None


def answers_to(file: Path, checkup: Checkup) -> Iterator[Answer]:
    try:
        text = as_input(read_text(file, MAX_INPUT_FILE))
    except Unreadable as error:
        raise GraderError(f"{file}: {error}") from None
    task = _task_for(file, checkup)
    parts = [p for p in task.parts if p.cases and p.cases[0].run.calls[0].role is not Role.NEW]
    if not parts:
        raise GraderError(f"`{task.id}` is a class, and takes no input from a file.")
    for part in parts:
        yield _answer(task, part, _case(part, text, file), checkup)


def _task_for(file: Path, checkup: Checkup) -> Task:
    begun = [task for task in checkup.tasks if checkup.is_begun(task)]
    named = [t for t in begun if name_key(file.stem) in map(name_key, (t.id, *t.aliases))]
    if len(found := named or begun or checkup.tasks) != 1:
        example = f"grader check {found[0].id}.py --input {file}"
        raise GraderError(f"Name the file that should run on this input, as in `{example}`.")
    return found[0]


def _case(part: Part, text: str, file: Path) -> Case:
    like = part.cases[0]
    call, console = like.run.calls[0], like.run.console
    if console and call.function == WHOLE_PROGRAM:
        console = console._replace(text=text, files=())
    else:
        arguments = json.dumps([text]) if like.is_text else _arguments(text, file, part)
        call = call._replace(args=arguments, keywords="{}", in_order=None)
    limits = like.run.limits._replace(time=max(like.run.limits.time, _SECONDS), memory=2048)
    run = like.run._replace(calls=(call,), limits=limits, shown=True, console=console)
    return Case(
        "own",
        run,
        "" if call.function == WHOLE_PROGRAM else None,
        like.is_text,
        is_simple=bool(call.function),
    )


def _arguments(text: str, file: Path, part: Part) -> str:
    counts = {len(json.loads(case.run.calls[0].args)) for case in part.cases}
    with suppress(ValueError):
        arguments = fields.encoded_arguments(document.parse(text, str(file))[0])
        if len(json.loads(arguments)) in counts:
            return arguments
    example = shorten(part.cases[0].run.calls[0].args, 80)
    raise GraderError(
        f"{file}: must hold the list of all arguments of `{part.id}`, such as {example}"
    )


def _answer(task: Task, part: Part, case: Case, checkup: Checkup) -> Answer:
    shown, nothing = TaskResult(task.id, task.title, ()), Example("", None, None, None, "")
    if isinstance(entry := checkup.work.entries[task.id, part.id], Unmatched):
        return Answer(shown, part.title, nothing, Finding(Verdict.MISSING, entry.cause))
    marking = marking_of(checkup.work, entry, task, checkup.material.runner)
    marking.decide([p for p in task.parts if checkup.work.entries[task.id, p.id] == entry])
    [attempt] = Solver(marking, replace(part, checker=None)).attempts([case])
    printed = attempt.result.example.printed if attempt.result.example else ""
    shown = replace(shown, sources=tuple(marking.sources.items()))
    if attempt.got is NO_ANSWER or attempt.verdict not in (Verdict.PASSED, Verdict.WRONG_ANSWER):
        return Answer(shown, part.title, nothing._replace(printed=printed), attempt.result.finding)
    got = show(attempt.got) if case.is_simple else attempt.got
    return Answer(shown, part.title, nothing._replace(got=got, printed=printed), None)
