"""How a puzzle's text reaches a program."""

import json
from enum import StrEnum, auto
from typing import Any, NamedTuple

from grader.execution.model import CASE_FILE, WHOLE_PROGRAM, Call, Role


class Form(StrEnum):
    """What is passed: to a function as its argument, to a whole program as its first word."""

    TEXT = auto()
    LINES = auto()
    WHOLE_LINES = auto()
    GRID = auto()
    NUMBERS = auto()
    WORDS = auto()
    PATH = auto()
    NOTHING = auto()

    def arguments(self, text: str) -> list[Any]:
        match self:
            case Form.TEXT:
                return [text]
            case Form.LINES | Form.WHOLE_LINES:
                return [text.splitlines(keepends=self is Form.WHOLE_LINES)]
            case Form.GRID:
                return [list(map(list, text.splitlines()))]
            case Form.NUMBERS:
                return [[int(word) for word in text.split() if is_integer(word)]]
            case Form.WORDS:
                return [text.split()]
            case Form.PATH:
                return [CASE_FILE]
        return []


class Shape(NamedTuple):
    """One way into a program. The text is also in each file that it opens, and on its input."""

    names: tuple[str, ...]
    """The function and its other names, or `(WHOLE_PROGRAM,)`."""
    form: Form = Form.TEXT
    newline: bool = True
    untouched: tuple[str, ...] = ()
    earlier: tuple[tuple[tuple[str, ...], Form], ...] = ()
    """Functions to call first, because this one builds on what they leave."""
    switch: int | str | None = None
    """A last argument, which chooses the part."""
    constructs: bool = False
    """Whether the name is that of a class, whose constructor does the work."""
    blank_line: bool = False
    """Whether an empty line follows the text, as when a person has finished typing it."""

    @property
    def is_whole(self) -> bool:
        return self.names == (WHOLE_PROGRAM,)

    @property
    def reads_itself(self) -> bool:
        """Whether the code must fetch the text, as no argument holds it."""
        return self.form in (Form.PATH, Form.NOTHING)

    @property
    def heeds_newline(self) -> bool:
        """Whether the argument, or the lack of one, leaves the final line break to the code."""
        return self.reads_itself or self.form in (Form.TEXT, Form.WHOLE_LINES)

    def text(self, given: str) -> str:
        return given + "\n" * self.blank_line if self.newline else given.removesuffix("\n")

    def calls(self, given: str) -> tuple[Call, ...]:
        text, role = self.text(given), Role.NEW if self.constructs else Role.PLAIN
        last = self.form.arguments(text) + [self.switch] * (self.switch is not None)
        first = (
            Call(names[0], json.dumps(form.arguments(text)), aliases=names[1:])
            for names, form in self.earlier
        )
        return (*first, Call(self.names[0], json.dumps(last), aliases=self.names[1:], role=role))


def is_integer(word: str) -> bool:
    return word.isascii() and word.removeprefix("-").isdigit() and len(word) < 1000
