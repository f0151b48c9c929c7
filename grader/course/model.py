"""What `tasks.yaml` may say. The descriptions here become the JSON Schema."""

import math
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from pathlib import Path
from string import ascii_lowercase
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ModelWrapValidatorHandler, model_validator

from grader.course import fields
from grader.course.fields import Id, Lengths, Listed, Numbers, Points, Text, Time, Title
from grader.course.steps import read_step
from grader.wording import told

_OF_CASES = (
    "program class function checker changes keeps raises writes tolerance ignore_order first"
)
_EXCLUSIVE = {
    "manual": "groups program class function checker rules writes first student_tests",
    "program": "class function changes keeps raises first",
    "tests": f"{_OF_CASES} student_tests",
    "student_tests": f"{_OF_CASES} groups rules",
    "class": "function changes keeps checker",
}
_NEEDS = {"messages": "raises", "exit_status": "program"}


class Inconsistent(ValueError):
    """An entry's keys do not go together. The message is a whole sentence."""


class Entry(BaseModel):
    """A mapping in `tasks.yaml`, which knows where it stands."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, str_max_length=8 << 20
    )
    _lines: dict[str | None, int]

    @model_validator(mode="wrap")
    @classmethod
    def _remember_lines(cls, node: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        entry = validate(node)
        entry._lines = {None: getattr(node, "line", 1), **getattr(node, "lines", {})}
        return entry

    @classmethod
    def names(cls) -> dict[str, str]:
        """Returns the name of each field, by its key in the file."""
        return {field.alias or name: name for name, field in cls.model_fields.items()}

    def line(self, key: str | None = None) -> int:
        """Returns the line of a key, or else the line in which the mapping starts."""
        return self._lines.get(key, self._lines[None])


class Limits(Entry):
    """Limits for each case. The innermost setting wins: group, part, task, course."""

    time: float | None = Field(None, gt=0, le=3600, description="CPU seconds. Default: 2.")
    memory: int | None = Field(None, ge=1, le=1 << 16, description="MiB. Default: 256.")
    output: int | None = Field(None, ge=1, le=1 << 12, description="MiB printed. Default: 64.")


class Domain(Entry):
    """The values of one argument. Exactly one key says what they are."""

    whole: fields.WholeRange | None = Field(
        None, alias="int", description="A whole number in [lowest, highest]."
    )
    decimal: fields.DecimalRange | None = Field(
        None, alias="float", description="A decimal number in [lowest, highest]."
    )
    choice: Listed | None = Field(None, description="One of these values.")
    word: Lengths | None = Field(None, description="A word of [fewest, most] letters.")
    words: Lengths | None = Field(None, description="A text of [fewest, most] words.")
    items: "Domain | None" = Field(None, alias="list", description="A list of such values.")
    record: "tuple[Domain, ...] | None" = Field(
        None, alias="tuple", min_length=1, description="A tuple with one value of each entry."
    )
    members: "Domain | None" = Field(None, alias="set", description="A set of such values.")
    pairs: "tuple[Domain, Domain] | None" = Field(
        None, alias="dict", description="A dict with such [keys, values]."
    )
    grid: "Domain | None" = Field(None, description="A list of equally long lists of such values.")
    length: Lengths | None = Field(None, description="For a list, set or dict. Default: [0, 10].")
    rows: Lengths | None = Field(None, description="For a grid. Default: [1, 6].")
    columns: Lengths | None = Field(None, description="For a grid. Default: [1, 6].")
    letters: Text | None = Field(None, min_length=1, description="For words. Default: a to z.")

    @property
    def lengths(self) -> tuple[int, int]:
        return self.word or self.words or self.length or (0, 10)

    @property
    def sides(self) -> tuple[tuple[int, int], tuple[int, int]]:
        return self.rows or (1, 6), self.columns or (1, 6)

    @property
    def keys(self) -> "Domain | None":
        """The values that must differ from each other, in a set or a dict."""
        return self.pairs[0] if self.pairs else self.members

    @property
    def inner(self) -> tuple["Domain", ...]:
        single = self.items or self.members or self.grid
        return (single,) if single else self.record or self.pairs or ()

    @property
    def most_values(self) -> int:
        if self.whole or self.decimal or self.choice:
            return 1
        count = math.prod(most for _, most in self.sides) if self.grid else self.lengths[1]
        return (1 if self.record else count) * (sum(e.most_values for e in self.inner) or 1)

    @property
    def variety(self) -> int:
        """How many different keys it surely has, or 0 if its values cannot be keys."""
        if bounds := self.whole or self.decimal:
            steps = bounds[1] - bounds[0] if self.whole else 1000 * (bounds[0] < bounds[1])
            return int(steps) + 1
        if self.choice:
            return fields.different_keys(self.choice)
        if self.word or self.words:
            letters, (fewest, most) = len(set(self.letters or ascii_lowercase)), self.lengths
            return sum(letters ** min(n, 20) for n in range(fewest, most + 1))
        return math.prod(each.variety for each in self.record) if self.record else 0

    @model_validator(mode="after")
    def _is_one_domain(self) -> Self:
        sized, texts = (self.items, self.members, self.pairs), (self.word, self.words)
        domains = (self.whole, self.decimal, self.choice, self.record, self.grid, *sized, *texts)
        if sum(domain is not None for domain in domains) != 1:
            raise Inconsistent(told("entry_domain"))
        is_sided = (self.rows or self.columns) and not self.grid
        if is_sided or (self.length and not any(sized)) or (self.letters and not any(texts)):
            raise Inconsistent(told("entry_length"))
        if self.most_values > 100_000:
            raise Inconsistent(told("entry_many_values"))
        if self.keys and self.keys.variety < max(self.lengths[0], 1):
            raise Inconsistent(told("entry_few_keys" if self.keys.variety else "entry_no_keys"))
        return self


class Rules(Entry):
    """What the code must or must not do. A part that breaks a rule earns nothing."""

    forbid: tuple[fields.Forbidden, ...] = Field(
        (), description="Names such as sorted or sort, and keywords such as for or while."
    )
    imports: tuple[str, ...] | None = Field(
        None,
        description="The only modules or packages that may be imported. [] allows none.",
    )
    recursive: bool = Field(False, description="Whether the solution must be recursive.")


class Case(Entry):
    """One input."""

    args: fields.Arguments | None = Field(None, description="The function's arguments.")
    input: Text | None = Field(None, description="A text, passed as the one argument.")
    input_file: str | None = Field(
        None, description="A text file, relative to the course or to `reference/<task>/`."
    )
    kwargs: fields.Keywords | None = Field(None, description="Arguments by keyword.")
    calls: Listed | None = Field(None, description="For a class: calls such as [push, 1].")
    argv: tuple[Text, ...] | None = Field(None, description="A program's command-line arguments.")
    files: dict[str, Text] | None = Field(None, description="Files for this case, with their text.")
    expect: fields.Value | None = Field(
        None, description="The answer that you expect. It is checked against the reference."
    )

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        given = 3 - [self.args, self.input, self.input_file].count(None)
        has_other = self.kwargs or self.calls or self.files or self.argv is not None
        if given > 1 or not (given or has_other):
            raise Inconsistent(told("entry_case"))
        return self


class Group(Entry):
    """Cases that share points and visibility."""

    id: Id = Field(description="The group's name, unique in its part.")
    title: Title | None = Field(None, description="Shown on the pages. Default: the id.")
    points: Points = Field(
        default_factory=lambda: Fraction(1),
        description="Shared equally among the cases. 0 makes a challenge. Default: 1.",
    )
    visible: bool = Field(False, description="Whether students see the inputs and answers.")
    cases: tuple[Case, ...] = Field((), description="Cases that are written out.")
    generate: str | None = Field(None, description="A function `(rng, size)` in `inputs.py`.")
    inputs: tuple[Domain, ...] | None = Field(
        None, description="Generates cases without code: one entry an argument, or a line of input."
    )
    methods: dict[str, tuple[Domain, ...]] | None = Field(
        None,
        description="For a class: generates `size` calls of these methods, with such arguments.",
    )
    tests: fields.Selectors = Field(
        (), description="Files or node ids in `reference/<task>/tests/`. Each test is a case."
    )
    bonus: bool = Field(False, description="Whether the points leave the maximum as it is.")
    count: int = Field(10, ge=1, le=10_000, description="How many cases to generate.")
    size: fields.Sizes = Field(
        (10,), description="Passed to the generator. A list is used in turn."
    )
    give_up_after: int | None = Field(
        None, ge=1, description="If the first so many cases all time out, skip the rest."
    )
    limits: Limits | None = None

    @property
    def grids(self) -> list[bool]:
        return [each.grid is not None for each in self.inputs or ()]

    @property
    def is_generated(self) -> bool:
        return bool(self.generate or self.methods or self.inputs is not None)

    @model_validator(mode="after")
    def _has_cases(self) -> Self:
        if self.tests and (self.cases or self.is_generated):
            raise Inconsistent(told("entry_tests"))
        if not (self.cases or self.is_generated or self.tests):
            raise Inconsistent(told("entry_group"))
        if self.generate and (self.methods or self.inputs is not None):
            raise Inconsistent(told("entry_generate"))
        if "count" in self.model_fields_set and not self.is_generated:
            raise Inconsistent(told("entry_count"))
        if "size" in self.model_fields_set and not (self.generate or self.methods):
            raise Inconsistent(told("entry_size"))
        if self.methods and not 1 <= min(self.size) <= max(self.size) <= 10_000:
            raise Inconsistent(told("entry_calls"))
        steps = list(map(read_step, self.methods or ()))
        if not all(steps) or (steps and all(step and step.kept_as for step in steps)):
            raise Inconsistent(told("entry_method_names"))
        return self


class Part(Entry):
    """One graded function, class or program."""

    id: Id = Field(description="The part's name, unique in its task.")
    title: Title | None = Field(None, description="Shown on the pages. Default: the id.")
    function: str | None = Field(None, description="The function to call. Default: the id.")
    program: bool = Field(False, description="Run the file as a program, and compare its output.")
    class_name: str | None = Field(None, alias="class", description="The class to test by calls.")
    tolerance: float | None = Field(None, ge=0, description="How far a decimal may be off.")
    ignore_order: bool = Field(False, description="For the answer's entries, or printed lines.")
    changes: Numbers = Field((), description="Arguments, from 1, to change as the reference does.")
    keeps: Numbers = Field((), description="Arguments, from 1, that must not change.")
    raises: tuple[str, ...] = Field((), description="Exceptions to raise where the reference does.")
    messages: bool = Field(False, description="Whether those exceptions' messages count too.")
    exit_status: bool = Field(False, description="Whether a program's exit status counts.")
    first: int | None = Field(
        None, ge=1, le=10_000, description="Compare only so many values of a returned iterator."
    )
    writes: tuple[fields.FileName, ...] = Field(
        (), description="Text files to write as the reference does."
    )
    checker: str | None = Field(None, description="A function in `checker.py` that judges answers.")
    rules: Rules | None = None
    bonus: bool = Field(False, description="Whether the points leave the maximum as it is.")
    manual: bool = Field(False, description="Whether the teacher marks this part.")
    student_tests: fields.Mistakes = Field(
        False, description="Grade the student's own tests: by all mistakes, or by those named."
    )
    points: Points | None = Field(None, description="Where a part has no groups. Default: 1.")
    groups: tuple[Group, ...] = ()
    limits: Limits | None = None

    @property
    def subject(self) -> str:
        """The function or class, or "" for the whole program."""
        is_whole = self.program or self.student_tests or any(group.tests for group in self.groups)
        return "" if is_whole else self.class_name or self.function or self.id

    @property
    def worth(self) -> Fraction:
        """The points that the part can earn, with bonus points."""
        if self.manual:
            return Fraction(1) if self.points is None else self.points
        return sum((group.points for group in self.groups), Fraction(0))

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        given = {key for key, name in self.names().items() if getattr(self, name)}
        if len({bool(group.tests) for group in self.groups}) > 1:
            raise Inconsistent(told("entry_tests_mixed"))
        given |= {"tests" for group in self.groups if group.tests}
        for key, others in _EXCLUSIVE.items():
            if key in given and (clash := given & set(others.split())):
                raise Inconsistent(told("entry_clash", one=key, other=min(clash)))
        for key, needed in _NEEDS.items():
            if key in given and needed not in given:
                raise Inconsistent(told("entry_needs", one=key, other=needed))
        if not (self.manual or self.student_tests or self.groups):
            raise Inconsistent(told("entry_part"))
        if self.groups and self.points is not None:
            raise Inconsistent(told("entry_points"))
        if not self.class_name and any(group.methods for group in self.groups):
            raise Inconsistent(told("entry_methods"))
        if self.class_name and any(g.inputs is not None and not g.methods for g in self.groups):
            raise Inconsistent(told("entry_inputs"))
        if self.student_tests:
            vars(self)["groups"] = (self._group_of_mistakes(),)
        return self

    def _group_of_mistakes(self) -> Group:
        points = Fraction(1) if self.points is None else self.points
        group = Group.model_construct(id="mistakes", title=told("known_mistakes"), points=points)
        group._lines = {None: self.line("student_tests")}
        return group


class Task(Entry):
    """One module that a student hands in."""

    id: Id = Field(description="Names the student's file and the folder in `reference/`.")
    title: Title | None = Field(None, description="Shown on the pages. Default: the id.")
    aliases: tuple[Id, ...] = Field((), description="Other names that the file may have.")
    require_function: bool | None = Field(None, description="Overrides the course's setting.")
    public_checker: bool = Field(False, description="Whether a handout may hold `checker.py`.")
    deadline: Time | None = Field(None, description="Overrides the course's deadline.")
    parts: tuple[Part, ...] = Field(min_length=1)
    limits: Limits | None = None


class LatePenalty(Entry):
    """What late work loses."""

    percent: fields.Percent | None = Field(None, description="Of the points earned.")
    points: Points | None = Field(None, description="In place of `percent`.")
    per: Literal["day", "hour"] | None = Field(
        None, description="For each one begun. Default: once, however late."
    )
    at_most: fields.Percent | None = Field(None, description="Percent of the points earned.")
    grace: int = Field(0, ge=0, le=100_000, description="Minutes of lateness that are forgiven.")

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        if (self.percent is None) == (self.points is None):
            raise ValueError(told("value_penalty"))
        return self


class Settings(Entry):
    """A course's `tasks.yaml`."""

    format: int = Field(1, ge=1, le=1, description="The version of this file format.")
    title: Title | None = Field(None, description="Shown on the pages. Default: the folder's name.")
    seed: Text | None = Field(
        None, description="Secret text from which inputs derive. GRADER_SEED overrides it."
    )
    lang: Literal["en", "de"] = Field(
        "en", description="The language of the pages and the terminal."
    )
    packages: tuple[str, ...] = Field(
        (), description="Installed packages that solutions may import, such as numpy."
    )
    require_function: bool = Field(
        False, description="Accept only each part's function, and no scripts or other shapes."
    )
    scale: fields.Marks | None = Field(
        None, description="abitur, ihk, or each mark with the percentage from which it is given."
    )
    deadline: Time | None = Field(None, description="Such as 2025-12-02 23:59.")
    timezone: fields.Zone | None = Field(
        None, description="Of deadlines and of the platform's times, such as Europe/Berlin."
    )
    late_penalty: LatePenalty | None = None
    no_submission: Literal["blank", "zero"] = Field(
        "blank", description="The mark of a student in the gradebook who handed in nothing."
    )
    tasks: tuple[Task, ...] = Field(min_length=1)
    limits: Limits | None = None

    def deadline_of(self, task: Task) -> datetime | None:
        """Returns a task's deadline, in the zone in which the platform's times are read."""
        deadline = task.deadline or self.deadline
        if deadline is None or self.timezone is None:
            return deadline
        if deadline.tzinfo is None:
            return deadline.replace(tzinfo=self.timezone)
        return deadline.astimezone(self.timezone)


@dataclass(frozen=True, repr=False)
class Course:
    """A loaded course. Only `folder` and `title` are public."""

    folder: Path
    title: str
    seed: str
    settings: Settings
    input_files: dict[tuple[str, str], str]
    """The text of each `input_file`, by task id and path."""
