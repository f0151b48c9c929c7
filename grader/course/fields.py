"""The types of value that `tasks.yaml` holds, and how each is read from its text."""

import keyword
import re
import sys
from datetime import datetime, tzinfo
from fractions import Fraction
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from grader import values
from grader.course.document import resolve
from grader.course.policy import Scale, read_percent, read_scale
from grader.times import read_time, read_zone
from grader.wording import LANGS, Translated, numeral, told

_KEYWORDS = ("for", "while", "if", "lambda", "global", "try", "break", "continue")


def _points(text: object) -> Fraction:
    if not re.fullmatch(r"\d{1,6}(\.\d{0,9}|/[1-9]\d{0,5})?|\.\d{1,9}", str(text).strip()):
        raise ValueError(told("value_points"))
    return Fraction(str(text))


def _sizes(node: object) -> tuple[int, ...]:
    sizes = [str(size).strip() for size in (node if isinstance(node, list) else [node])]
    if not sizes or not all(size.isdecimal() for size in sizes):
        raise ValueError(told("value_sizes"))
    return tuple(map(int, sizes))


def _encoded(node: object) -> str:
    try:
        return values.dumps(values.decode(resolve(node)))
    except values.InvalidTag as error:
        raise ValueError(told("value_tag", tag=error.tag)) from None
    except values.NotPlainData:
        raise ValueError(told("value_too_large", size=values.MAX_BYTES >> 20)) from None
    except ValueError:
        digits = numeral(f"{sys.get_int_max_str_digits():,}")
        raise ValueError(told("value_too_long", digits=digits)) from None


def encoded_arguments(node: object) -> str:
    if not isinstance(node, list):
        raise ValueError(told("value_arguments"))
    return _encoded(node)


def _encoded_mapping(node: object) -> str:
    if not isinstance(node, dict):
        raise ValueError(told("value_keywords"))
    return _encoded(node)


def _encoded_list(node: object) -> str:
    if not isinstance(node, list) or not node:
        raise ValueError(told("value_filled_list"))
    return _encoded(node)


def different_keys(encoded: str) -> int:
    """Returns how many different values a list holds, or 0 if one cannot be a key."""
    try:
        return len(set(values.loads(encoded)))
    except TypeError:
        return 0


def _mistakes(node: object) -> bool | tuple[str, ...]:
    if isinstance(node, list) and node and all(isinstance(each, str) for each in node):
        return tuple(map(str, node))
    if type(chosen := resolve(node)) is not bool:
        raise ValueError(told("value_mistakes"))
    return chosen


def _ascending(bounds: tuple[Any, Any]) -> tuple[Any, Any]:
    if bounds[0] > bounds[1]:
        raise ValueError(told("value_range"))
    return bounds


def is_file_name(name: object) -> bool:
    return type(name) is str and re.fullmatch(r"\w[\w .-]{0,99}", name) is not None


def _file_name(name: str) -> str:
    if not is_file_name(name):
        raise ValueError(told("value_file_name"))
    return name


def _forbiddable(text: str) -> str:
    """Returns the name or keyword to forbid: `math.sqrt()` stands for `sqrt`."""
    name = text.removesuffix("()").rpartition(".")[2]
    if not name.isidentifier() or (keyword.iskeyword(name) and name not in _KEYWORDS):
        raise ValueError(told("value_forbidden", keywords=", ".join(map("`{}`".format, _KEYWORDS))))
    return name


def _identifier(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,63}", text):
        raise ValueError(told("value_id"))
    return text


def _title(node: object) -> str:
    if isinstance(node, str):
        return str(node)
    texts = node if isinstance(node, dict) else {}
    if texts and all(lang in LANGS and isinstance(texts[lang], str) for lang in texts):
        return Translated({str(lang): str(text) for lang, text in texts.items()})
    raise ValueError(told("value_title"))


def _json(types: str | list[str], **more: object) -> WithJsonSchema:
    return WithJsonSchema({"type": types, **more})


Text = Annotated[str, _json(["string", "number", "boolean"])]
Title = Annotated[str, PlainValidator(_title), _json(["string", "number", "boolean", "object"])]
Id = Annotated[str, AfterValidator(_identifier), _json(["string", "integer"])]
FileName = Annotated[str, AfterValidator(_file_name)]
Forbidden = Annotated[str, AfterValidator(_forbiddable)]

Value = Annotated[str, BeforeValidator(_encoded), WithJsonSchema({})]
Listed = Annotated[str, BeforeValidator(_encoded_list), _json("array")]
Arguments = Annotated[str, BeforeValidator(encoded_arguments), _json("array")]
Keywords = Annotated[str, BeforeValidator(_encoded_mapping), _json("object")]

Points = Annotated[Fraction, PlainValidator(_points), _json(["number", "string"], minimum=0)]
Percent = Annotated[Fraction, PlainValidator(read_percent), _json(["number", "string"], minimum=0)]
Marks = Annotated[Scale, PlainValidator(read_scale), _json(["string", "object"])]
Time = Annotated[datetime, PlainValidator(lambda node: read_time(str(node))), _json("string")]
Zone = Annotated[tzinfo, PlainValidator(lambda node: read_zone(str(node))), _json("string")]

_SIZES = _json(["integer", "array"], items={"type": "integer"}, minimum=0)
Sizes = Annotated[tuple[int, ...], PlainValidator(_sizes), _SIZES]
_Length = Annotated[int, Field(ge=0, le=100_000)]
Lengths = Annotated[tuple[_Length, _Length], AfterValidator(_ascending)]
WholeRange = Annotated[tuple[int, int], AfterValidator(_ascending)]
DecimalRange = Annotated[tuple[float, float], AfterValidator(_ascending)]
Selectors = Annotated[
    tuple[Annotated[str, Field(min_length=1)], ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]}),
]
Mistakes = Annotated[bool | tuple[str, ...], PlainValidator(_mistakes), _json(["boolean", "array"])]
Numbers = tuple[Annotated[int, Field(ge=1)], ...]
