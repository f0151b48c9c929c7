"""Decides which column of a program's output answers which part, as a person would read it."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.kinds.puzzle.columns import Column, Standing
from grader.kinds.puzzle.names import announces_result
from grader.kinds.puzzle.printed import UNLABELLED

_STUBS = {"0", "1", "-1", "None", "null"}


class Pick(NamedTuple):
    column: Column | None
    """None if the program prints nothing for the part."""
    is_sure: bool = True
    """Whether a person would take this column even if it were never right."""
    rivals: tuple[Column, ...] = ()
    """Columns that the student may have meant just as well."""
    is_leftover: bool = False
    """Whether it was taken only because it was left. It may be a debugging value."""
    doubles: tuple[Column, ...] = ()
    """Columns with the same values, against which only their place speaks."""


def select(columns: Sequence[Column], parts: Sequence[int], own: Sequence[int]) -> dict[int, Pick]:
    """Returns a pick for each of a task's parts. `own` are those that this code is for."""
    return _Selection(columns, parts, own).picks()


def free_for(columns: Sequence[Column], part: int) -> list[Column]:
    """Returns the columns that neither their values nor their label give to another part."""
    answered = {column.label for column in columns if column.label in column.owners}

    def is_open(column: Column) -> bool:
        # A label is a slip only if the part that the values fit has no answer under its own.
        is_copy = column.label != UNLABELLED and answered.issuperset(column.owners)
        return is_copy or not column.owners

    return [
        column
        for column in columns
        if (column.label in (UNLABELLED, part) if is_open(column) else part in column.owners)
    ]


def is_written_in(column: Column) -> bool:
    """Returns whether a value is the answer to one fixed input, and no stand-in such as 0."""
    return column.is_constant and _STUBS.isdisjoint(column.texts)


