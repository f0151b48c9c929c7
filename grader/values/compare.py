"""Decides whether a value is the expected one. Both are plain data, never a student's objects."""

from collections import Counter
from collections.abc import Collection, Hashable
from functools import partial
from typing import Any, NamedTuple
from unicodedata import normalize

from grader.text import spelling
from grader.values.aligning import aligned
from grader.values.forms import AS_CLASS, AS_MEMBER, Array, Chars, Record, Table, Yielded
from grader.values.numbers import NUMBERS, as_finite, close
from grader.values.pairing import Leftover, Outline, Pairing
from grader.values.show import show
from grader.values.typed import bare, held, mapped


class _Row(list[Any]):
    """A list that can be in a set."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


_FAMILIES: dict[type, type] = {
    **dict.fromkeys(NUMBERS, float),
    frozenset: set,
    **dict.fromkeys((Chars, _Row, Array), list),
}
_SEQUENCES = (list, tuple)


class Comparison(NamedTuple):
    tolerance: float | None = None
    """How far a number may be off, if more than rounding explains."""
    ignore_order: bool = False

    def accepts(self, expected: Any, got: Any) -> bool:
        if self._accepts(expected, got):
            return True
        return bool(held(expected) or held(got)) and self._accepts(*aligned(expected, got))

    def is_unordered(self, expected: Any, got: Any) -> bool:
        families = {family(expected), family(got)}
        return self.ignore_order and (families <= {*_SEQUENCES, set} or families == {Yielded})

    def _accepts(self, expected: Any, got: Any) -> bool:
        if self.ignore_order and type(expected) is type(got) is Table:
            got = with_columns_like(expected, got)
            is_alike = same(expected.columns, got.columns)
            return is_alike and _same_items(*labelled_rows(expected, got), self.tolerance)
        if self.is_unordered(expected, got):
            items = (list(held(each)) for each in (expected, got))
            return _fit(expected, got) and _same_items(next(items), next(items), self.tolerance)
        return same(expected, got, self.tolerance)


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
    if cls in (Record, Yielded, Table):
        return same(_content(expected), _content(got), tolerance)
    if cls in _SEQUENCES:
        if not _fit(expected, got):
            return False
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


def _content(value: Any) -> Any:
    """Returns all that counts of an object, an iterator or a table."""
    if type(value) is Table:
        return [value.columns, _as_exact(value.index), value.rows]
    if type(value) is Yielded:
        return value.items
    return [spelling(value.name), value.fields] if value.counts_as == AS_CLASS else value.fields


def _as_exact(labels: list[Any]) -> list[Any]:
    """Returns labels with 2 for 2.0, as no tolerance holds between whole numbers."""
    return [int(each) if isinstance(each, float) and each % 1 == 0 else each for each in labels]


def _fit(expected: Any, got: Any) -> bool:
    """Returns whether the shapes agree, if both are arrays and one is too empty to show its."""
    return not (type(expected) is type(got) is Array) or expected.shape == got.shape


def with_columns_like(expected: Table, got: Table) -> Table:
    """Returns a table with the other's columns first, and in that order."""
    if expected.columns is None or got.columns is None:
        return got
    ranks, labels = {show(label): n for n, label in enumerate(expected.columns)}, got.columns
    order = sorted(range(got.width), key=lambda n: ranks.get(show(labels[n]), len(ranks)))
    rows = [[row[n] for n in order] for row in got.rows]
    return Table(rows, [labels[n] for n in order], None if got.is_numbered else got.index)


def labelled_rows(expected: Table, got: Table) -> tuple[list[Any], list[Any]]:
    """Returns the rows of both with their labels, unless those only count them."""
    numbers = [label for label in got.index if type(label) is int]
    if expected.is_numbered and sorted(numbers) == list(range(len(got))):
        return expected.rows, got.rows
    ours, theirs = (
        [[label, *row] for label, row in zip(_as_exact(each.index), each.rows, strict=True)]
        for each in (expected, got)
    )
    return ours, theirs


def _are_literal(expected: Collection[Any], got: Collection[Any]) -> bool:
    """Returns whether Python's own `==` is right for all their items, which is much quicker."""
    types = {*map(type, expected), *map(type, got)}
    return types <= {int} or (types == {str} and all(map(str.isascii, (*expected, *got))))


def _same_items(expected: Collection[Any], got: Collection[Any], tolerance: float | None) -> bool:
    if len(expected) != len(got):
        return False
    if _are_literal(expected, got):
        return sorted(expected) == sorted(got)
    return leftover(expected, got, tolerance) is None


def leftover(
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
    if cls in (Record, Yielded, Table):
        return cls, _shape(_content(value), numbers)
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
    if cls is Record:
        fields = {spelling(name): without_tuples(item) for name, item in value.fields.items()}
        if value.counts_as == AS_MEMBER:
            fields = {"name": fields.get("name")}
        return Record(value.name, fields, value.counts_as)
    if cls is Yielded:
        return without_tuples(value.items)
    if cls in (set, frozenset):
        return cls(map(without_tuples, value))
    if cls is bytes:
        return _Row(memoryview(value).cast("b"))
    return _Row(map(without_tuples, value)) if cls in (*_SEQUENCES, Array) else value


def as_written(value: Any) -> Any:
    """Returns a value as YAML without tags has it: with a dict for an object, and lists."""
    if type(value) is Record and value.base is value:
        value = value.fields.get("name") if value.counts_as == AS_MEMBER else value.fields
    value = value.items if type(value) is Yielded else bare(value)
    return without_tuples(mapped(value, as_written))
