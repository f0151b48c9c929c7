"""Writes a value as Python would, but bounded in length, and with sets in a fixed order."""

from collections.abc import Iterator
from typing import Any

from grader.text import shorten

SHOWN_LENGTH = 1500
_BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")")}


def show(value: Any, limit: int = SHOWN_LENGTH) -> str:
    text = ""
    for piece in _pieces(value, limit):
        text += piece
        if len(text) > limit:
            break
    return shorten(text, limit)


def _pieces(value: Any, limit: int) -> Iterator[str]:
    cls = type(value)
    if cls is int and value.bit_length() > 10_000:
        yield f"<int of {value.bit_length()} bits>"
    elif cls in (str, bytes):
        yield repr(value[: limit + 1])
    elif cls not in (list, tuple, set, frozenset, dict) or not value:
        yield repr(value)
    else:
        opening, closing = _BRACKETS.get(cls, ("{", "}"))
        yield opening
        for index, item in enumerate(_in_order(value) if cls in (set, frozenset) else value):
            yield ", " if index else ""
            yield from _pieces(item, limit)
            if cls is dict:
                yield ": "
                yield from _pieces(value[item], limit)
        yield ",)" if cls is tuple and len(value) == 1 else closing


def _in_order(items: set[Any]) -> list[Any]:
    if {type(item) for item in items} <= {int, float}:
        return sorted(items)
    return sorted(items, key=lambda item: show(item, 80))
