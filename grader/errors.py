"""The failures that a user can mend, which are reported without a traceback."""

from collections.abc import Iterable
from dataclasses import dataclass

GRADER_ERROR = 3
"""The exit status after a failure of the grader itself."""


def text_of(error: Exception) -> str:
    """Returns an error's message. Unlike `str`, this keeps the languages of one from `told`."""
    is_worded = len(error.args) == 1 and isinstance(error.args[0], str)
    return error.args[0] if is_worded else str(error)


class GraderError(Exception):
    """A run cannot go on. The message says why, and what to do."""

    @property
    def text(self) -> str:
        """The message, in all the languages in which it was given."""
        return text_of(self)

    @property
    def lines(self) -> tuple[str, ...]:
        return (self.text,)


@dataclass(frozen=True)
class Problem:
    """One fault in a course: its file (relative to the course), line and cause."""

    file: str
    line: int | None
    cause: str

    @property
    def text(self) -> str:
        """The place and the cause, in all the languages of the cause."""
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: " + self.cause

    def __str__(self) -> str:
        return str(self.text)


class Advice(Problem):
    """Worth mending, though the course is sound with it."""


class CourseError(GraderError):
    """A course cannot be used. `problems` holds all that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_file_order(problems)
        super().__init__("\n".join(map(str, self.problems)))

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(problem.text for problem in self.problems)


def in_file_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(set(problems), key=lambda each: (each.file, each.line or 0, each.cause)))


class Fault(Exception):
    """The teacher's code or case is faulty. `place` is None if no line of code is to blame."""

    def __init__(self, cause: str, place: tuple[str, int | None] | None = None) -> None:
        self.cause = cause
        self.place = place
