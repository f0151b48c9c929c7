"""Runs a student's code on an input of their own. Nobody knows the answer to it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.course import document, fields
from grader.course.load import MAX_INPUT_FILE, Unreadable, read_text
from grader.errors import GraderError, text_of
from grader.grading.disclosure import disclosed
from grader.grading.submission import exam_of
from grader.key.model import Case, Part, Task
from grader.kinds.registry import kind_of
from grader.kinds.trial import ANSWERED, NO_ANSWER
from grader.languages.registry import LANGUAGES
from grader.results.model import Example, Finding, TaskResult, Verdict
from grader.selfcheck.checkup import Checkup
from grader.text import as_input, name_key, shorten
from grader.wording import message, told

_SHRINK = message("shrink_own_input")
_SECONDS = 60.0
"""A real puzzle input can take far longer than any case."""


class Answer(NamedTuple):
    task: TaskResult
    """For its title and sources."""
    part: str
    example: Example
    failure: Finding | None


def answers_to(file: Path, checkup: Checkup) -> Iterator[Answer]:
    """Returns what each part of the task makes of the input in a file."""
    try:
        text = as_input(read_text(file, MAX_INPUT_FILE, _SHRINK))
    except Unreadable as error:
        raise GraderError(f"{file}: " + text_of(error)) from None
    task = _task_for(file, checkup)
    cases = {}
    for part in task.parts:
        arguments = partial(_arguments, text, file, part)
        if part.cases and (case := kind_of(task, part).own_case(part.cases[0], text, arguments)):
            cases[part] = case
    if not cases:
        raise GraderError(told("check_takes_no_input", task=task.id))
    return (_answer(task, part, case, checkup) for part, case in cases.items())


def _task_for(file: Path, checkup: Checkup) -> Task:
    begun = [task for task in checkup.tasks if task.id in checkup.begun]
    named = [t for t in begun if name_key(file.stem) in map(name_key, (t.id, *t.aliases))]
    if len(found := named or begun or checkup.tasks) != 1:
        code = LANGUAGES[0].file_name(found[0].id)
        raise GraderError(told("check_which_file", code=code, file=file))
    return found[0]


def _arguments(text: str, file: Path, part: Part) -> str:
    counts = {len(json.loads(case.run.calls[0].args)) for case in part.cases}
    with suppress(ValueError):
        arguments = fields.encoded_arguments(document.parse(text, str(file), _SHRINK)[0])
        if len(json.loads(arguments)) in counts:
            return arguments
    example = shorten(part.cases[0].run.calls[0].args, 80)
    raise GraderError(told("check_all_arguments", file=file, part=part.id, example=example))


def _answer(task: Task, part: Part, case: Case, checkup: Checkup) -> Answer:
    shown, nothing = TaskResult(task.id, task.title, ()), Example("", None, None, None, printed="")
    if isinstance(entry := checkup.work.entries[task.id, part.id], Finding):
        return Answer(shown, part.title, nothing, entry._replace(verdict=Verdict.MISSING))
    exam = exam_of(checkup.work, entry, replace(task, checker=None), checkup.material.runner)
    limits = case.run.limits._replace(time=max(case.run.limits.time, _SECONDS), memory=2048)
    case = replace(case, run=case.run._replace(limits=limits, shown=True))
    [judged] = exam.judged([(part, case)])
    _, finding, example, _ = disclosed(judged, exam.language)
    shown = replace(shown, sources=tuple(exam.solution.sources.items()))
    nothing = nothing._replace(printed=example.printed if example else "")
    if example and judged.got is not NO_ANSWER and finding.verdict in ANSWERED:
        return Answer(shown, part.title, nothing._replace(got=example.got), None)
    return Answer(shown, part.title, nothing, finding)
