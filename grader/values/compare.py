"""Decides whether a value is the expected one. Both are plain data, never a student's objects."""

import math
from typing import Any, NamedTuple

from grader import values
from grader.values.show import show
from grader.wording import Message, message

_TOLERANCE = 1e-9
_SETS = (set, frozenset)
_SEQUENCES = (list, tuple)


class Comparison(NamedTuple):
    tolerance: float | None = None
    """How far a number may be off, if more than rounding explains."""
    ignore_order: bool = False

    def accepts(self, expected: Any, got: Any) -> bool:
        if self.ignore_order and {type(expected), type(got)} <= {*_SEQUENCES, *_SETS}:
            expected, got = _in_order(expected), _in_order(got)
        return same(expected, got, self.tolerance)


def same(expected: Any, got: Any, tolerance: float | None = None) -> bool:
    """Returns whether values and types agree. 2.0 is 2, a frozenset a set, but True not 1."""
    types = type(expected), type(got)
    if types in ((float, float), (float, int)) or (tolerance and types == (int, float)):
        return _close(expected, got, _TOLERANCE if tolerance is None else tolerance)
    if types[0] in _SETS and types[1] in _SETS:
        return _same_pairs(dict.fromkeys(expected), dict.fromkeys(got), tolerance)
    if types[0] is not types[1] and types != (int, float):
        return False
    if types[0] in _SEQUENCES:
        pairs = zip(expected, got, strict=False)
        return len(expected) == len(got) and all(same(a, b, tolerance) for a, b in pairs)
    return _same_pairs(expected, got, tolerance) if types[0] is dict else bool(expected == got)


def without_tuples(value: Any) -> Any:
    """Returns the value with lists for its tuples, to compare with a language that has none."""
    if type(value) is dict:
        return {name: without_tuples(item) for name, item in value.items()}
    return [without_tuples(item) for item in value] if type(value) in _SEQUENCES else value


def first_difference(expected: Any, got: Any, comparison: Comparison) -> Message | None:
    """Returns where two values part, if that is not plain at a glance."""
    if comparison.ignore_order and {type(expected), type(got)} <= {*_SEQUENCES, *_SETS}:
        return _lacking_or_surplus(expected, got, message("at_top"), comparison.tolerance)
    return _difference(expected, got, "", comparison.tolerance)


def _difference(expected: Any, got: Any, path: str, tolerance: float | None) -> Message | None:
    cls, where = type(expected), message("at_path", path=path) if path else message("at_top")
    if cls in _SETS and type(got) in _SETS:
        return _lacking_or_surplus(expected, got, where, tolerance)
    if cls is type(got) is dict:
        for key in expected:
            if key in got and not same(expected[key], got[key], tolerance):
                return _difference(expected[key], got[key], f"{path}[{show(key, 40)}]", tolerance)
        return _lacking_or_surplus(expected, got, where, tolerance)
    if cls is type(got) and (cls in _SEQUENCES or (cls is str and len(expected) > 12)):
        for index, (a, b) in enumerate(zip(expected, got, strict=False)):
            if not same(a, b, tolerance):
                return _difference(a, b, f"{path}[{index}]", tolerance)
        return message("differs_in_length", where=where, expected=len(expected), got=len(got))
    if not path:
        return None
    return message("differs_at", where=where, expected=show(expected, 80), got=show(got, 80))


def _lacking_or_surplus(
    expected: Any, got: Any, where: Message, tolerance: float | None
) -> Message | None:
    expected, got = _in_order(expected), _in_order(got)
    pairs = enumerate(zip(expected, got, strict=False))
    differing = (n for n, (a, b) in pairs if not same(a, b, tolerance))
    index = next(differing, min(len(expected), len(got)))
    if index < len(expected) and not any(same(expected[index], b, tolerance) for b in got[index:]):
        return message("differs_lacks", where=where, item=show(expected[index], 80))
    if index < len(got):
        return message("differs_surplus", where=where, item=show(got[index], 80))
    return None


def _in_order(items: Any) -> list[Any]:
    return sorted(items, key=_rank)


def _rank(value: Any) -> tuple[int, Any]:
    """Returns the key of a total order on plain data, in which close numbers are neighbours."""
    if type(value) in (int, float) and value == value:
        return 0, value
    if type(value) in _SEQUENCES:
        return 1, [_rank(item) for item in value]
    if type(value) is dict or type(value) in _SETS:
        return 2, sorted(map(_rank, value.items() if type(value) is dict else value))
    return 3, values.dumps(value)


def _close(expected: float, got: float, tolerance: float) -> bool:
    try:
        both_nan = math.isnan(expected) and math.isnan(got)
        # A hair more than the tolerance, or 1.01 would not be within 0.01 of 1.
        allowed = tolerance * (1 + _TOLERANCE)
        return both_nan or math.isclose(expected, got, rel_tol=_TOLERANCE, abs_tol=allowed)
    except OverflowError:
        return False


def _same_pairs(expected: dict[Any, Any], got: dict[Any, Any], tolerance: float | None) -> bool:
    if len(expected) != len(got):
        return False
    rest = {key: (key, item) for key, item in got.items()}
    found = [(pair, rest.pop(pair[0], None)) for pair in expected.items()]
    exact = [(pair, twin) for pair, twin in found if twin is not None]
    # Keys that hold floats may be close without being equal. Those are paired in order.
    lonely = _in_order(pair for pair, twin in found if twin is None)
    near = zip(lonely, _in_order(rest.values()), strict=True)
    return all(same(pair, twin, tolerance) for pair, twin in (*exact, *near))
