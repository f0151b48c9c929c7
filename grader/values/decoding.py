"""Reads what `encoding.py` wrote, and takes nothing on trust. The child has this module too."""

import binascii

from grader.values.encoding import (
    COLLECTIONS,
    MAX_DEPTH,
    MAX_DIGITS,
    SCALAR_TAGS,
    TAGS,
    NotPlainData,
)
from grader.values.forms import Array, Chars, Record, Single, Table, Typed, Yielded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_COLLISIONS = 100
_MAX_AXES = 64
_DETAILS = {"dtypes", "index_dtypes", "index_names", "column_names", "name"}


class InvalidTag(ValueError):
    """A tag holds what it cannot hold."""

    def __init__(self, tag: str) -> None:
        super().__init__(f"not a valid {tag}")
        self.tag = tag


def decode(data: "Any", depth: int = MAX_DEPTH, exact: bool = False) -> "Any":
    """Returns the value that `encode` wrote. Raises ValueError for any other data.

    Unless `exact`, a `Typed` value is its content.
    """
    cls = type(data)
    if cls is not list and cls is not dict:
        return data
    if depth < 0:
        raise NotPlainData("nesting")
    if cls is list:
        return [decode(item, depth - 1, exact) for item in data]
    if len(data) == 1 and not TAGS.isdisjoint(data):
        [(tag, content)] = data.items()
        try:
            if tag in SCALAR_TAGS:
                return _scalar(tag, content)
            return _container(tag, content, depth - 1, exact)
        except (NotPlainData, InvalidTag):
            raise
        except (TypeError, ArithmeticError, ValueError, LookupError) as error:
            raise InvalidTag(tag) from error
    return {key: decode(item, depth - 1, exact) for key, item in data.items()}


def _scalar(tag: str, content: "Any") -> object:
    if tag == "$int":
        return int(content, 16)
    if tag in ("$float", "$float32"):
        return float(content) if tag == "$float" else Single(content)
    if tag == "$bytes":
        return binascii.a2b_base64(content, strict_mode=True)
    if tag in ("$date", "$datetime", "$duration"):
        return _time(tag, content)
    if type(content) is not str or (tag != "$chars" and len(content) > MAX_DIGITS):
        raise TypeError
    return Chars(content) if tag == "$chars" else _exact_number(tag, content)


def _time(tag: str, content: "Any") -> object:
    from datetime import date, datetime, timedelta

    if tag == "$duration":
        return timedelta(microseconds=content)
    return (date if tag == "$date" else datetime).fromisoformat(content)


def _exact_number(tag: str, text: str) -> object:
    from decimal import Decimal
    from fractions import Fraction

    if tag == "$fraction":
        numerator, denominator = text.split("/")
        return Fraction(int(numerator, 16), int(denominator, 16))
    number = Decimal(text)
    if not number.is_finite() or abs(number.adjusted()) > MAX_DIGITS:
        raise TypeError
    return number


def _container(tag: str, content: "Any", depth: int, exact: bool) -> object:
    if tag == "$array":
        return _array(decode(content, depth + 1))
    if tag in ("$series", "$table"):
        return _table(decode(content, depth), is_series=tag == "$series")
    _of(list, content)
    if tag == "$typed":
        form, inner = content
        return Typed(tuple(form), decode(inner, depth, exact)) if exact else decode(inner, depth)
    if tag == "$object":
        name, pairs, counts_as = content
        fields = {_of(str, field): decode(item, depth) for field, item in pairs}
        return Record(_of(str, name), fields, _of(str, counts_as))
    if tag == "$yields":
        return Yielded(_of(list, decode(content[0], depth + 1)), _of(bool, content[1]))
    if tag == "$tuple":
        return tuple(decode(item, depth, exact) for item in content)
    if tag != "$dict":
        return COLLECTIONS[tag](_keys(content, depth, exact))
    keys = _keys([key for key, _ in content], depth, exact)
    return {key: decode(item, depth, exact) for key, (_, item) in zip(keys, content, strict=True)}


def _array(content: "Any") -> Array:
    if type(content) is list:
        return Array(content)
    shape = tuple(_of(int, size) for size in content["shape"][:_MAX_AXES])
    shape.index(0)  # Only an empty array is given by its shape.
    return Array([], shape)


def _table(content: "Any", is_series: bool) -> Table:
    given = dict(_of(dict, {"values": content} if is_series and type(content) is list else content))
    if is_series:
        rows, columns = [[each] for each in _of(list, given.pop("values"))], None
    else:
        rows, columns = _of(list, given.pop("rows")), _of(list, given.pop("columns"))
    index = _of(list, given.pop("index")) if "index" in given else None
    table = Table(rows, columns, index, given)
    is_even = all(len(_of(list, row)) == table.width for row in rows)
    if not is_even or len(table.index) != len(rows) or given.keys() - _DETAILS:
        raise ValueError
    return table


def _of(cls: type, value: "Any") -> "Any":
    if type(value) is not cls:
        raise TypeError
    return value


def _keys(content: "list[Any]", depth: int, exact: bool) -> "list[Any]":
    """Returns decoded keys. Refuses many with one hash: a set of those would take hours."""
    keys = [decode(item, depth, exact) for item in content]
    hashes = sorted(map(hash, keys))
    if any(a == b for a, b in zip(hashes, hashes[_MAX_COLLISIONS:], strict=False)):
        raise ValueError("too many keys with one hash")
    return keys
