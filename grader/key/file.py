"""The answer key as a file. Every released format must stay readable here."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from grader import values
from grader.errors import GraderError
from grader.execution.model import Call, Console, Limits, Role, Run, Suite, Test, Tested
from grader.key.model import Aids, AnswerKey, Case, Group, Input, KnownMistake, Part, Task
from grader.key.sessions import suite_of, tests_of, with_tests
from grader.languages.protocol import Rules
from grader.languages.registry import program_of
from grader.values.compare import Comparison
from grader.wording import Translated, told

FORMAT = 4
"""Each format adds what a reader of the one before would misjudge."""
KEY_FILE = "practice/answer-key.json"
"""Where a handout has it."""


class StoredKey(NamedTuple):
    key: AnswerKey
    lang: str
    packages: tuple[str, ...]
    versions: dict[str, str]
    """Of each language on the machine that grades, such as "3.11"."""


def key_text(stored: StoredKey) -> str:
    return json.dumps({"format": FORMAT} | _STORED.write(stored)) + "\n"


def read_key(path: Path) -> StoredKey:
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise GraderError(told("stored_key_newer", file=path))
        stored: StoredKey = _STORED.read(data)
        return stored
    except (ValueError, LookupError, TypeError, AttributeError):
        raise GraderError(told("stored_key_damaged", file=path)) from None


def key_lang(path: Path) -> str | None:
    """Returns the language of a key, even of one whose rest is damaged."""
    with path.open("rb") as file:
        found = re.search(rb'"lang":\s*"(\w+)"', file.read(1 << 16))
    return found[1].decode() if found else None


class _Form(NamedTuple):
    """How a value is written as JSON data, and read again."""

    write: Callable[[Any], Any] = lambda value: value
    read: Callable[[Any], Any] = lambda data: data
    key: str | None = None
    """Its key in a record, if not its field's name. "" puts its own keys there."""
    may_lack: bool = False
    """Whether earlier versions did not write it. The field's default then holds."""
    usual: Any = ...
    """A default that is not written, since most cases have it."""

    def named(self, key: str) -> "_Form":
        return self._replace(key=key)


def _unless(usual: Any, form: _Form | None = None) -> _Form:
    return (form or _Form())._replace(may_lack=True, usual=usual)


def _optional(form: _Form) -> _Form:
    return _Form(
        lambda value: None if value is None else form.write(value),
        lambda data: None if data is None else form.read(data),
    )


def _each(form: _Form) -> _Form:
    return _Form(lambda items: list(map(form.write, items)), lambda d: tuple(map(form.read, d)))


def _by_name(form: _Form) -> _Form:
    return _Form(
        lambda mapping: {name: form.write(value) for name, value in mapping.items()},
        lambda data: {name: form.read(value) for name, value in data.items()},
    )


def _record(make: Callable[..., Any], plain: str, **others: _Form) -> _Form:
    """Returns the form of an object. `plain` lists the fields that are written as they are."""
    forms = dict.fromkeys(plain.split(), _Form()) | others

    def write(value: Any) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for name, form in forms.items():
            if getattr(value, name) == form.usual:
                continue
            written = form.write(getattr(value, name))
            data |= written if form.key == "" else {form.key or name: written}
        return data

    def read(data: dict[str, Any]) -> Any:
        held = {n: f for n, f in forms.items() if not f.may_lack or n in data}
        return make(
            **{n: f.read(data if f.key == "" else data[f.key or n]) for n, f in held.items()}
        )

    return _Form(write, read)


def _case(run: Run, is_text: bool, **fields: Any) -> Case:
    """Returns a case with its input, which the file holds only as a run."""
    first, *methods = run.calls
    given = Input(files=run.console.files if run.console else ())
    if is_text:
        given = given._replace(text=json.loads(first.args)[0])
    elif run.console and not first.function:
        argv = tuple(json.loads(first.args)) if run.console.name else None
        given = given._replace(text=run.console.text or None, argv=argv)
    else:
        calls = tuple((call.step, call.args) for call in methods)
        given = given._replace(args=first.args, keywords=first.keywords, calls=calls)
    return Case(given=given, run=run, is_text=is_text, **fields)


