"""The kinds of value that `tasks.yaml` holds, and how each is read from its text."""

import keyword
import re
from fractions import Fraction
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    WithJsonSchema,
)

from grader import values
from grader.course.document import resolve
from grader.wording import LANGS, Translated


def _points(text: object) -> Fraction:
    if not re.fullmatch(r"\d{1,6}(\.\d{0,9}|/[1-9]\d{0,5})?|\.\d{1,9}", str(text).strip()):
        raise ValueError("must be a number of 0 or more, such as 2, 0.5 or 1/3")
    return Fraction(str(text))


def _sizes(node: object) -> tuple[int, ...]:
    sizes = [str(size).strip() for size in (node if isinstance(node, list) else [node])]
    if not sizes or not all(size.isdecimal() for size in sizes):
        raise ValueError("must be a whole number of 0 or more, or a list of such numbers")
    return tuple(map(int, sizes))


def encoded(node: object) -> str:
    return values.dumps(values.decode(resolve(node)))


def encoded_arguments(node: object) -> str:
    if not isinstance(node, list):
        raise ValueError("must be a list with one entry for each argument, such as [1, 2]")
    return encoded(node)


def encoded_mapping(node: object) -> str:
    if not isinstance(node, dict):
        raise ValueError("must be names with values, such as {reverse: true}")
    return encoded(node)


def _list(node: object) -> str:
    if not isinstance(node, list) or not node:
        raise ValueError("must be a list that is not empty")
    return encoded(node)


def ascending(bounds: tuple[Any, Any]) -> tuple[Any, Any]:
    if bounds[0] > bounds[1]:
        raise ValueError("must be [lowest, highest]")
    return bounds


def is_file_name(name: object) -> bool:
    return type(name) is str and re.fullmatch(r"\w[\w .-]{0,99}", name) is not None


def file_name(name: str) -> str:
    if not is_file_name(name):
        raise ValueError("must be a plain file name, without a folder")
    return name


def forbiddable(text: str) -> str:
    """`math.sqrt()` stands for `sqrt`."""
    name = text.removesuffix("()").rpartition(".")[2]
    if not name.isidentifier() or (keyword.iskeyword(name) and name not in _KEYWORDS):
        raise ValueError(f"must be a name, or one of {', '.join(_KEYWORDS)}")
    return name


def _identifier(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,63}", text):
        raise ValueError("must be up to 64 letters, digits, `_`, `-` or `.`")
    return text


def _title(node: object) -> str:
    if isinstance(node, str):
        return str(node)
    texts = node if isinstance(node, dict) else {}
    if texts and all(lang in LANGS and isinstance(texts[lang], str) for lang in texts):
        return Translated({str(lang): str(text) for lang, text in texts.items()})
    raise ValueError("must be text, or a text for each language, such as {en: Sum, de: Summe}")


_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
Text = Annotated[str, _SCALAR]
Title = Annotated[
    str, PlainValidator(_title), WithJsonSchema({"type": ["string", "number", "boolean", "object"]})
]
Id = Annotated[str, AfterValidator(_identifier), WithJsonSchema({"type": ["string", "integer"]})]
Points = Annotated[
    Fraction, PlainValidator(_points), WithJsonSchema({"type": ["number", "string"], "minimum": 0})
]
Sizes = Annotated[
    tuple[int, ...],
    PlainValidator(_sizes),
    WithJsonSchema({"type": ["integer", "array"], "items": {"type": "integer"}, "minimum": 0}),
]
Listed = Annotated[str, BeforeValidator(_list), WithJsonSchema({"type": "array"})]
Lengths = Annotated[
    tuple[Annotated[int, Field(ge=0, le=100_000)], Annotated[int, Field(ge=0, le=100_000)]],
    AfterValidator(ascending),
]
Numbers = tuple[Annotated[int, Field(ge=1)], ...]


_KEYWORDS = ("for", "while", "if", "lambda", "global", "try", "break", "continue")
