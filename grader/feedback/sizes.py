"""How large an input is, as a number and in words."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from grader.key.model import Input
from grader.values import Table
from grader.values.show import show
from grader.values.typed import plain
from grader.wording import Message, message

SMALL = 40
"""An input of up to this bulk can be followed by hand, and ends a search."""
NUMBER = re.compile(r"-?[0-9]{1,300}")


class Weight(NamedTuple):
    """Orders inputs from plain to involved."""

    bulk: int
    """Cells, characters, entries and calls."""
    clutter: float
    """How far numbers are from 0, and cells from the background."""


@lru_cache(maxsize=1 << 14)
def weight(given: Input) -> Weight:
    pieces = list(_pieces(_values(given)))
    return Weight(sum(bulk for bulk, _ in pieces), sum(clutter for _, clutter in pieces))


def _values(given: Input) -> list[Any]:
    fields = plain(given.fields)
    named = (*fields["kwargs"].values(), *fields["files"].values())
    return [
        *fields.get("args", [given.text]),
        *named,
        *fields.get("calls", ()),
        *(given.argv or ()),
    ]


def _pieces(value: Any) -> Iterator[tuple[int, float]]:
    if type(value) is Table:
        yield from ((1, 0) for row in value.rows for _ in row)
    elif type(value) in (list, tuple, set, frozenset, dict):
        for item in (*value, *value.values()) if type(value) is dict else value:
            yield int(type(item) in (list, tuple, dict) and not item), 0
            yield from _pieces(item)
    elif type(value) is str:
        cells = value.replace("\n", "")
        numbers = sum(abs(int(each[:18])) for each in NUMBER.findall(value[:2000]))
        yield max(len(cells), 1), numbers + len(cells) - cells.count(background(value))
    elif type(value) in (int, float) and value == value:
        yield 1, min(abs(value), 1e300) + (value < 0) / 2 + len(show(value, 40)) * (value % 1 != 0)
    else:
        yield 1, 0


def background(text: str) -> str:
    counts = Counter(text.replace("\n", ""))
    return "." if "." in counts or not counts else max(sorted(counts), key=counts.__getitem__)


def grid_of(text: str) -> list[str] | None:
    rows = text.splitlines()
    is_rectangle = len({len(row) for row in rows}) == 1 and rows[0] and " " not in text
    return rows if is_rectangle and (len(rows) > 1 or not rows[0].isalnum()) else None


def size_in_words(given: Input) -> Message:
    if given.calls:
        return message("size_calls", count=len(given.calls))
    if len(values := _values(given)) != 1 and all(type(v) in (int, float, bool) for v in values):
        return message("size_value", value=f"({', '.join(show(each, 20) for each in values)})")
    largest = max(values, key=lambda value: [*map(sum, zip(*_pieces(value), strict=True))])
    if type(largest) is str:
        return _text_size(largest)
    if type(largest) is Table:
        return message("size_grid", rows=len(largest), columns=largest.width)
    if type(largest) is list and largest and all(type(row) is list for row in largest):
        return message("size_grid", rows=len(largest), columns=max(map(len, largest)))
    if type(largest) in (list, tuple, set, frozenset, dict):
        return message("size_entries", count=len(largest))
    return message("size_value", value=show(largest, 40))


def _text_size(text: str) -> Message:
    words, lines = text.split(), text.splitlines()
    if len(words) == 1 and NUMBER.fullmatch(words[0]):
        return message("size_value", value=words[0][:40])
    if rows := grid_of(text):
        return message("size_grid", rows=len(rows), columns=len(rows[0]))
    if len(lines) > 2:
        return message("size_lines", count=len(lines))
    if words and all(map(NUMBER.fullmatch, words)):
        return message("size_numbers", count=len(words))
    return message("size_characters", count=len(text.rstrip("\n")))
