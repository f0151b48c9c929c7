"""Decides whether a value is the expected one. Both are plain data, never a student's objects."""

import math
from typing import Any

_TOLERANCE = 1e-9
_SETS = (set, frozenset)


def same(expected: Any, got: Any) -> bool:
    """Types must agree, except that 2.0 is 2 and a frozenset is a set. True is not 1."""
    kinds = type(expected), type(got)
    if kinds[0] is float and kinds[1] in (int, float):
        return _close(expected, got)
    if kinds[0] in _SETS and kinds[1] in _SETS:
        return _same_pairs(dict.fromkeys(expected), dict.fromkeys(got))
    if kinds[0] is not kinds[1] and kinds != (int, float):
        return False
    if kinds[0] in (list, tuple):
        return len(expected) == len(got) and all(map(same, expected, got))
    return _same_pairs(expected, got) if kinds[0] is dict else bool(expected == got)


def _close(expected: float, got: float) -> bool:
    try:
        both_nan = math.isnan(expected) and math.isnan(got)
        return both_nan or math.isclose(expected, got, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
    except OverflowError:
        return False


def _same_pairs(expected: dict[Any, Any], got: dict[Any, Any]) -> bool:
    if len(expected) != len(got):
        return False
    pairs = {key: (key, item) for key, item in got.items()}
    found = [(pair, pairs.pop(pair[0], None)) for pair in expected.items()]
    # Keys that hold floats may be close without being equal. Those are paired in order.
    try:
        near = zip(
            sorted(p for p, twin in found if twin is None), sorted(pairs.values()), strict=True
        )
    except TypeError:
        return False
    exact = ((pair, twin) for pair, twin in found if twin is not None)
    return all(same(pair, twin) for pair, twin in (*exact, *near))


def without_tuples(value: Any) -> Any:
    """For comparing with YAML or Java, which have none."""
    if type(value) is dict:
        return {name: without_tuples(item) for name, item in value.items()}
    return [without_tuples(item) for item in value] if type(value) in (list, tuple) else value