class _Selection:
    def __init__(self, columns: Sequence[Column], parts: Sequence[int], own: Sequence[int]) -> None:
        self._columns, self._parts, self._own = columns, parts, own
        self._picks: dict[int, Pick] = {}

    def picks(self) -> dict[int, Pick]:
        ordered = [*self._own, *(part for part in self._parts if part not in self._own)]
        for step in (self._by_label, self._by_answers, self._by_nearness):
            for part in ordered:
                if part not in self._picks and (pick := step(part)):
                    self._picks[part] = pick
        self._by_order()
        return {part: self._with_rivals(part) for part in self._parts}

    def _by_label(self, part: int) -> Pick | None:
        """Takes what the program itself calls the part's answer, right or wrong."""
        outer = [c for c in self._free(part) if c.standing is not Standing.INNER]
        said = [column for column in outer if column.label == part]
        if proven := _most_right(said, part):
            return Pick(proven)
        telling = [column for column in said if not column.is_incidental]
        if not (said := telling or said):
            return None
        usual = _likeliest(said, part)
        other = _most_right(outer, part)
        if other and not telling and other.standing is Standing.ONCE:
            return Pick(other)  # As with "Part 1 (25 blinks)", and the answer below it.
        rivals = [each for each in (*said, other) if each and each is not usual]
        serious = (c for c in rivals if c.standing is Standing.ONCE or c.fits[part].is_flawless)
        return Pick(usual, rivals=tuple(serious))

    def _by_answers(self, part: int) -> Pick | None:
        free = self._free(part)
        outer = [column for column in free if column.standing is not Standing.INNER]
        proven = _most_right(outer, part) or _most_right(free, part)
        if not proven:
            return None
        # Answers to small inputs are small, and a count that is printed beside them hits some.
        is_mostly_wrong = proven.label == UNLABELLED and proven.fits[part].share < 0.5
        return self._leftover(proven) if is_mostly_wrong else Pick(proven)

    def _by_nearness(self, part: int) -> Pick | None:
        inner = (c for c in self._free(part) if c.standing is Standing.INNER and c.place == 0)
        firsts = [c for c in inner if c.selector.before == c.selector.after == ""]
        near = [
            c for c in (*self._left(), *firsts) if c.fits[part].is_near and _nearest_part(c) == part
        ]
        return Pick(_likeliest(near, part)) if near else None

    def _by_order(self) -> None:
        open_parts = [part for part in self._parts if part not in self._picks]
        left = self._left()
        if len(left) != len(open_parts) and len(self._own) < len(self._parts):
            open_parts = [part for part in open_parts if part in self._own]
        results = [c for c in left if _is_announced(c)]
        once = [c for c in left if c.standing is Standing.ONCE]
        bare = [c for c in once if not (c.selector.before or c.selector.after)]
        for columns in (left, results, once, bare):
            in_turn = list(zip(open_parts, columns, strict=False))
            if len(columns) == len(open_parts) and all(self._is_in_order(*e) for e in in_turn):
                self._picks |= {part: self._leftover(column) for part, column in in_turn}
                return
        for part in open_parts:
            self._picks[part] = self._without_rule(part, open_parts)

    def _without_rule(self, part: int, open_parts: list[int]) -> Pick:
        """Returns the likeliest of too many columns, or one of too few if it is near the part."""
        columns = [column for column in self._left() if self._is_in_order(part, column)]
        later = [other for other in open_parts if other > part]
        if len(columns) <= len(later):
            columns = [c for c in columns if _is_like(c, part) or _nearest_part(c) not in later]
        if not columns:
            return Pick(None)
        best = _likeliest([c for c in columns if _nearest_part(c) not in later] or columns, part)
        pick = self._leftover(best)._replace(is_sure=len(columns) == 1)
        may_be_later = not best.is_constant and _nearest_part(best) in later
        return pick._replace(is_leftover=True) if may_be_later else pick

    def _leftover(self, column: Column) -> Pick:
        return Pick(column, is_leftover=bool(self._picks) or len(self._left()) > 1)

    def _with_rivals(self, part: int) -> Pick:
        """Returns the pick with the values that look more like the answer, and are less right."""
        pick = self._picks.get(part, Pick(None))
        if not (chosen := pick.column):
            return pick
        others = (
            column
            for column in self._free(part)
            if column.standing is not Standing.INNER and column.texts != chosen.texts
            if column.label == chosen.label and not column.is_incidental
        )
        rivals = (column for column in others if self._is_rival(column, chosen, part))
        doubles = (c for c in free_for(self._columns, part) if _is_double(c, chosen))
        return pick._replace(rivals=(*pick.rivals, *rivals), doubles=tuple(doubles))

    def _is_rival(self, column: Column, chosen: Column, part: int) -> bool:
        is_spare = not any(pick.column is column for pick in self._picks.values())
        if chosen.standing is Standing.INNER:
            return is_spare and column.standing is Standing.ONCE and _is_like(column, part)
        if _prominence(column) < _prominence(chosen):
            return False
        is_conclusion = column.standing is Standing.ONCE and column.place > chosen.place
        if is_spare and is_conclusion and chosen.standing is Standing.LAST:
            return _is_announced(column) or _is_like(column, part)
        if is_spare and is_conclusion and _is_announced(column) and not _is_announced(chosen):
            return True
        if column.fits[part].is_near:
            return _nearest_part(column) == part
        return is_spare and not chosen.fits[part].is_flawless and _is_like(column, part)

    def _free(self, part: int) -> list[Column]:
        taken = [pick.column for pick in self._picks.values()]
        return [c for c in free_for(self._columns, part) if not any(c is each for each in taken)]

    def _left(self) -> list[Column]:
        """Returns the values that may still be an answer. One that is printed twice counts once."""
        taken = {pick.column.texts for pick in self._picks.values() if pick.column}
        # Who labels one answer does not leave another as the end of an unlabelled count.
        has_labels = any(p.column and p.column.label != UNLABELLED for p in self._picks.values())
        standings = (Standing.ONCE,) if has_labels else (Standing.ONCE, Standing.LAST)
        left = {
            column.texts: column
            for column in self._columns
            if column.standing in standings and column.label == UNLABELLED
            if not (column.is_incidental or column.owners or column.texts in taken)
        }
        return sorted(left.values(), key=lambda column: column.place)

    def _is_in_order(self, part: int, column: Column) -> bool:
        placed = ((other, pick.column) for other, pick in self._picks.items() if pick.column)
        return all((other < part) == (each.place < column.place) for other, each in placed)


def _most_right(columns: Sequence[Column], part: int) -> Column | None:
    """Returns the column that is right most often. Of equals, the first can stop a run soonest."""
    proven = (column for column in columns if column.fits[part].is_confirmed)
    return max(proven, key=lambda c: (c.fits[part].passed, _prominence(c)[:2]), default=None)


def _is_double(column: Column, chosen: Column) -> bool:
    is_equal = column is not chosen and (column.texts, column.label) == (chosen.texts, chosen.label)
    return is_equal and _prominence(column)[:2] >= _prominence(chosen)[:2]


def _likeliest(columns: Sequence[Column], part: int) -> Column:
    return max(columns, key=lambda c: (c.fits[part].is_near, _is_like(c, part), _prominence(c)))


def _prominence(column: Column) -> tuple[bool, bool, int]:
    return column.standing is Standing.ONCE, _is_announced(column), column.place


def _is_announced(column: Column) -> bool:
    return announces_result(column.selector.before or "")


def _is_like(column: Column, part: int) -> bool:
    """Returns whether a column could pass for a part's answer: of its size, or a stand-in."""
    return column.fits[part].distance < 1 or column.is_constant


def _nearest_part(column: Column) -> int:
    return min(column.fits, key=lambda part: column.fits[part].distance)
