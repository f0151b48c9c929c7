"""Pairs the items of two collections whose order does not count.

Being close is not transitive, so no order or hash can decide this. They only narrow down which
items may be partners. Among those, a bipartite matching decides.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple

from grader.values import numbers


class Outline(NamedTuple):
    """What an item has in common with each that is equal to it."""

    shape: Hashable
    """The very same."""
    numbers: list[Any]
    """As many, and each close to its counterpart."""


class Leftover(NamedTuple):
    """An item without a partner."""

    is_expected: bool
    item: Any


class _Entry(NamedTuple):
    point: list[Any]
    is_expected: bool
    item: Any


@dataclass
class Pairing:
    outline: Callable[[Any], Outline]
    accepts: Callable[[Any, Any], bool]
    """Takes an expected item and one that was got."""
    tolerance: float | None

    def leftover(self, expected: Sequence[Any], got: Sequence[Any]) -> Leftover | None:
        """Returns an item that is left without a partner, an expected one if there is any."""
        if len(expected) == len(got) == 1:
            return None if self.accepts(expected[0], got[0]) else Leftover(True, expected[0])
        shapes: dict[Hashable, list[_Entry]] = defaultdict(list)
        for is_expected, items in ((True, expected), (False, got)):
            for item in items:
                shape, point = self.outline(item)
                shapes[shape].append(_Entry(point, is_expected, item))
        surplus = None
        for found in filter(None, chain.from_iterable(map(self._leftovers, shapes.values()))):
            if found.is_expected:
                return found
            surplus = surplus or found
        return surplus

    def _leftovers(self, entries: list[_Entry]) -> Iterator[Leftover | None]:
        """Yields what is left over in each cluster of items that have one shape."""
        types = {type(number) for entry in entries for number in entry.point}
        tolerance, rounding = None, 0.0
        if not types <= {int}:
            tolerance, rounding = self.tolerance, float(numbers.rounding_of(types | {float}))
            for entry in entries:
                entry.point[:] = map(numbers.as_finite, entry.point)

        def reach(number: Any) -> Any:
            return numbers.reach(number, tolerance, rounding) if rounding else 0

        clusters = [entries]
        for axis in range(len(entries[0].point)):
            clusters = [part for each in clusters for part in _split(each, axis, reach)]
        for cluster in clusters:
            cluster.sort(key=lambda entry: entry.point)
            expected = [entry for entry in cluster if entry.is_expected]
            got = [entry for entry in cluster if not entry.is_expected]
            yield _Matching(expected, got, self.accepts, reach).leftover()


def _split(entries: list[_Entry], axis: int, reach: Callable[[Any], Any]) -> list[list[_Entry]]:
    """Returns the entries, parted wherever one of their numbers leaves a gap."""
    if len(entries) <= 2:
        return [entries]
    entries.sort(key=lambda entry: entry.point[axis])
    parts = [entries[:1]]
    for before, entry in pairwise(entries):
        if entry.point[axis] - before.point[axis] > reach(entry.point[axis]):
            parts.append([])
        parts[-1].append(entry)
    return parts


@dataclass
class _Matching:
    """A bipartite matching by augmenting paths, which starts from pairs of equal rank."""

    expected: list[_Entry]
    got: list[_Entry]
    accepts: Callable[[Any, Any], bool]
    reach: Callable[[Any], Any]

    def leftover(self) -> Leftover | None:
        self._known: dict[tuple[int, int], bool] = {}
        ranks = range(min(len(self.expected), len(self.got)))
        self._partner = {n: n for n in ranks if self._fit(n, n)}  # By the place in `got`.
        lonely = [n for n in range(len(self.expected)) if n not in self._partner]
        for start in lonely:
            if not self._augment(start):
                return Leftover(True, self.expected[start].item)
        rest = (entry for n, entry in enumerate(self.got) if n not in self._partner)
        return next((Leftover(False, entry.item) for entry in rest), None)

    def _fit(self, left: int, right: int) -> bool:
        # Nested collections would take exponential time if a pair were tried twice.
        if (left, right) not in self._known:
            self._known[left, right] = self.accepts(self.expected[left].item, self.got[right].item)
        return self._known[left, right]

    def _augment(self, start: int) -> bool:
        """Finds a partner for an expected item, moving others on as needed. Returns if it did."""
        came_from: dict[int, int | None] = {}
        skips: dict[int, int] = {}
        queue: list[tuple[int, int | None]] = [(start, None)]
        for left, held in queue:
            for right in self._unseen_partners(left, skips):
                came_from[right] = held
                if right not in self._partner:
                    while (earlier := came_from[right]) is not None:
                        self._partner[right], right = self._partner[earlier], earlier
                    self._partner[right] = start
                    return True
                queue.append((self._partner[right], right))
        return False

    def _unseen_partners(self, left: int, skips: dict[int, int]) -> Iterator[int]:
        """Yields the places of the items that fit, and notes in `skips` that they were seen."""
        point = self.expected[left].point
        bounds = [(n - self.reach(n), n + self.reach(n)) for n in point]
        axis, order, positions = self._index
        at, end = 0, len(order)
        if point:
            at, end = (
                bisect_left(positions, bounds[axis][0]),
                bisect_right(positions, bounds[axis][1]),
            )
        while (at := _after_skips(at, skips)) < end:
            pairs = zip(bounds, self.got[order[at]].point, strict=True)
            if all(low <= n <= high for (low, high), n in pairs) and self._fit(left, order[at]):
                skips[at] = at + 1
                yield order[at]
            at += 1

    @cached_property
    def _index(self) -> tuple[int, list[int], list[Any]]:
        """The number by which `got` is spread widest, its order by that, and those numbers."""
        columns = list(zip(*(entry.point for entry in self.got), strict=True))
        if not columns:
            return 0, list(range(len(self.got))), []
        axis = max(range(len(columns)), key=lambda n: max(columns[n]) - min(columns[n]))
        order = sorted(range(len(self.got)), key=columns[axis].__getitem__)
        return axis, order, sorted(columns[axis])


def _after_skips(at: int, skips: dict[int, int]) -> int:
    while at in skips:
        skips[at] = skips.get(skips[at], skips[at])  # Halves the way for the next time.
        at = skips[at]
    return at
