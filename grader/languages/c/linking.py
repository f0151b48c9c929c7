"""Chooses the object files that an entry needs, by the names that each defines and lacks."""

import posixpath
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.text import stem_of


class Unit(NamedTuple):
    """A source file that has compiled."""

    source: str
    object: str
    defines: frozenset[str]
    lacks: frozenset[str]

    @property
    def has_main(self) -> bool:
        return not self.defines.isdisjoint(("main", "_main"))


class SeveralFiles(Exception):
    """Different files could serve equally well. The argument names them."""


def read_unit(source: str, object_file: str, symbols: str) -> Unit:
    """Returns the unit whose symbols `nm -P -g` has listed."""
    rows = [line.split()[:2] for line in symbols.splitlines() if " " in line]
    lacks = frozenset(name for name, kind in rows if kind == "U")
    return Unit(source, object_file, frozenset(name for name, _ in rows) - lacks, lacks)


def needed_units(
    entry: Unit, others: Sequence[Unit], included: Collection[str], files: dict[str, bytes]
) -> list[Unit]:
    """Returns the entry, a `main` that calls it if it has none, and all that these need."""

    def distance(unit: Unit) -> tuple[bool, bool]:
        is_beside = posixpath.dirname(unit.source) == posixpath.dirname(entry.source)
        return not is_beside, stem_of(unit.source) not in included

    def nearest(units: list[Unit]) -> list[Unit]:
        best = [unit for unit in units if distance(unit) == min(map(distance, units))]
        if len({files[unit.source] for unit in best}) > 1:
            raise SeveralFiles(", ".join(unit.source for unit in best))
        return best[:1]

    needed = [entry]
    if not entry.has_main:
        needed += nearest([unit for unit in others if unit.has_main and unit.lacks & entry.defines])
    for user in needed:
        for name in sorted(user.lacks):
            if not any(name in unit.defines for unit in needed):
                needed += nearest([u for u in others if name in u.defines and not u.has_main])
    return needed
