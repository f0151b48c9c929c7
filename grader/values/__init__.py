"""The one encoding of values: plain JSON where that loses nothing, and tags for the rest.

A tag is an object with a single key, such as `{"$tuple": [1, 2]}`. This module also runs inside
the child, so it imports as little as it can.
"""

import json

from grader.values.decoding import InvalidTag, decode
from grader.values.encoding import MAX_BYTES, MAX_DEPTH, Encoder, NotPlainData
from grader.values.forms import Array, Chars, Record, Single, Table, Typed, Yielded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "Array",
    "Chars",
    "InvalidTag",
    "NotPlainData",
    "Record",
    "Single",
    "Table",
    "Typed",
    "Yielded",
    "decode",
    "dumps",
    "encode",
    "loads",
]


def encode(value: object) -> "Any":
    """Returns data for JSON. Raises NotPlainData for what is no plain data."""
    return Encoder().data(value)


def dumps(value: object) -> str:
    text = json.dumps(encode(value))
    if len(text) > MAX_BYTES:
        raise NotPlainData("size")
    return text


def loads(text: str, exact: bool = False) -> "Any":
    return decode(json.loads(text), exact=exact)