_TEXT = _Form(lambda t: getattr(t, "texts", t), lambda d: Translated(d) if type(d) is dict else d)
_NAMES, _NUMBERS, _POINTS = _Form(list, tuple), _Form(sorted, frozenset), _Form(str, Fraction)
_ENCODED = _Form(json.loads, json.dumps)
_FILES = _by_name(_Form(lambda data: b64encode(data).decode(), b64decode))
_CALL = _record(
    Call,
    "function",
    args=_ENCODED,
    keywords=_ENCODED.named("kwargs"),
    in_order=_optional(_ENCODED),
    aliases=_NAMES,
    role=_Form(str, Role),
    takes=_unless(0),
    on=_unless(""),
    kept_as=_unless(""),
)
_CONSOLE = _record(
    Console,
    "text",
    files=_Form(dict, lambda d: tuple(d.items())),
    collect=_NAMES,
    name=_unless(""),
    wants_status=_unless(False),
)
_PROGRAM = _record(program_of, "entry", files=_FILES)
_TESTED = _record(Tested, "", programs=_each(_PROGRAM), names=_NAMES)
_RUN = _record(
    Run,
    "",
    calls=_each(_CALL),
    limits=_record(Limits, "time memory output"),
    shown=_Form(key="visible"),
    console=_optional(_CONSOLE),
    tested=_unless(None, _TESTED),
)
_CASE = _record(
    _case,
    "id is_text files printed",
    run=_RUN.named(""),
    expected=_Form(values.encode, values.decode),
    only_returns=_Form(key="is_simple"),
    comparison=_record(Comparison, "tolerance ignore_order").named(""),
    raised=_Form(lambda raised: list(raised.items()), dict),
    ignored=_NUMBERS,
    arguments=_Form(
        lambda after: values.encode(list(map(list, after.items()))),
        lambda d: dict(values.decode(d)),
    ),
    kept=_NUMBERS,
    by_chance=_Form(may_lack=True),
    screen=_Form(may_lack=True),
    drawn_in=_Form(may_lack=True),
    messages=_unless({}, _Form(lambda texts: list(texts.items()), dict)),
    status=_unless(None),
    controls=_unless((), _each(_TESTED)),
)
_GROUP = _record(
    Group, "id visible give_up_after bonus", title=_TEXT, points=_POINTS, cases=_each(_CASE)
)
_AIDS = _record(
    Aids,
    "",
    mistakes=_each(_record(KnownMistake, "name answers", hint=_TEXT)),
    on_speed=_each(_TEXT),
    steps=_each(_TEXT),
    pictures=_by_name(_TEXT),
    cases=_each(_CASE).named("practice"),
)
_PART = _record(
    Part,
    "id function checker bonus",
    title=_TEXT,
    rules=_optional(_record(Rules, "recursive", forbid=_NAMES, imports=_optional(_NAMES))),
    manual_points=_optional(_POINTS),
    groups=_each(_GROUP),
    aids=_AIDS.named(""),
)
_TASK = _record(
    Task,
    "id reads_programs",
    title=_TEXT,
    aliases=_NAMES,
    files=_FILES,
    starters=_FILES,
    checker=_optional(_PROGRAM),
    parts=_each(_PART),
)
_SUITE = _record(
    Suite,
    "language shape",
    files=_Form(lambda files: _FILES.write(dict(files)), lambda d: tuple(_FILES.read(d).items())),
    names=_NAMES,
    neighbours=_NAMES,
    hidden=_NAMES,
)
_TEST = _record(Test, "name number group patience", limits=_record(Limits, "time memory output"))


def _write_task(task: Task) -> dict[str, Any]:
    """Returns a task, with its test files once, and its tests in the order in which they run."""
    data: dict[str, Any] = _TASK.write(task)
    if (suite := suite_of(task)) is None:
        return data
    numbers = {case: n for n, case in enumerate(c for part in task.parts for c in part.cases)}
    tests = [
        _TEST.write(case.run.test) | {"case": numbers[case], "source": case.source}
        for case in tests_of(task)
    ]
    landmarks = {part.id: part.landmarks for part in task.parts}
    return data | {"suite": _SUITE.write(suite), "tests": tests, "landmarks": landmarks}


def _read_task(data: dict[str, Any]) -> Task:
    task: Task = _TASK.read(data)
    if "suite" not in data:
        return task
    cases = [case for part in task.parts for case in part.cases]
    tests = {}
    for each in data["tests"]:
        case = cases[each["case"]]
        run = case.run._replace(test=_TEST.read(each))
        tests[case] = replace(case, run=run, given=Input(), source=each["source"])
    parts = (replace(p, landmarks=tuple(data["landmarks"][p.id])) for p in task.parts)
    return with_tests(replace(task, parts=tuple(parts)), tests, _SUITE.read(data["suite"]))


_KEY = _record(AnswerKey, "", title=_TEXT, tasks=_each(_Form(_write_task, _read_task)))
_STORED = _record(StoredKey, "lang versions", packages=_NAMES, key=_KEY.named(""))
