"""The answer key: all that grading needs to know of a course, as plain data."""

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from grader.execution.model import Run


@dataclass(frozen=True, eq=False)
class Case:
    id: str
    run: Run
    expected: Any
    is_text: bool
    """Whether the one argument is a text input."""

    @cached_property
    def text(self) -> str:
        return str(json.loads(self.run.calls[0].args)[0])


@dataclass(frozen=True, eq=False)
class Group:
    id: str
    points: Fraction
    visible: bool
    give_up_after: int | None
    cases: tuple[Case, ...]


@dataclass(frozen=True, eq=False)
class Part:
    id: str
    title: str
    function: str
    groups: tuple[Group, ...]

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        return tuple(case for group in self.groups for case in group.cases)


@dataclass(frozen=True, eq=False)
class Task:
    id: str
    title: str
    aliases: tuple[str, ...]
    files: dict[str, bytes]
    """What every case finds beside the solution."""
    parts: tuple[Part, ...]
    reads_programs: bool
    """Whether a text may be answered in another shape than the part's function."""

    @property
    def functions(self) -> tuple[str, ...]:
        return tuple(part.function for part in self.parts)


@dataclass(frozen=True, eq=False)
class AnswerKey:
    title: str
    tasks: tuple[Task, ...]
