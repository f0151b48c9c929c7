"""Reduces the objects in an answer to the fields that the reference's have in the same place."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from grader.values.forms import AS_TUPLE, Array, Record, Table, Yielded
from grader.values.typed import held, mapped


def aligned(expected: Any, got: Any) -> tuple[Any, Any]:
    """Returns both values as they are compared."""
    return _as_bases(expected), _Place([expected]).fitted(got)


def parts_of(value: Any) -> Iterator[Any]:
    """Yields a value and all that it holds, apart from numbers and texts."""
    waiting = [value]
    while waiting:
        yield (value := waiting.pop())
        waiting += (each for each in held(value) if type(each) not in (int, float, str))


def needs_unfolding(value: Any) -> bool:
    """Returns whether a child can give this value only if it reads objects and iterators."""
    return any(type(each) in (Record, Yielded, Array) for each in parts_of(value))


def has_table(value: Any) -> bool:
    return any(type(each) is Table for each in parts_of(value))


def as_built_in(value: Any) -> Any:
    """Returns the value with lists for arrays, and with tuples for named ones."""
    value = value.base if type(value) is Record else value
    return mapped(list(value) if type(value) is Array else value, as_built_in)


def _as_bases(value: Any) -> Any:
    return mapped(value.base if type(value) is Record else value, _as_bases)


class _Place:
    """All that the reference has at one path, whatever the positions and keys on the way."""

    def __init__(self, values: list[Any]) -> None:
        self._values = values
        self._fields: dict[str, _Place] = {}

    def fitted(self, got: Any) -> Any:
        if type(got) is not Record:
            return mapped(got, self._inner.fitted)
        covered = [each for names, each in self._records.items() if names <= got.fields.keys()]
        if not covered:
            return got if got.base is got else self.fitted(got.base)
        like = max(covered, key=lambda each: (each.name == got.name, len(each.fields)))
        fields = {name: self._field(name).fitted(got.fields[name]) for name in like.fields}
        return Record(got.name, fields, like.counts_as).base

    @cached_property
    def _records(self) -> dict[frozenset[str], Record]:
        return {frozenset(each.fields): each for each in self._values if type(each) is Record}

    @cached_property
    def _inner(self) -> "_Place":
        holders = (e for e in self._values if type(e) is not Record or e.counts_as == AS_TUPLE)
        return _Place([item for each in holders for item in held(each)])

    def _field(self, name: str) -> "_Place":
        if name not in self._fields:
            own = (each.fields for each in self._values if type(each) is Record)
            self._fields[name] = _Place([each[name] for each in own if name in each])
        return self._fields[name]
