"""Lays tables and arrays out in cells: one as text, or two with their differences marked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.text import shorten
from grader.values.compare import Comparison, same, with_columns_like
from grader.values.forms import Array, Table
from grader.values.show import show

_ROWS, _COLUMNS, _WIDEST = 8, 6, 24
_GAP, _NOTHING = "…", "–"
_ABSENT = object()


class Cell(NamedTuple):
    text: str
    expected: str | None = None
    """What should stand there, if that is something else."""


Cells = tuple[tuple[Cell, ...], ...]
"""The first row and the first column hold the labels."""


def as_lines(table: Table, limit: int) -> str:
    """Returns a table as aligned text, with about so many characters at most."""
    most = max(limit // (8 * (table.width + 1)), 3)
    pairs = zip(table.index[:most], table.rows, strict=False)
    rows = [[_text(label), *map(_text, row)] for label, row in pairs]
    head = [] if table.columns is None else [["", *map(_text, table.columns)]]
    return aligned_text([*head, *rows]) + f"\n{_GAP}" * (len(table) > most) or show(table)


def aligned_text(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)


def marked_cells(expected: Any, got: Any, comparison: Comparison) -> Cells:
    """Returns the cells around the first differences, or none if the values are no two tables."""
    if not (type(expected) in (Table, Array) and (ours := _as_table(expected)) is not None):
        return ()
    theirs = _as_table(got) if isinstance(got, list) is isinstance(expected, list) else None
    if theirs is None or (ours.columns is None) is not (theirs.columns is None):
        return ()
    if comparison.ignore_order:
        theirs = _with_rows_like(ours, with_columns_like(ours, theirs))
    return _Pair(ours, theirs, comparison.tolerance).cells()


def _as_table(value: Any) -> Table | None:
    if type(value) is Table or not isinstance(value, list):
        return value if type(value) is Table else None
    match Array(value).shape:
        case (_,):
            return Table([[each] for each in value], None)
        case (_, width):
            return Table(list(value), list(range(width)))
    return None


def _with_rows_like(ours: Table, theirs: Table) -> Table:
    """Returns a table with each row where its equal stands in the other, as far as it has one."""
    has_labels = not (ours.is_numbered and theirs.is_numbered)
    places: dict[str, list[int]] = {}
    for n in reversed(range(len(theirs))):
        places.setdefault(_gist(theirs, n, has_labels), []).append(n)
    equals = (places.get(_gist(ours, n, has_labels)) for n in range(len(ours)))
    partners = [each.pop() if each else None for each in equals]
    rest = sorted((n for each in places.values() for n in each), reverse=True)
    order = [n if n is not None else rest.pop() if rest else None for n in partners]
    found = [n for n in (*order, *rest[::-1]) if n is not None]
    rows = [theirs.rows[n] for n in found]
    return Table(rows, theirs.columns, [theirs.index[n] for n in found] if has_labels else None)


def _gist(table: Table, row: int, has_labels: bool) -> str:
    cells = [table.index[row]] if has_labels else table.rows[row]
    return show([f"{e:.6g}" if type(e) in (int, float) and abs(e) < 1e300 else e for e in cells])


class _Pair(NamedTuple):
    """Row -1 and column -1 are the labels."""

    ours: Table
    theirs: Table
    tolerance: float | None

    def cells(self) -> Cells:
        height = max(len(self.ours), len(self.theirs))
        width = max(self.ours.width, self.theirs.width)
        wrong = (r for r in range(height) if any(self._differs(r, c) for c in range(-1, width)))
        rows = _around([r for r, _ in zip(wrong, range(_ROWS), strict=False)], height, _ROWS)
        shown = [-1, *(r for r in rows if r is not None)]
        faulty = [c for c in range(width) if any(self._differs(r, c) for r in shown)]
        columns = [-1, *_around(faulty, width, _COLUMNS)]
        return tuple(tuple(self._cell(r, c) for c in columns) for r in (-1, *rows))

    def _cell(self, row: int | None, column: int | None) -> Cell:
        if row is None or column is None:
            return Cell(_GAP)
        ours, theirs = (_at(each, row, column) for each in (self.ours, self.theirs))
        if not self._differs(row, column):
            return Cell("" if theirs is _ABSENT else _text(theirs))
        # Quotes tell a number from its text.
        is_alike = _text(ours) == _text(theirs)
        return Cell(
            *(show(each, 2 * _WIDEST) if is_alike else _text(each) for each in (theirs, ours))
        )

    def _differs(self, row: int, column: int) -> bool:
        ours, theirs = (_at(each, row, column) for each in (self.ours, self.theirs))
        return not same(ours, theirs, self.tolerance if min(row, column) >= 0 else None)


def _at(table: Table, row: int, column: int) -> Any:
    if row >= len(table) or column >= table.width:
        return _ABSENT
    if row < 0:
        return _ABSENT if column < 0 or table.columns is None else table.columns[column]
    return table.index[row] if column < 0 else table.rows[row][column]


def _around(wrong: list[int], count: int, most: int) -> list[int | None]:
    """Returns the first wrong places and their neighbours, with None for those left out."""
    near = [n + step for step in (0, -1, 1) for n in wrong[:most]]
    wanted = dict.fromkeys(n for n in (*near, *range(min(count, most))) if 0 <= n < count)
    places: list[int | None] = []
    for before, n in zip([-1, *(kept := sorted(list(wanted)[:most]))], [*kept, count], strict=True):
        places += [None] * (n - before > 1) + [n] * (n < count)
    return places


def _text(value: Any) -> str:
    if value is _ABSENT or value is None:
        return "NaN" if value is None else _NOTHING
    if hasattr(value, "isoformat"):
        return str(value).removesuffix(" 00:00:00")
    is_plain = type(value) is str and value.isprintable() and value.strip() == value != ""
    return shorten(value, _WIDEST) if is_plain else show(value, _WIDEST)
