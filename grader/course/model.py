"""What `tasks.yaml` may say. The descriptions here become the JSON Schema."""

import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    PlainValidator,
    PrivateAttr,
    WithJsonSchema,
    model_validator,
)

from grader import values
from grader.course.document import resolve


def _points(text: object) -> Fraction:
    if not re.fullmatch(r"\d{1,6}(\.\d{0,9}|/[1-9]\d{0,5})?|\.\d{1,9}", str(text).strip()):
        raise ValueError("must be a number of 0 or more, such as 2, 0.5 or 1/3")
    return Fraction(str(text))


def _sizes(node: object) -> tuple[int, ...]:
    sizes = [str(size).strip() for size in (node if isinstance(node, list) else [node])]
    if not sizes or not all(size.isdecimal() for size in sizes):
        raise ValueError("must be a whole number of 0 or more, or a list of such numbers")
    return tuple(map(int, sizes))


def _value(node: object) -> str:
    return values.dumps(values.decode(resolve(node)))


def _arguments(node: object) -> str:
    if not isinstance(node, list):
        raise ValueError("must be a list with one entry for each argument, such as [1, 2]")
    return _value(node)


def _identifier(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,63}", text):
        raise ValueError("must be up to 64 letters, digits, `_`, `-` or `.`")
    return text


_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
Text = Annotated[str, _SCALAR]
Id = Annotated[str, AfterValidator(_identifier), WithJsonSchema({"type": ["string", "integer"]})]
Points = Annotated[
    Fraction, PlainValidator(_points), WithJsonSchema({"type": ["number", "string"], "minimum": 0})
]
Sizes = Annotated[
    tuple[int, ...],
    PlainValidator(_sizes),
    WithJsonSchema({"type": ["integer", "array"], "items": {"type": "integer"}, "minimum": 0}),
]


class Entry(BaseModel):
    """A mapping in `tasks.yaml`, which knows where it stands."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, str_max_length=8 << 20
    )
    _lines: dict[str | None, int] = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _remember_lines(cls, node: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        entry = validate(node)
        entry._lines = {None: getattr(node, "line", 1), **getattr(node, "lines", {})}
        return entry

    def line(self, key: str | None = None) -> int:
        return self._lines.get(key, self._lines[None])


class Limits(Entry):
    """Limits for each case. The innermost setting wins: group, part, task, course."""

    time: float | None = Field(None, gt=0, le=3600, description="CPU seconds. Default: 2.")
    memory: int | None = Field(None, ge=1, le=1 << 16, description="MiB. Default: 256.")
    output: int | None = Field(None, ge=1, le=1 << 12, description="MiB printed. Default: 64.")


class Case(Entry):
    """One input: `args`, `input` or `input_file`."""

    args: Annotated[str, BeforeValidator(_arguments), WithJsonSchema({"type": "array"})] | None = (
        Field(None, description="The function's arguments.")
    )
    input: Text | None = Field(None, description="A text, passed as the one argument.")
    input_file: str | None = Field(
        None, description="A text file, relative to the course or to `reference/<task>/`."
    )
    expect: Annotated[str, BeforeValidator(_value), WithJsonSchema({})] | None = Field(
        None, description="The answer that you expect. It is checked against the reference."
    )

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if [self.args, self.input, self.input_file].count(None) != 2:
            raise ValueError("a case needs exactly one of `args`, `input` and `input_file`")
        return self


class Group(Entry):
    """Cases that share points and visibility."""

    id: Id = Field(description="The group's name, unique in its part.")
    points: Points = Field(
        default_factory=lambda: Fraction(1),
        description="Shared equally among the cases. 0 makes a challenge. Default: 1.",
    )
    visible: bool = Field(False, description="Whether students see the inputs and answers.")
    cases: tuple[Case, ...] = Field((), description="Cases that are written out.")
    generate: str | None = Field(None, description="A function `(rng, size)` in `inputs.py`.")
    count: int = Field(10, ge=1, le=10_000, description="How many cases to generate.")
    size: Sizes = Field((10,), description="Passed to the generator. A list is used in turn.")
    give_up_after: int | None = Field(
        None, ge=1, description="If the first so many cases all time out, skip the rest."
    )
    limits: Limits | None = None

    @model_validator(mode="after")
    def _has_cases(self) -> Self:
        if not self.cases and not self.generate:
            raise ValueError("a group needs `cases` or `generate`")
        if not self.generate and (unused := {"count", "size"} & self.model_fields_set):
            raise ValueError(f"`{min(unused)}` has no effect without `generate`")
        return self


class Part(Entry):
    """One graded function."""

    id: Id = Field(description="The part's name, unique in its task.")
    title: Text | None = Field(None, description="Shown on the pages. Default: the id.")
    function: str | None = Field(None, description="The function to call. Default: the id.")
    groups: tuple[Group, ...] = Field(min_length=1)
    limits: Limits | None = None


class Task(Entry):
    """One module that a student hands in."""

    id: Id = Field(description="Names the student's file and the folder in `reference/`.")
    title: Text | None = Field(None, description="Shown on the pages. Default: the id.")
    aliases: tuple[Id, ...] = Field((), description="Other names that the file may have.")
    require_function: bool | None = Field(None, description="Overrides the course's setting.")
    parts: tuple[Part, ...] = Field(min_length=1)
    limits: Limits | None = None


class Settings(Entry):
    """A course's `tasks.yaml`."""

    format: int = Field(1, ge=1, le=1, description="The version of this file format.")
    title: Text | None = Field(None, description="Shown on the pages. Default: the folder's name.")
    seed: Text | None = Field(
        None, description="Secret text from which inputs derive. GRADER_SEED overrides it."
    )
    lang: Literal["en", "de"] = Field("en", description="The language of the pages.")
    packages: tuple[str, ...] = Field(
        (), description="Installed packages that solutions may import, such as numpy."
    )
    require_function: bool = Field(
        False, description="Accept only each part's function, and no scripts or other shapes."
    )
    tasks: tuple[Task, ...] = Field(min_length=1)
    limits: Limits | None = None


@dataclass(frozen=True, repr=False)
class Course:
    """A loaded course. Only `folder` and `title` are public."""

    folder: Path
    title: str
    seed: str
    settings: Settings
    input_files: dict[tuple[str, str], str]
    """The text of each `input_file`, by task id and path."""
