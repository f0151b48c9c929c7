"""What a Python expression may stand for, as far as rules care: the student's own, or not."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

_DEEPEST = 3


class Sort(Enum):
    DATA = auto()
    """A value of a built-in or library type, which may hold more of those."""
    CONTAINER = auto()
    """A built-in one that holds only what was seen to go into it."""
    NONE = auto()
    LIBRARY = auto()
    """A module, class or function that is not the student's."""
    MODULE = auto()
    CLASS = auto()
    INSTANCE = auto()
    SUPER = auto()
    FUNCTION = auto()
    METHOD = auto()
    """A function whose first argument is already given."""
    WRAPPED = auto()
    """What a library made of a function, as `partial` does."""


class Thing(NamedTuple):
    sort: Sort
    of: Any = None
    """The scope of a function or class, or the path of a module."""
    depth: int = 0
    """How many containers lie around it."""

    @property
    def is_foreign(self) -> bool:
        return bool(self.depth) or self.sort in (Sort.DATA, Sort.CONTAINER, Sort.LIBRARY)

    def is_a(self, *sorts: Sort) -> bool:
        return not self.depth and self.sort in sorts


Things = frozenset[Thing]
NOTHING: Things = frozenset()
DATA, CONTAINER, NONE, LIBRARY = (
    frozenset({Thing(sort)}) for sort in (Sort.DATA, Sort.CONTAINER, Sort.NONE, Sort.LIBRARY)
)


def joined(groups: Iterable[Things]) -> Things:
    return NOTHING.union(*groups)


def packed(things: Things) -> Things:
    """Returns a container that holds the things."""
    return CONTAINER | {e._replace(depth=e.depth + 1) for e in things if e.depth < _DEEPEST}


def unpacked(things: Things) -> Things:
    """Returns what an index or a loop takes out of the things."""
    inner = frozenset(each._replace(depth=each.depth - 1) for each in things if each.depth)
    return inner | (DATA if things & (DATA | LIBRARY) else NOTHING)


def passed_through(things: Things) -> Things:
    """Returns what a library may give back for these arguments."""
    kept = {each._replace(depth=0) for each in things if each.sort is Sort.INSTANCE}
    kept |= {
        Thing(Sort.WRAPPED, each.of)
        for each in things
        if each.sort in (Sort.FUNCTION, Sort.METHOD, Sort.WRAPPED)
    }
    return DATA | {each._replace(depth=depth) for each in kept for depth in range(_DEEPEST)}
