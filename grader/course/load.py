"""Loads a course, and finds the faults that show without running any of its code."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from grader.course import document
from grader.course.model import Course, Group, Part, Settings, Task
from grader.course.validate import validate
from grader.errors import CourseError, Problem, text_of
from grader.text import as_input, decode, name_key
from grader.wording import Message, joined, message, system_cause, told

TASKS_FILE = "tasks.yaml"
MAX_TASKS_FILE = 2 << 20
MAX_INPUT_FILE = 4 << 20
_SHRINK_TASKS, _SHRINK_INPUT = message("shrink_tasks"), message("shrink_input_file")
_HINTS = {
    "\t": "yaml_hint_tab",
    "\xa0": "yaml_hint_space",
    "```": "yaml_hint_fence",
}


class Unreadable(Exception):
    """A file gives no text. The message goes after its name."""


def read_course(folder: Path) -> tuple[Course, list[Problem]]:
    """Returns the sound part of a course and the faults of the rest, or raises CourseError."""
    try:
        text = read_text(folder / TASKS_FILE, MAX_TASKS_FILE, _SHRINK_TASKS)
    except Unreadable as error:
        cause: str = told("course_in_folder", cause=text_of(error), folder=folder.absolute())
        if not (folder / TASKS_FILE).exists():
            cause += "; " + told("course_not_here")
        raise CourseError([Problem(TASKS_FILE, None, cause)]) from None
    try:
        tree, problems = document.parse(text, TASKS_FILE, _SHRINK_TASKS)
    except CourseError as error:
        raise CourseError(with_hints(error.problems, text)) from None
    if isinstance(tree, dict) and "handout" in tree and "tasks" not in tree:
        cause = told("course_is_handout")
        raise CourseError([Problem(TASKS_FILE, None, cause)])
    settings, faults = validate(tree, TASKS_FILE)
    problems = with_hints([*problems, *faults], text)
    if settings is None:
        raise CourseError(problems)

    folder = folder.resolve()
    seed = os.environ.get("GRADER_SEED") or settings.seed or ""
    if not seed and any(group.is_generated for _, group in _groups(settings)):
        cause = told("course_no_seed")
        problems.append(Problem(TASKS_FILE, settings.line("seed"), cause))
    problems += (*_name_clashes(settings), *_missing_packages(settings))
    problems += () if faults else _policy_gaps(settings)  # A faulty key counts as missing.
    input_files = _input_files(folder, settings, problems)
    title = settings.title or folder.name
    course = Course(folder, title, seed=seed, settings=settings, input_files=input_files)
    return course, problems


def with_hints(problems: Sequence[Problem], text: str) -> list[Problem]:
    """Returns the problems, each with advice on any invisible cause that is near it."""
    lines, hinted = text.split("\n"), []
    for problem in problems:
        line = problem.line or 1
        near = "\n".join(lines[max(line - 2, 0) : line])  # A parser may stumble a line later.
        hints = (told(hint) for sign, hint in _HINTS.items() if sign in near)
        hinted.append(replace(problem, cause=joined("; ", (problem.cause, *hints))))
    return hinted


def read_text(path: Path, limit: int, advice: Message) -> str:
    """Returns a file's text, or raises Unreadable: with `advice` if it has over `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Unreadable(told("file_unreadable", cause=system_cause(error))) from None
    except ValueError:
        raise Unreadable(told("file_impossible")) from None
    if len(data) > limit:
        raise Unreadable(told("file_over_limit", size=limit >> 20, advice=advice))
    if (text := decode(data)) is None:
        raise Unreadable(told("file_no_text"))
    return text


def _groups(settings: Settings) -> Iterator[tuple[Task, Group]]:
    return ((task, group) for task in settings.tasks for p in task.parts for group in p.groups)


def _input_files(
    folder: Path, settings: Settings, problems: list[Problem]
) -> dict[tuple[str, str], str]:
    texts = {}
    for task, group in _groups(settings):
        for case in group.cases:
            if case.input_file is None:
                continue
            name = case.input_file.replace("\\", "/")
            places = [folder / name, folder / "reference" / task.id / name]
            path = next(filter(os.path.exists, places), places[0])
            try:
                text = read_text(path, MAX_INPUT_FILE, _SHRINK_INPUT)
                texts[task.id, case.input_file] = as_input(text)
            except Unreadable as error:
                cause = f"`{name}` " + text_of(error)
                problems.append(Problem(TASKS_FILE, case.line("input_file"), cause))
    return texts


def _missing_packages(settings: Settings) -> Iterator[Problem]:
    for name in settings.packages:
        is_distribution = name and list(metadata.distributions(name=name))
        if not is_distribution and name not in metadata.packages_distributions():
            cause = told("course_no_package", name=name)
            yield Problem(TASKS_FILE, settings.line("packages"), cause)


def _policy_gaps(settings: Settings) -> Iterator[Problem]:
    entries: tuple[Settings | Task, ...] = (settings, *settings.tasks)
    dated = [entry for entry in entries if entry.deadline]
    for entry in dated:
        if entry.deadline and not (entry.deadline.tzinfo or settings.timezone):
            cause = told("course_no_zone")
            yield Problem(TASKS_FILE, entry.line("deadline"), cause)
    if settings.late_penalty and not dated:
        cause = told("course_no_deadline")
        yield Problem(TASKS_FILE, settings.line("late_penalty"), cause)


def _name_clashes(settings: Settings) -> Iterator[Problem]:
    owners: dict[str, Task] = {}
    for task in settings.tasks:
        for name in (task.id, *task.aliases):
            owner = owners.setdefault(name_key(name), task)
            if owner is not task:
                cause = told("course_name_taken", name=name, line=owner.line())
                yield Problem(TASKS_FILE, task.line("id" if name == task.id else "aliases"), cause)
        yield from _repeated_ids(task.parts)
        for part in task.parts:
            yield from _repeated_ids(part.groups)


def _repeated_ids(entries: Sequence[Part | Group]) -> Iterator[Problem]:
    firsts: dict[str, Part | Group] = {}
    for entry in entries:
        if (first := firsts.setdefault(entry.id, entry)) is not entry:
            cause = told("course_id_repeated", id=entry.id, line=first.line("id"))
            yield Problem(TASKS_FILE, entry.line("id"), cause)
