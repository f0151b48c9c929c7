"""Guesses at a missing `valid()`: a new input must keep what all of the task's own share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from grader.feedback.sizes import NUMBER
from grader.key.model import Input
from grader.values.typed import plain

_Place = tuple[object, ...]
_RECORD = 4
"""A length up to this that never varies is a shape, such as a point's, and not a size."""
_FEW_VALUES, _MANY_SAMPLES = 6, 24


class Traits:
    def __init__(self, samples: Iterable[Input], bounds_are_known: bool) -> None:
        """Learns from samples. With `bounds_are_known`, they hold the least and the most."""
        self._strict = bounds_are_known
        self._seen: dict[_Place, list[Any]] = defaultdict(list)
        for sample in samples:
            for place, value in _walk(plain(sample.fields), ()):
                self._seen[place].append(value)
        self._rules = {place: _Rule(seen, self._strict) for place, seen in self._seen.items()}

    def allow(self, given: Input) -> bool:
        return all(
            place not in self._rules or self._rules[place].allows(value)
            for place, value in _walk(plain(given.fields), ())
        )


class _Rule:
    """For the values at one place of an input."""

    def __init__(self, seen: list[Any], strict: bool) -> None:
        self._marks = set.intersection(*map(_marks, seen))
        measures = [each for each in map(_measure, seen) if each is not None]
        self._low, self._high = min(measures, default=0), max(measures, default=0)
        is_number = type(seen[0]) in (int, float)
        is_shape = not is_number and self._low == self._high <= _RECORD and len(seen) > 2
        if not strict and not is_shape:
            self._low = min(self._low, 1) if type(seen[0]) is not float else self._low
            self._high = max(self._high, min(12, 2 * self._high)) if self._high > 0 else -1
        plain = {value for value in seen if type(value) in (int, float, str, bool)}
        is_choice = len(plain) <= _FEW_VALUES and len(seen) >= _MANY_SAMPLES
        self._choices = plain if is_choice else set()

    def allows(self, value: Any) -> bool:
        if self._choices and type(value) in (int, float, str, bool):
            return value in self._choices
        measure = _measure(value)
        in_range = measure is None or self._low <= measure <= max(self._high, self._low)
        return in_range and self._marks <= _marks(value)


def _walk(value: Any, place: _Place) -> Iterator[tuple[_Place, Any]]:
    if type(value) is str and place[0] in ("input", "files") and len(place) < 3 and "\n" in value:
        yield (*place, "text"), value
        value = [list(map(_word, line.split())) for line in value.splitlines()]
    if place:
        yield place, value
    if type(value) is dict:
        for key, item in value.items():
            yield from _walk(item, (*place, key if len(place) < 2 else "any"))
    elif place == ("calls",):
        for name, *arguments in value:
            yield from _walk(tuple(arguments), (*place, name))
    elif type(value) in (list, tuple, set, frozenset):
        by_position = place == ("args",) or (type(value) is tuple and len(value) <= _RECORD)
        for position, item in enumerate(value):
            yield from _walk(item, (*place, position if by_position else type(item).__name__))


def _word(word: str) -> int | str:
    return int(word) if NUMBER.fullmatch(word) else word


def _measure(value: Any) -> float | None:
    if type(value) in (int, float):
        return value if value == value else None
    return len(value) if hasattr(value, "__len__") else None


def _marks(value: Any) -> set[object]:
    """Qualities that a task may well promise."""
    if type(value) is str:
        rows = value.splitlines()
        once = {sign for sign in set(value) if value.count(sign) == 1 and not sign.isalnum()}
        qualities = {
            "trimmed": value.strip(" ") == value and "  " not in value and " \n" not in value,
            "rectangle": len(set(map(len, rows))) <= 1,
            "square": all(len(row) == len(rows) for row in rows),
            "balanced": all(value.count(a) == value.count(b) for a, b in ("()", "[]", "{}")),
        }
        return {*once, *(name for name, holds in qualities.items() if holds)}
    if type(value) is dict:
        return _marks(list(value.values())) & {"distinct"}
    if type(value) not in (list, tuple):
        return {"not zero"} if value else set()
    kinds = set(map(type, value))
    comparable = kinds <= {int, float} or kinds == {str}
    lengths = [len(item) for item in value if type(item) in (list, tuple, str)]
    first = value[0][0] if value and type(value[0]) is list and value[0] else None
    numbers = [item for item in value if type(item) is int]
    lists = [item for item in value if type(item) is list]
    qualities = {
        "ascending": comparable and all(a <= b for a, b in pairwise(value)),
        "descending": comparable and all(a >= b for a, b in pairwise(value)),
        "distinct": len(set(map(repr, value))) == len(value),
        "equally long": len(set(lengths)) <= 1,
        "square": all(length == len(value) for length in lengths),
        "counts its lines": first == len(value) - 1,
        "counts its numbers": len(lengths) > 1 and first == lengths[1],
        "numbers are places": all(0 <= n < len(items) for n in numbers for items in lists),
        "numbers are counts": all(n <= len(items) for n in numbers for items in lists),
        "numbers are members": all(n in items for n in numbers for items in lists),
    }
    return {name for name, holds in qualities.items() if holds}
