"""Writes a value as Python would, but bounded in length, and with sets in a fixed order."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from grader.text import shorten
from grader.values.forms import ABOVE, Array, Record, Single, Table, Typed, Yielded
from grader.values.typed import SHARED

SHOWN_LENGTH = 1500
_BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")")}


def show(value: Any, limit: int = SHOWN_LENGTH) -> str:
    text = ""
    for piece in _pieces(value, limit, set()):
        text += piece
        if len(text) > limit:
            break
    return shorten(text, limit)


def _pieces(value: Any, limit: int, shown: set[int]) -> Iterator[str]:
    cls = list if isinstance(value, list) else type(value)
    if cls is Typed:
        yield from _typed_pieces(value, limit, shown)
    elif type(value) in (Array, Record, Table, Yielded):
        yield from _call_pieces(value, limit, shown)
    elif cls is Single:
        yield repr(float(f"{value:.7g}"))
    elif cls is Fraction:
        yield f"Fraction({show(value.numerator, limit)}, {show(value.denominator, limit)})"
    elif cls is int and value.bit_length() > 10_000:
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
            yield from _pieces(item, limit, shown)
            if cls is dict:
                yield ": "
                yield from _pieces(value[item], limit, shown)
        yield ",)" if cls is tuple and len(value) == 1 else closing


def _call_pieces(value: Any, limit: int, shown: set[int]) -> Iterator[str]:
    name, arguments = _as_call(value)
    yield f"{shorten(name, 100)}("
    for index, (keyword, item) in enumerate(arguments.items()):
        yield ", " * bool(index) + (keyword and f"{shorten(keyword, 100)}=")
        yield from _pieces(item, limit, shown)
    yield "…)" if type(value) is Record and not arguments else ")"


def _as_call(value: Any) -> tuple[str, dict[str, Any]]:
    """Returns what makes the value, and its arguments. The first may have no name."""
    if type(value) is Record:
        return value.name, {} if ABOVE in value.fields else value.fields
    if type(value) is Yielded:
        return "iter", {"": [*value.items, *[_Word("…")] * value.goes_on]}
    if type(value) is Array:
        return (
            ("np.array", {"": list(value)}) if all(value.shape) else ("np.empty", {"": value.shape})
        )
    index = {} if value.is_numbered else {"index": value.index}
    dtypes = value.details.get("dtypes")
    # With `None` alone, pandas would not make a column of numbers.
    floats = {n for n, e in enumerate(dtypes) if "float" in str(e)} if type(dtypes) is list else ()
    rows = [
        [_Word("np.nan") if cell is None and n in floats else cell for n, cell in enumerate(row)]
        for row in value.rows
    ]
    if value.columns is None:
        return "pd.Series", {"": [row[0] for row in rows]} | index
    return "pd.DataFrame", {"": rows, "columns": value.columns} | index


class _Word(str):
    def __repr__(self) -> str:
        return str(self)


def _typed_pieces(value: Typed, limit: int, shown: set[int]) -> Iterator[str]:
    """Yields code that makes the value. `shown` has the shared values that have a name by now."""
    if value.form[0] == SHARED:
        if value.form[1] in shown:
            yield f"same{value.form[1]}"
            return
        shown.add(value.form[1])
    opening, closing = _around(*value.form)
    yield opening
    yield from _pieces(value.content, limit, shown)
    yield closing


def _around(name: str, *details: Any) -> tuple[str, str]:
    """Returns the code before and after plain data that gives it this form."""
    if name == SHARED:
        return f"(same{details[0]} := ", ")"
    if name == "array":
        return "np.array(", f", dtype={details[0]!r})"
    if name == "scalar":
        return f"np.{details[0]}(", ")"
    if name == "namedtuple":
        return f"namedtuple({details[0]!r}, {' '.join(details[1:])!r})(*", ")"
    if name == "defaultdict":
        return f"defaultdict({details[0]}, ", ")"
    return f"{name}(", f", maxlen={details[0]})" if details and details[0] is not None else ")"


def _in_order(items: set[Any]) -> list[Any]:
    if {type(item) for item in items} <= {int, float}:
        return sorted(items)
    return sorted(items, key=lambda item: show(item, 80))
