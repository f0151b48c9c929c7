"""Turns what a call returned into plain data, also if that is a table, an iterator or an object."""

import sys

from grader.languages.python.inside.scene import is_own
from grader.values.encoding import MAX_DEPTH, Encoder, NotPlainData, from_numpy, full_name
from grader.values.forms import ABOVE, AS_MEMBER, AS_TUPLE, AS_VALUE, Array, Record
from grader.values.frames import from_pandas, is_of_pandas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_BUILT_IN = {type(None), bool, int, float, str, list, tuple, dict, set}
_COMPUTED = ("builtins.property", "functools.cached_property")
_SLOT = "builtins.member_descriptor"


class Answer(Encoder):
    """Runs none of the solution's code."""

    def foreign(self, value: "Any", depth: int) -> "Any":
        if isinstance(value, complex):
            fields = {"real": value.real, "imag": value.imag}
            return self.data(Record("complex", fields) if value.imag else value.real, depth)
        if "pandas" in sys.modules and is_of_pandas(value):
            return self.data(from_pandas(value), depth)
        return super().foreign(value, depth)


class Unfolded(Answer):
    """Also reads objects and iterators. What those raise meanwhile is passed on."""

    def __init__(self, takes: int, by_reference: bool, subject: type | None = None) -> None:
        """An object of the `subject` class is read by its fields, even if it is an iterator."""
        self._takes, self._by_reference, self._subject = takes, by_reference, subject
        self.yielded: list[Any] | None = None
        """What the first iterator has given so far."""
        self._around: list[object] = []
        self._is_computed = False
        """Whether we are within an object that a property has just made."""

    def data(self, value: "Any", depth: int = MAX_DEPTH) -> "Any":
        if (cls := type(value)) in _BUILT_IN or not depth:
            return super().data(value, depth)
        bases = set(map(full_name, cls.__mro__))
        if "numpy.ndarray" in bases and value.ndim:
            value = Array(from_numpy(value), value.shape)
        elif "enum.Enum" in bases:
            counts_as = AS_VALUE if isinstance(value, int | float | str) else AS_MEMBER
            fields: Any = {"name": value.name, "value": value.value}
            # Such values may come from `auto()`, and then no task states them.
            members = enumerate(value.__class__.__members__.values(), 1)
            is_counted = all(type(each.value) is int and each.value == n for n, each in members)
            if self._by_reference and is_counted and counts_as == AS_MEMBER:
                del fields["value"]
            value = Record(cls.__name__, fields, counts_as)
        elif cls is range and not self._by_reference:
            value = Record("range", {"start": value.start, "stop": value.stop, "step": value.step})
        elif isinstance(value, tuple) and hasattr(cls, "_fields"):
            fields = zip(map(str, value._fields), tuple.__iter__(value), strict=False)  # type: ignore[attr-defined]
            value = Record(cls.__name__, dict(fields), AS_TUPLE)
        return super().data(value, depth)

    def foreign(self, value: "Any", depth: int) -> "Any":
        cls = type(value)
        is_object = _has_fields(cls) and (self._takes < 0 or cls is self._subject)
        # Reading a field must not use it up.
        if hasattr(cls, "__next__") and not (self._around or is_object):
            items: list[Any] = []
            self.yielded = items if self.yielded is None else self.yielded
            for each in _taken(value, self._takes):
                items.append(self.data(each, depth))
            return {"$yields": [items, len(items) == self._takes]}
        if not _has_fields(cls):
            return super().foreign(value, depth)
        for levels, outer in enumerate(reversed(self._around), 1):
            if outer is value:
                return self.data(Record(cls.__name__, {ABOVE: levels}))
        self._around.append(value)
        try:
            return {"$object": [cls.__name__, list(self._fields(value, depth)), ""]}
        finally:
            self._around.pop()

    def _fields(self, value: object, depth: int) -> "Iterator[list[Any]]":
        was_computed = self._is_computed
        for name in _public_names(value, with_constants=not self._by_reference):
            try:
                item = getattr(value, name)
                is_new = _has_fields(type(item)) and item is not getattr(value, name)
            except Exception:
                continue
            if callable(item) or (is_new and was_computed):  # Such a property never runs dry.
                continue
            self._is_computed = was_computed or is_new
            try:
                yield [name, self.data(item, depth)]
            except NotPlainData as error:
                if error.reason == "size":
                    raise
                # It matters only if the reference has this field.
                yield [name, self.data(Record(error.name, {}))]
            finally:
                self._is_computed = was_computed


def _taken(iterator: "Any", most: int) -> "Iterator[Any]":
    iterator = iter(iterator) if hasattr(iterator, "__iter__") else iterator
    for _ in range(most):
        try:
            yield next(iterator)
        except StopIteration:
            return


def _has_fields(cls: type) -> bool:
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    is_data = hasattr(cls, "__dataclass_fields__") or full_name(cls) == "types.SimpleNamespace"
    return is_data or is_own(file)


def _public_names(value: object, with_constants: bool) -> list[str]:
    """Returns an object's attributes and properties, and on demand what its class holds for all."""
    names = dict.fromkeys(getattr(value, "__dict__", ()))
    for cls in type(value).__mro__:
        for name, member in vars(cls).items():
            is_field = any(full_name(e) in (*_COMPUTED, _SLOT) for e in type(member).__mro__)
            if is_field or (with_constants and type(member) in _BUILT_IN):
                names[name] = None
    return [name for name in names if type(name) is str and not name.startswith("_")]
