"""Decides whether a value is the expected one. Both are plain data, never a student's objects."""

from collections import Counter
from collections.abc import Collection, Hashable
from functools import partial
from typing import Any, NamedTuple
from unicodedata import normalize

from grader.values import Chars
from grader.values.numbers import NUMBERS, as_finite, close
from grader.values.pairing import Leftover, Outline, Pairing
from grader.values.show import show
from grader.wording import Message, message


class _Row(list[Any]):
    """A list that can be in a set."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


_FAMILIES = {**dict.fromkeys(NUMBERS, float), frozenset: set, Chars: list, _Row: list}
_SEQUENCES = (list, tuple)


class Comparison(NamedTuple):
    tolerance: float | None = None
    """How far a number may be off, if more than rounding explains."""
    ignore_order: bool = False

    def accepts(self, expected: Any, got: Any) -> bool:
        if self.is_unordered(expected, got):
            return _same_items(expected, got, self.tolerance)
        return same(expected, got, self.tolerance)

    def is_unordered(self, expected: Any, got: Any) -> bool:
        return self.ignore_order and {family(expected), family(got)} <= {*_SEQUENCES, set}


def family(value: Any) -> type:
    """Returns the built-in type that a value must share with its equals. Numbers are `float`."""
    return _FAMILIES.get(type(value), type(value))


def same(expected: Any, got: Any, tolerance: float | None = None) -> bool:
    """Returns whether values and types agree. 2.0 is 2, a frozenset a set, but True not 1."""
    if {type(expected), type(got)} == {str, Chars}:
        expected, got = "".join(expected), "".join(got)
    if (cls := family(expected)) is not family(got):
        return False
    if cls is float:
        return close(expected, got, tolerance)
    if cls is str:
        return bool(expected == got or normalize("NFC", expected) == normalize("NFC", got))
    if cls in _SEQUENCES:
        if _are_literal(expected, got):
            return bool(expected == got)
        pairs = zip(expected, got, strict=False)
        return len(expected) == len(got) and all(same(a, b, tolerance) for a, b in pairs)
    if cls is dict and _are_literal(expected, got):
        items = expected.items()
        return expected.keys() == got.keys() and all(same(v, got[k], tolerance) for k, v in items)
    if cls is dict:
        return _same_items(expected.items(), got.items(), tolerance)
    return _same_items(expected, got, tolerance) if cls is set else bool(expected == got)


def _are_literal(expected: Collection[Any], got: Collection[Any]) -> bool:
    """Returns whether Python's own `==` is right for all their items, which is much quicker."""
    types = {*map(type, expected), *map(type, got)}
    return types <= {int} or (types == {str} and all(map(str.isascii, (*expected, *got))))


def _same_items(expected: Collection[Any], got: Collection[Any], tolerance: float | None) -> bool:
    if len(expected) != len(got):
        return False
    if _are_literal(expected, got):
        return sorted(expected) == sorted(got)
    return _leftover(expected, got, tolerance) is None


def _leftover(
    expected: Collection[Any], got: Collection[Any], tolerance: float | None
) -> Leftover | None:
    pairing = Pairing(_outline, partial(same, tolerance=tolerance), tolerance)
    return pairing.leftover(list(expected), list(got))


def _outline(value: Any) -> Outline:
    numbers: list[Any] = []
    return Outline(_shape(value, numbers), numbers)


def _shape(value: Any, numbers: list[Any]) -> Hashable:
    """Returns all of a value but its numbers, which it adds to the list."""
    cls = family(value)
    if cls is float:
        numbers.append(value)
        return float
    if cls is list and all(type(item) is str for item in value):
        value, cls = "".join(value), str  # It may be `Chars`, or be compared with that.
    if cls is str:
        return normalize("NFC", value)
    if cls in _SEQUENCES:
        return (cls, *[_shape(item, numbers) for item in value])
    if cls not in (set, dict):
        return cls, value
    inner: list[Any] = []
    shapes = Counter([_shape(item, inner) for item in (value.items() if cls is dict else value)])
    numbers += sorted(inner, key=lambda n: n if type(n) is int else as_finite(n))
    return cls, frozenset(shapes.items())


def without_tuples(value: Any) -> Any:
    """Returns the value with lists for tuples and signed bytes, as a language without has it."""
    cls = type(value)
    if cls is dict:
        return {name: without_tuples(item) for name, item in value.items()}
    if cls in (set, frozenset):
        return cls(map(without_tuples, value))
    if cls is bytes:
        return _Row(memoryview(value).cast("b"))
    return _Row(map(without_tuples, value)) if cls in _SEQUENCES else value


def first_difference(expected: Any, got: Any, comparison: Comparison) -> Message | None:
    """Returns where two values part, if that is not plain at a glance."""
    if comparison.is_unordered(expected, got):
        return _lacking_or_surplus(expected, got, message("at_top"), comparison.tolerance)
    return _difference(expected, got, "", comparison.tolerance)


def _difference(expected: Any, got: Any, path: str, tolerance: float | None) -> Message | None:
    where = message("at_path", path=path) if path else message("at_top")
    cls = family(expected) if family(expected) is family(got) else None
    if cls is dict:
        for key in expected:
            if key in got and not same(expected[key], got[key], tolerance):
                return _difference(expected[key], got[key], f"{path}[{show(key, 40)}]", tolerance)
    if cls in (set, dict):
        return _lacking_or_surplus(expected, got, where, tolerance)
    if cls is str:
        expected, got = normalize("NFC", expected), normalize("NFC", got)
    if cls in _SEQUENCES or (cls is str and len(expected) > 12):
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
    # A set of texts has another order in each process, and a page must not.
    ordered = (sorted(v, key=show) if family(v) is set else v for v in (expected, got))
    if (found := _leftover(next(ordered), next(ordered), tolerance)) is None:
        return None
    key = "differs_lacks" if found.is_expected else "differs_surplus"
    return message(key, where=where, item=show(found.item, 80))
