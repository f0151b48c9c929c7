"""The usual shapes of a program that solves a text puzzle, likeliest first."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from grader.execution.model import WHOLE_PROGRAM, Program
from grader.key.model import Case, Task
from grader.kinds.puzzle.printed import ORDINALS
from grader.kinds.puzzle.reading import Shape, is_integer
from grader.languages.registry import is_source
from grader.text import spelling, words_in

SHARED_NAMES = ("solve", "solution", "loese", "löse", "loesung", "lösung", "main", "run")
"""Functions that may answer any part, or all."""
_WORDS = (
    "part",
    "teil",
    "solve_part",
    "solve",
    "solution",
    "star",
    "task",
    "aufgabe",
    "puzzle",
    "p",
)
_EXAMPLE = re.compile(r"test|example|sample|beispiel|bsp|demo|small", re.IGNORECASE)


def names_of(task: Task, index: int) -> tuple[str, ...]:
    """Returns a part's function, then the names that students give it."""
    function = task.parts[index].function
    ordinals = ORDINALS[index][:4] if index < len(ORDINALS) else ()
    # The first name must match exactly, and the others in any spelling.
    return (function, function, *(f"{word}_{ordinal}" for word in _WORDS for ordinal in ordinals))


def is_mentioned(names: Sequence[str], source: str) -> bool:
    words = words_in(spelling(source))
    return not words.isdisjoint(spelling(name) for name in names)


def own_data(program: Program, task: Task) -> list[str]:
    """Returns the student's files that are not source, as the program would name them."""
    folder = posixpath.dirname(program.entry)
    files = (path for path in program.files if not is_source(path))
    names = (posixpath.relpath(f"/{path}", f"/{folder}") for path in files)
    return sorted(name for name in names if name not in task.files)


def function_shapes(
    names: tuple[str, ...], task: Task, program: Program, examples: Sequence[Case]
) -> Iterator[Shape]:
    yield from _feeds(Shape(names), task, program)
    forms = ["lines", "whole_lines", "grid", "path"]
    if all(is_integer(word) for case in examples for word in case.text.split()):
        forms.insert(1, "numbers")
    yield from (Shape(names, form, untouched=tuple(task.files)) for form in forms)


def whole_shapes(task: Task, program: Program, source: str) -> Iterator[Shape]:
    yield from _feeds(Shape((WHOLE_PROGRAM,), "path"), task, program)
    if re.search(r"argv|argparse|\bargs\s*(\[\s*\d|\.length)", source):
        for form in ("text", "none"):
            yield Shape((WHOLE_PROGRAM,), form, form == "none", tuple(task.files))


def _feeds(shape: Shape, task: Task, program: Program) -> Iterator[Shape]:
    """Yields the shape with every file as the input, then sparing examples, then all their own."""
    own = own_data(program, task)
    spared = {(), tuple(filter(_EXAMPLE.search, own)), tuple(own)}
    for files in sorted(spared, key=len):
        for newline in (True, False):
            yield shape._replace(newline=newline, untouched=(*task.files, *files))
