"""The failures that a user can mend, which are reported without a traceback."""

from collections.abc import Iterable
from dataclasses import dataclass

GRADER_ERROR = 3
"""The exit status after a failure of the grader itself."""


class GraderError(Exception):
    """A run cannot go on. The message says why, and what to do."""

    @property
    def text(self) -> str:
        """The message as it was given. `str` would drop the languages of one from `told`."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


@dataclass(frozen=True)
class Problem:
    """One fault in a course: its file (relative to the course), line and cause."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class Advice(Problem):
    """Worth mending, though the course is sound with it."""


class CourseError(GraderError):
    """A course cannot be used. `problems` holds all that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_file_order(problems)
        super().__init__("\n".join(map(str, self.problems)))


def in_file_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(set(problems), key=lambda each: (each.file, each.line or 0, each.cause)))


class Fault(Exception):
    """The teacher's code or case is faulty. `place` is None if no line of code is to blame."""

    def __init__(self, cause: str, place: tuple[str, int] | None = None) -> None:
        self.cause = cause
        self.place = place
