"""The answer key: all that grading needs to know of a course, as plain data."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from grader.execution.model import Run


@dataclass(frozen=True)
class Case:
    id: str
    run: Run
    expected: Any
    is_text: bool
    """Whether the one argument is a text input."""


@dataclass(frozen=True)
class Group:
    id: str
    points: Fraction
    visible: bool
    give_up_after: int | None
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class Part:
    id: str
    title: str
    function: str
    groups: tuple[Group, ...]


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    aliases: tuple[str, ...]
    files: dict[str, bytes]
    """What every case finds beside the solution."""
    parts: tuple[Part, ...]

    @property
    def functions(self) -> tuple[str, ...]:
        return tuple(part.function for part in self.parts)


@dataclass(frozen=True)
class AnswerKey:
    title: str
    tasks: tuple[Task, ...]
