"""The one encoding of values: plain JSON where that loses nothing, and tags for the rest.

A tag is an object with a single key, such as `{"$tuple": [1, 2]}`. This module also runs inside
the child, so it imports as little as it can.
"""

import binascii
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_DEPTH = 100
MAX_BYTES = 8 << 20
# Python refuses to read decimal integers of more than 4,300 digits.
_HUGE = 1 << 13_000
_MAX_COLLISIONS = 100
_INFINITY = float("inf")
_COLLECTIONS = {"$tuple": tuple, "$set": set, "$frozenset": frozenset}
_SCALAR_TAGS = {"$bytes", "$chars", "$decimal", "$float", "$float32", "$fraction", "$int"}
_TAGS = {*_COLLECTIONS, *_SCALAR_TAGS, "$dict", "$typed"}
# Of a fraction or a decimal. Arithmetic on longer ones could stall the judge.
_MAX_DIGITS = 20_000


class NotPlainData(ValueError):
    """`reason` is "type", "nesting" or "size"; for "type", `name` is the type's name."""

    def __init__(self, reason: str, name: str = "") -> None:
        super().__init__(reason, name)
        self.reason = reason
        self.name = name


class InvalidTag(ValueError):
    """A tag holds what it cannot hold."""

    def __init__(self, tag: str) -> None:
        super().__init__(f"not a valid {tag}")
        self.tag = tag


class Single(float):
    """A float that was computed with 32 bits, and so has seven digits."""


class Chars(list[str]):
    """An array of characters, which stands for a text as well as for a list."""


class Typed:
    """Plain data with the form in which it is passed as an argument. See `typed.py`."""

    def __init__(self, form: "tuple[Any, ...]", content: "Any") -> None:
        self.form = form
        self.content = content

    def __eq__(self, other: object) -> bool:
        return type(other) is Typed and (self.form, self.content) == (other.form, other.content)

    def __hash__(self) -> int:
        return hash((self.form, self.content))

    def __repr__(self) -> str:
        return f"Typed({self.form!r}, {self.content!r})"


def full_name(cls: type) -> str:
    """Returns a name by which a library's class is known without importing it."""
    return f"{cls.__module__}.{cls.__name__}"


def dumps(value: object) -> str:
    text = json.dumps(encode(value))
    if len(text) > MAX_BYTES:
        raise NotPlainData("size")
    return text


def loads(text: str, exact: bool = False) -> "Any":
    return decode(json.loads(text), exact=exact)


def encode(value: object) -> "Any":
    """Returns data for JSON. A subclass counts as its built-in base, whatever it overrides."""
    return _encode(value, MAX_DEPTH, [MAX_BYTES])


def _encode(value: "Any", depth: int, room: list[int]) -> "Any":
    # `room` stops a value that is small in memory but vast when written, like [[0] * n] * n.
    room[0] -= 3
    if room[0] < 0:
        raise NotPlainData("size")
    cls = type(value)
    if value is None or cls is bool:
        return value
    if issubclass(cls, int):
        value = int.__index__(value)
        room[0] -= value.bit_length() >> 3
        return value if -_HUGE < value < _HUGE else {"$int": hex(value)}
    if issubclass(cls, str):
        room[0] -= str.__len__(value)
        return str.__str__(value)
    if issubclass(cls, float):
        value = float.__float__(value)
        if cls is Single:
            return {"$float32": repr(value)}
        return value if -_INFINITY < value < _INFINITY else {"$float": repr(value)}
    if issubclass(cls, (bytes, bytearray)):
        room[0] -= len(value)
        return {"$bytes": binascii.b2a_base64(value, newline=False).decode()}
    if depth == 0:
        raise NotPlainData("nesting")
    return _encode_container(value, depth - 1, room)


def _encode_container(value: "Any", depth: int, room: list[int]) -> "Any":
    cls = type(value)
    if issubclass(cls, list):
        if cls is Chars:
            return {"$chars": "".join(value)}
        return [_encode(item, depth, room) for item in list.__iter__(value)]
    if issubclass(cls, dict):
        pairs = [[_encode(each, depth, room) for each in pair] for pair in dict.items(value)]
        plain = all(type(key) is str and key not in _TAGS for key, _ in pairs)
        return dict(pairs) if plain else {"$dict": pairs}
    for tag, base in _COLLECTIONS.items():
        if issubclass(cls, base):
            items = [_encode(item, depth, room) for item in base.__iter__(value)]
            return {tag: items if base is tuple else sorted(items, key=repr)}
    if cls is Typed:
        return {"$typed": [list(value.form), _encode(value.content, depth, room)]}
    return _encode_from_library(value, depth, room)


