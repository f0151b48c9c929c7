"""Keeps each list, dict, set or array that has crossed alike on both sides, while both hold it.

Before every message, a side sends what it has changed. So a changed argument comes back, and a
test can change a list that the student's object keeps.
"""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Sequence
from itertools import chain, count
from operator import is_
from sys import getrefcount
from typing import Any, NamedTuple

from grader.languages.python.bridge.copies import library_name


def _are_the_same(now: Sequence[Any], before: Sequence[Any]) -> bool:
    return len(now) == len(before) and all(map(is_, now, before))


class Sort(NamedTuple):
    """How to handle one type of container. Its functions must not use what a subclass overrides."""

    empty: Callable[[Any, Any], Any]
    """Makes one of a class, given its head."""
    contents: Callable[[Any], list[Any]]
    fill: Callable[[Any, list[Any]], object]
    head: Callable[[Any], Any] = lambda container: None
    """What is fixed when it is made."""
    is_same: Callable[[Any, Any], bool] = _are_the_same


def _of_items(base: Any, add: str, **more: Any) -> Sort:
    def fill(container: Any, items: list[Any]) -> None:
        base.clear(container)
        getattr(base, add)(container, items)

    options: dict[str, Any] = {"empty": lambda cls, _: base.__new__(cls)} | more
    return Sort(contents=lambda container: list(base.__iter__(container)), fill=fill, **options)


def _of_pairs(base: Any, **more: Any) -> Sort:
    def fill(container: Any, flat: list[Any]) -> None:
        pairs = dict(zip(flat[::2], flat[1::2], strict=True))
        base.clear(container)
        for key, value in pairs.items():
            base.__setitem__(container, key, value)

    options: dict[str, Any] = {"empty": lambda cls, _: base.__new__(cls)} | more
    return Sort(contents=lambda own: [*chain.from_iterable(base.items(own))], fill=fill, **options)


def _initialised(base: Any, *leading: object) -> Callable[[Any, Any], Any]:
    def empty(cls: Any, head: Any) -> Any:
        base.__init__(container := base.__new__(cls), *leading, head)
        return container

    return empty


_OWN: dict[type, Sort] = {
    list: _of_items(list, "extend"),
    set: _of_items(set, "update"),
    bytearray: _of_items(bytearray, "extend"),
    deque: _of_items(deque, "extend", empty=_initialised(deque, ()), head=lambda own: own.maxlen),
    dict: _of_pairs(dict),
    Counter: _of_pairs(dict),
    OrderedDict: _of_pairs(OrderedDict),
    defaultdict: _of_pairs(
        dict, empty=_initialised(defaultdict), head=lambda own: own.default_factory
    ),
}
SORTS = {cls.__name__: sort for cls, sort in _OWN.items()}
"""By name. `tables` adds those of numpy and pandas."""
BASES = {cls.__name__: cls for cls in _OWN}


def sort_name(cls: type) -> str | None:
    """Returns the name under which containers of exactly this type are shared, if they are."""
    name = cls.__name__ if cls in _OWN else library_name(cls)
    return name if name in SORTS else None


class _Entry:
    __slots__ = ("container", "seen", "sort")

    def __init__(self, container: Any, sort: Sort) -> None:
        self.container, self.sort = container, sort
        self.seen: list[Any] = []


def _holders(entry: _Entry) -> int:
    return getrefcount(entry.container)


_ONLY_US = _holders(_Entry([], _OWN[list]))


class Shared:
    def __init__(self, first_key: int) -> None:
        """One side's keys are odd, and the other's even."""
        self._entries: dict[int, _Entry] = {}
        self._keys: dict[int, int] = {}
        self._free = count(first_key, 2)

    def key_of(self, container: object) -> int | None:
        return self._keys.get(id(container))

    def get(self, key: int) -> Any:
        return self._entries[key].container

    def offer(self, container: Any, sort: Sort) -> tuple[int, list[Any]]:
        """Returns the key and contents of a container of ours that is about to cross."""
        entry = self._add(key := next(self._free), container, sort)
        entry.seen = sort.contents(container)
        return key, entry.seen

    def accept(self, key: int, container: Any, sort: Sort) -> None:
        if key in self._entries:
            raise ValueError("a key is taken")
        self._add(key, container, sort)

    def fill(self, key: int, contents: list[Any]) -> None:
        entry = self._entries[key]
        entry.sort.fill(entry.container, contents)
        entry.seen = entry.sort.contents(entry.container)

    def news(self, encode: Callable[[list[Any]], Any]) -> tuple[list[Any], list[int]]:
        """Returns each changed container's key and contents, and the keys that we let go."""
        changed, dropped = [], []
        # Outer containers come first, so one pass lets their inner ones go too.
        for key in list(self._entries):
            entry = self._entries[key]
            now = entry.sort.contents(entry.container)
            if not entry.sort.is_same(now, entry.seen):
                entry.seen = now
                changed.append((key, encode(now)))
            if _holders(entry) <= _ONLY_US:
                dropped.append(key)
                self.drop(key)
            del entry, now
        return changed, dropped

    def drop(self, key: int) -> None:
        del self._keys[id(self._entries.pop(key).container)]

    def _add(self, key: int, container: Any, sort: Sort) -> _Entry:
        self._keys[id(container)] = key
        entry = self._entries[key] = _Entry(container, sort)
        return entry
