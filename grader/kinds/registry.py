"""The kinds that there are, and which of them a part is."""

from functools import lru_cache

from grader.key.model import Part, Task
from grader.kinds.function import Function
from grader.kinds.manual import Manual
from grader.kinds.objects import Objects
from grader.kinds.program import WholeProgram
from grader.kinds.protocol import Declared, Kind
from grader.kinds.puzzle.kind import Puzzle
from grader.kinds.student_tests import StudentTests
from grader.kinds.suite import TestFiles

KINDS: tuple[Kind, ...] = (
    Manual(),
    TestFiles(),
    StudentTests(),
    WholeProgram(),
    Objects(),
    Puzzle(),
    Function(),
)
"""A part is of the first kind that takes it, and the last one takes all."""


def declared_kind(part: Declared) -> Kind:
    """Returns the kind that makes the cases of a part of `tasks.yaml`."""
    return next(kind for kind in KINDS if kind.is_declared(part))


@lru_cache(maxsize=1024)
def kind_of(task: Task, part: Part) -> Kind:
    """Returns the kind that judges a part. Its cases may show more than `tasks.yaml` did."""
    return next(kind for kind in KINDS if kind.fits(task, part))


def solved_parts(task: Task) -> tuple[Part, ...]:
    """Returns the parts that a solution answers, and not a file of tests."""
    return tuple(part for part in task.parts if not kind_of(task, part).wants_tests)