def _encode_from_library(value: "Any", depth: int, room: list[int]) -> "Any":
    bases = {full_name(base): base for base in type(value).__mro__}
    if deque := bases.get("collections.deque"):
        return [_encode(item, depth, room) for item in deque.__iter__(value)]  # type: ignore[attr-defined]
    if "numpy.ndarray" in bases or "numpy.generic" in bases:
        return _encode(_from_numpy(value), depth, room)
    if "fractions.Fraction" in bases and hasattr(value, "as_integer_ratio"):
        tag, text = "$fraction", "{:x}/{:x}".format(*value.as_integer_ratio())
    elif "decimal.Decimal" in bases and hasattr(value, "is_finite"):
        if not value.is_finite():
            return {"$float": "nan" if value.is_nan() else repr(float(value))}
        tag, text = "$decimal", str(value)
    else:
        raise NotPlainData("type", type(value).__name__)
    room[0] -= len(text)
    if len(text) > _MAX_DIGITS or (tag == "$decimal" and abs(value.adjusted()) > _MAX_DIGITS):
        raise NotPlainData("size")
    return {tag: text}


def _from_numpy(value: "Any") -> "Any":
    if value.dtype.kind != "f" or value.dtype.itemsize == 8:
        return value.tolist()
    numbers = value.astype(float).tolist()
    return _as_singles(numbers) if value.dtype.itemsize < 8 else numbers


def _as_singles(numbers: "Any") -> "Any":
    if type(numbers) is list:
        return list(map(_as_singles, numbers))
    return Single(numbers) if type(numbers) is float else numbers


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
    if len(data) == 1 and not _TAGS.isdisjoint(data):
        [(tag, content)] = data.items()
        try:
            if tag in _SCALAR_TAGS:
                return _decode_scalar(tag, content)
            return _decode_container(tag, content, depth - 1, exact)
        except (NotPlainData, InvalidTag):
            raise
        except (TypeError, ArithmeticError, ValueError) as error:
            raise InvalidTag(tag) from error
    return {key: decode(item, depth - 1, exact) for key, item in data.items()}


def _decode_scalar(tag: str, content: "Any") -> object:
    if tag == "$int":
        return int(content, 16)
    if tag in ("$float", "$float32"):
        return float(content) if tag == "$float" else Single(content)
    if tag == "$bytes":
        return binascii.a2b_base64(content, strict_mode=True)
    if type(content) is not str or (tag != "$chars" and len(content) > _MAX_DIGITS):
        raise TypeError
    return Chars(content) if tag == "$chars" else _decode_exact_number(tag, content)


def _decode_exact_number(tag: str, text: str) -> object:
    from decimal import Decimal
    from fractions import Fraction

    if tag == "$fraction":
        numerator, denominator = text.split("/")
        return Fraction(int(numerator, 16), int(denominator, 16))
    number = Decimal(text)
    if not number.is_finite() or abs(number.adjusted()) > _MAX_DIGITS:
        raise TypeError
    return number


def _decode_container(tag: str, content: "Any", depth: int, exact: bool) -> object:
    if type(content) is not list:
        raise TypeError
    if tag == "$typed":
        form, inner = content
        return Typed(tuple(form), decode(inner, depth, exact)) if exact else decode(inner, depth)
    if tag == "$tuple":
        return tuple(decode(item, depth, exact) for item in content)
    if tag != "$dict":
        return _COLLECTIONS[tag](_keys(content, depth, exact))
    keys = _keys([key for key, _ in content], depth, exact)
    return {key: decode(item, depth, exact) for key, (_, item) in zip(keys, content, strict=True)}


def _keys(content: "list[Any]", depth: int, exact: bool) -> "list[Any]":
    """Returns decoded keys. Refuses many with one hash: a set of those would take hours."""
    keys = [decode(item, depth, exact) for item in content]
    hashes = sorted(map(hash, keys))
    if any(a == b for a, b in zip(hashes, hashes[_MAX_COLLISIONS:], strict=False)):
        raise ValueError("too many keys with one hash")
    return keys
