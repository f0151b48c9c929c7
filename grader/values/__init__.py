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
_TAGS = {*_COLLECTIONS, "$dict", "$bytes", "$float", "$int"}


class NotPlainData(ValueError):
    """`reason` is "type", "nesting" or "size"; for "type", `name` is the type's name."""

    def __init__(self, reason: str, name: str = "") -> None:
        super().__init__(reason, name)
        self.reason = reason
        self.name = name


def dumps(value: object) -> str:
    text = json.dumps(encode(value))
    if len(text) > MAX_BYTES:
        raise NotPlainData("size")
    return text


def loads(text: str) -> "Any":
    return decode(json.loads(text))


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
        return [_encode(item, depth, room) for item in list.__iter__(value)]
    if issubclass(cls, dict):
        pairs = [[_encode(each, depth, room) for each in pair] for pair in dict.items(value)]
        plain = all(type(key) is str and key not in _TAGS for key, _ in pairs)
        return dict(pairs) if plain else {"$dict": pairs}
    for tag, base in _COLLECTIONS.items():
        if issubclass(cls, base):
            items = [_encode(item, depth, room) for item in base.__iter__(value)]
            return {tag: items if base is tuple else sorted(items, key=repr)}
    if cls.__module__ == "numpy" and hasattr(cls, "tolist"):
        return _encode(value.tolist(), depth, room)
    raise NotPlainData("type", cls.__name__)


def decode(data: "Any", depth: int = MAX_DEPTH) -> "Any":
    """Returns the value that `encode` wrote. Raises ValueError for any other data."""
    cls = type(data)
    if cls is not list and cls is not dict:
        return data
    if depth < 0:
        raise NotPlainData("nesting")
    if cls is list:
        return [decode(item, depth - 1) for item in data]
    if len(data) == 1 and not _TAGS.isdisjoint(data):
        [(tag, content)] = data.items()
        try:
            return _decode_tag(tag, content, depth - 1)
        except (TypeError, OverflowError) as error:
            raise ValueError(f"not a valid {tag}") from error
    return {key: decode(item, depth - 1) for key, item in data.items()}


def _decode_tag(tag: str, content: "Any", depth: int) -> object:
    if tag == "$int":
        return int(content, 16)
    if tag == "$float":
        return float(content)
    if tag == "$bytes":
        return binascii.a2b_base64(content, strict_mode=True)
    if type(content) is not list:
        raise TypeError
    if tag == "$tuple":
        return tuple(decode(item, depth) for item in content)
    if tag != "$dict":
        return _COLLECTIONS[tag](_keys(content, depth))
    keys = _keys([key for key, _ in content], depth)
    return {key: decode(item, depth) for key, (_, item) in zip(keys, content, strict=True)}


def _keys(content: "list[Any]", depth: int) -> "list[Any]":
    """Returns decoded keys. Refuses many with one hash: a set of those would take hours."""
    keys = [decode(item, depth) for item in content]
    hashes = sorted(map(hash, keys))
    if any(a == b for a, b in zip(hashes, hashes[_MAX_COLLISIONS:], strict=False)):
        raise ValueError("too many keys with one hash")
    return keys
