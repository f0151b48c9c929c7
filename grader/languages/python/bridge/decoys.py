"""Makes an object's twin in which every field is another, so that no honest `==` accepts it."""

from itertools import count
from typing import Any

_DEPTH = 3


def twin_of(value: Any, number: int) -> Any:
    """Returns a twin, which differs for each number, or a bare object if there can be none."""
    return _other(value, count(7919 * number, 104729), _DEPTH)


def _other(value: Any, steps: "count[int]", depth: int) -> Any:
    cls = type(value)
    if cls is bool:
        return not value
    if cls in (int, float, complex):
        return value * 3 + next(steps)
    if cls is str:
        return f"{value}x{next(steps)}"
    if cls in (list, tuple, set, frozenset):
        return cls([*value, next(steps)])
    if cls is dict:
        return value | {str(next(steps)): 1}
    try:
        return _with_other_fields(value, steps, depth) if depth else object()
    except Exception:
        return object()


def _with_other_fields(value: Any, steps: "count[int]", depth: int) -> Any:
    state = object.__getstate__(value)
    parts = state if isinstance(state, tuple) else (state,)  # With slots, there are two.
    fields = {name: each for part in parts for name, each in (part or {}).items()}
    if not fields:
        return object()
    twin = object.__new__(type(value))
    for name, each in fields.items():
        object.__setattr__(twin, name, _other(each, steps, depth - 1))
    return twin
