"""All that grading needs to know of a course, as plain data."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple

from grader import values
from grader.execution.model import Call, Program, Run, Tested
from grader.languages.protocol import Rules
from grader.values.aligning import has_table
from grader.values.compare import Comparison

SLOWER = 2
"""In a self-check, a case may take so many times as long."""
_exact = partial(values.loads, exact=True)


class Input(NamedTuple):
    """What a case gives to a program. `args` and `keywords` are encoded."""

    args: str = "[]"
    keywords: str = "{}"
    text: str | None = None
    calls: tuple[tuple[str, str], ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    argv: tuple[str, ...] | None = None

    @property
    def arguments(self) -> str:
        """What a function is called with, and `valid()` too."""
        return self.args if self.text is None else json.dumps([self.text])

    @property
    def fields(self) -> dict[str, Any]:
        """The keys of a case, from which `to_input` makes this again."""
        around: dict[str, Any] = {"files": dict(self.files)}
        around |= {} if self.argv is None else {"argv": list(self.argv)}
        if self.text is not None:
            return {"input": self.text, "kwargs": {}} | around
        calls = [[name, *_exact(args)] for name, args in self.calls]
        arguments = {"args": _exact(self.args), "kwargs": _exact(self.keywords)}
        return arguments | {"calls": calls} | around

    @property
    def for_authors(self) -> Call:
        """What `valid()`, `smaller()` and `draw()` get: for a class, its calls come last."""
        if self.argv is not None:
            return Call("", json.dumps([self.text or ""]), keywords=json.dumps({"argv": self.argv}))
        if not self.calls:
            return Call("", self.arguments, keywords=self.keywords)
        calls = [(name, *_exact(args)) for name, args in self.calls]
        return Call("", values.dumps([*_exact(self.args), calls]))


@dataclass(frozen=True, eq=False)
class Case:
    id: str
    given: Input
    run: Run
    expected: Any
    """The returned value; for a program its output, and for a class the value of each call."""
    is_text: bool
    """Whether the one argument is a text input."""
    comparison: Comparison = field(default_factory=Comparison)
    only_returns: bool = True
    """Whether one returned value is all that counts."""
    raised: dict[int, str] = field(default_factory=dict)
    """The exception that a call must raise, by the call's number."""
    ignored: frozenset[int] = frozenset()
    """The calls whose value does not matter."""
    arguments: dict[int, Any] = field(default_factory=dict)
    """What arguments must be after the call."""
    kept: frozenset[int] = frozenset()
    """Those among them that must not change."""
    files: dict[str, str | None] = field(default_factory=dict)
    """The text of each file to be written."""
    printed: str | None = None
    """What a function or class must print, where printing is its job."""
    by_chance: bool = False
    """Whether other random numbers could give the reference another answer."""
    drawn_in: str = ""
    """The id of the reference's language, if that drew random numbers."""
    screen: str | None = None
    """All that a reference program showed, with marks where it read. Older keys lack it."""
    source: str = ""
    """The code of a test."""
    messages: dict[int, str] = field(default_factory=dict)
    """The text of each due exception, where that counts."""
    status: int | None = None
    """A program's exit status, where that counts."""
    controls: tuple[Tested, ...] = ()
    """For a student's own tests: the right solutions, the reference first."""

    @property
    def text(self) -> str:
        return self.given.text or ""


@dataclass(frozen=True, eq=False)
class Group:
    id: str
    points: Fraction
    visible: bool
    give_up_after: int | None
    cases: tuple[Case, ...]
    bonus: bool
    title: str


class KnownMistake(NamedTuple):
    """One form of a mistake."""

    name: str
    hint: str | None
    answers: dict[str, str | None]
    """By the id of a case, where the answer is not the right one."""


@dataclass(frozen=True)
class Aids:
    """What explains a part's lost points where there is no reference."""

    mistakes: tuple[KnownMistake, ...] = ()
    on_speed: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    pictures: dict[str, str] = field(default_factory=dict)
    """By the id of a case."""
    cases: tuple[Case, ...] = ()
    """Practice cases that are in none of the part's groups."""


@dataclass(frozen=True, eq=False)
class Part:
    id: str
    title: str
    function: str
    """Or the class, or "" for the whole program."""
    groups: tuple[Group, ...]
    checker: str | None
    rules: Rules | None
    manual_points: Fraction | None
    bonus: bool
    aids: Aids = field(default_factory=Aids)
    impatient: bool = False
    """Whether to skip the remaining cases once the code is plainly stuck or broken."""
    landmarks: tuple[str, ...] = ()
    """The functions and classes that its tests ask for."""

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        return tuple(case for group in self.groups for case in group.cases)

    def with_time(self, change: Callable[[float], float]) -> "Part":
        def timed(case: Case) -> Case:
            return replace(case, run=case.run.with_time(change))

        groups = (replace(group, cases=tuple(map(timed, group.cases))) for group in self.groups)
        return replace(self, groups=tuple(groups))

    @cached_property
    def counted(self) -> tuple[Case, ...]:
        """The cases that carry points."""
        return tuple(case for group in self.groups if group.points for case in group.cases)

    @cached_property
    def has_tables(self) -> bool:
        """Whether a case passes or expects a frame or a series."""
        return any(
            has_table([case.expected, case.given.fields, case.arguments]) for case in self.cases
        )

    @cached_property
    def procedures(self) -> set[str]:
        """What is called only for its effect."""
        return {case.run.calls[step].function for case in self.cases for step in case.ignored}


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
    checker: Program | None
    starters: dict[str, bytes] = field(default_factory=dict)
    """The teacher's own files to start from, or those made for a task with tests."""

    @cached_property
    def written(self) -> set[str]:
        return {name for part in self.parts for case in part.cases[:1] for name in case.files}

    def part(self, id_: str) -> Part:
        return next(part for part in self.parts if part.id == id_)

    @property
    def functions(self) -> tuple[str, ...]:
        return tuple(part.function for part in self.parts)


@dataclass(frozen=True, eq=False)
class AnswerKey:
    title: str
    tasks: tuple[Task, ...]
