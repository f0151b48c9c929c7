"""Loads a course, and finds the faults that show without running any of its code."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import metadata
from pathlib import Path

from grader.course import document
from grader.course.model import Course, Group, Part, Settings, Task
from grader.course.validate import validate
from grader.errors import CourseError, Problem
from grader.text import as_input, decode, name_key

TASKS_FILE = "tasks.yaml"
MAX_TASKS_FILE = 2 << 20
MAX_INPUT_FILE = 4 << 20
_HINTS = {
    "\t": "indent with spaces, not tabs",
    "\xa0": "replace the no-break space (U+00A0) in this line or the one before",
    "```": "remove the Markdown fence",
}


class Unreadable(Exception):
    """A file gives no text. The message goes after its name."""


def read_course(folder: Path) -> tuple[Course, list[Problem]]:
    """Returns the sound part of a course and the faults of the rest, or raises CourseError."""
    try:
        text = read_text(folder / TASKS_FILE, MAX_TASKS_FILE)
    except Unreadable as error:
        cause = f"{error} (in {folder.absolute()})"
        if not (folder / TASKS_FILE).exists():
            cause += "; name the course with --course, or start one with `grader init DIR`"
        raise CourseError([Problem(TASKS_FILE, None, cause)]) from None
    try:
        tree, problems = document.parse(text, TASKS_FILE)
    except CourseError as error:
        raise CourseError(with_hints(error.problems, text)) from None
    if isinstance(tree, dict) and "handout" in tree and "tasks" not in tree:
        cause = "this is a handout, which has no reference; use `grader check` here"
        raise CourseError([Problem(TASKS_FILE, None, cause)])
    settings, faults = validate(tree, TASKS_FILE)
    problems = with_hints([*problems, *faults], text)
    if settings is None:
        raise CourseError(problems)

    folder = folder.resolve()
    seed = os.environ.get("GRADER_SEED") or settings.seed or ""
    if not seed and any(group.is_generated for _, group in _groups(settings)):
        cause = "`seed` is missing; generated inputs need a secret text here or in GRADER_SEED"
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
        hints = (hint for sign, hint in _HINTS.items() if sign in near)
        hinted.append(replace(problem, cause="; ".join((problem.cause, *hints))))
    return hinted


def read_text(path: Path, limit: int) -> str:
    """Returns the text of a file of at most `limit` bytes, or raises Unreadable."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise Unreadable("is not a possible file name") from None
    if len(data) > limit:
        raise Unreadable(f"is larger than the limit of {limit >> 20} MiB")
    if (text := decode(data)) is None:
        raise Unreadable("is not a text file; save it as UTF-8")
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
                texts[task.id, case.input_file] = as_input(read_text(path, MAX_INPUT_FILE))
            except Unreadable as error:
                problems.append(Problem(TASKS_FILE, case.line("input_file"), f"`{name}` {error}"))
    return texts


def _missing_packages(settings: Settings) -> Iterator[Problem]:
    for name in settings.packages:
        is_distribution = name and list(metadata.distributions(name=name))
        if not is_distribution and name not in metadata.packages_distributions():
            cause = f"the package `{name}` is not installed beside the grader"
            yield Problem(TASKS_FILE, settings.line("packages"), cause)


def _policy_gaps(settings: Settings) -> Iterator[Problem]:
    entries: tuple[Settings | Task, ...] = (settings, *settings.tasks)
    dated = [entry for entry in entries if entry.deadline]
    for entry in dated:
        if entry.deadline and not (entry.deadline.tzinfo or settings.timezone):
            cause = "`deadline` needs a time zone; add a line such as `timezone: Europe/Berlin`"
            yield Problem(TASKS_FILE, entry.line("deadline"), cause)
    if settings.late_penalty and not dated:
        cause = "`late_penalty` needs a `deadline`"
        yield Problem(TASKS_FILE, settings.line("late_penalty"), cause)


def _name_clashes(settings: Settings) -> Iterator[Problem]:
    owners: dict[str, Task] = {}
    for task in settings.tasks:
        for name in (task.id, *task.aliases):
            owner = owners.setdefault(name_key(name), task)
            if owner is not task:
                cause = f"`{name}` already names the task in line {owner.line()}"
                yield Problem(TASKS_FILE, task.line("id" if name == task.id else "aliases"), cause)
        yield from _repeated_ids(task.parts)
        for part in task.parts:
            yield from _repeated_ids(part.groups)


def _repeated_ids(entries: Sequence[Part | Group]) -> Iterator[Problem]:
    firsts: dict[str, Part | Group] = {}
    for entry in entries:
        if (first := firsts.setdefault(entry.id, entry)) is not entry:
            cause = f"the id `{entry.id}` is repeated; it is also in line {first.line('id')}"
            yield Problem(TASKS_FILE, entry.line("id"), cause)
