"""The answer key as a file. Every released format must stay readable here."""

import json
from base64 import b64decode, b64encode
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from grader import values
from grader.errors import GraderError
from grader.execution.model import WHOLE_PROGRAM, Call, Console, Limits, Role, Run
from grader.key.model import Aids, AnswerKey, Case, Group, Input, KnownMistake, Part, Task
from grader.languages.protocol import Rules
from grader.languages.registry import program_of
from grader.values.compare import Comparison
from grader.wording import Translated

FORMAT = 1
KEY_FILE = "practice/answer-key.json"
"""Where a handout has it."""
Data = dict[str, Any]


class StoredKey(NamedTuple):
    key: AnswerKey
    lang: str
    packages: tuple[str, ...]
    versions: dict[str, str]
    """Of each language on the machine that grades, such as "3.11"."""


def key_text(stored: StoredKey) -> str:
    data = {
        "format": FORMAT,
        "title": _text(stored.key.title),
        "lang": stored.lang,
        "packages": stored.packages,
        "versions": stored.versions,
        "tasks": list(map(_task, stored.key.tasks)),
    }
    return json.dumps(data) + "\n"


def read_key(path: Path) -> StoredKey:
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise GraderError(f"{path}: is from a later version; install the grader beside it.")
        tasks = tuple(map(_read_task, data["tasks"]))
        key = AnswerKey(_read_text(data["title"]), tasks)
        return StoredKey(key, data["lang"], tuple(data["packages"]), data["versions"])
    except (ValueError, LookupError, TypeError, AttributeError):
        raise GraderError(f"{path}: is damaged. Get a new copy of it from your teacher.") from None


def _task(task: Task) -> Data:
    return {
        "id": task.id,
        "title": _text(task.title),
        "aliases": task.aliases,
        "files": _files(task.files),
        "starters": _files(task.starters),
        "reads_programs": task.reads_programs,
        "checker": task.checker
        and {"entry": task.checker.entry, "files": _files(task.checker.files)},
        "parts": [_part(part) | _aids(part.aids) for part in task.parts],
    }


def _read_task(data: Data) -> Task:
    checker = data["checker"]
    return Task(
        data["id"],
        _read_text(data["title"]),
        tuple(data["aliases"]),
        _read_files(data["files"]),
        tuple(map(_read_part, data["parts"])),
        data["reads_programs"],
        checker and program_of(_read_files(checker["files"]), checker["entry"]),
        _read_files(data["starters"]),
    )


def _part(part: Part) -> Data:
    rules = part.rules
    return {
        "id": part.id,
        "title": _text(part.title),
        "function": part.function,
        "checker": part.checker,
        "rules": rules
        and {"forbid": rules.forbid, "imports": rules.imports, "recursive": rules.recursive},
        "manual_points": None if part.manual_points is None else str(part.manual_points),
        "bonus": part.bonus,
        "groups": list(map(_group, part.groups)),
    }


def _read_part(data: Data) -> Part:
    rules, manual = data["rules"], data["manual_points"]
    imports = None if not rules or rules["imports"] is None else tuple(rules["imports"])
    return Part(
        data["id"],
        _read_text(data["title"]),
        data["function"],
        tuple(map(_read_group, data["groups"])),
        data["checker"],
        rules and Rules(tuple(rules["forbid"]), imports, rules["recursive"]),
        None if manual is None else Fraction(manual),
        data["bonus"],
        _read_aids(data),
    )


def _aids(aids: Aids) -> Data:
    return {
        "mistakes": [
            {"name": each.name, "hint": each.hint and _text(each.hint), "answers": each.answers}
            for each in aids.mistakes
        ],
        "on_speed": list(map(_text, aids.on_speed)),
        "steps": list(map(_text, aids.steps)),
        "pictures": {case: _text(svg) for case, svg in aids.pictures.items()},
        "practice": list(map(_case, aids.cases)),
    }


def _read_aids(data: Data) -> Aids:
    return Aids(
        tuple(
            KnownMistake(m["name"], _read_text(m["hint"]), m["answers"]) for m in data["mistakes"]
        ),
        tuple(map(_read_text, data["on_speed"])),
        tuple(map(_read_text, data["steps"])),
        {case: _read_text(svg) for case, svg in data["pictures"].items()},
        tuple(map(_read_case, data["practice"])),
    )


def _group(group: Group) -> Data:
    return {
        "id": group.id,
        "title": _text(group.title),
        "points": str(group.points),
        "visible": group.visible,
        "give_up_after": group.give_up_after,
        "bonus": group.bonus,
        "cases": list(map(_case, group.cases)),
    }


def _read_group(data: Data) -> Group:
    return Group(
        data["id"],
        Fraction(data["points"]),
        data["visible"],
        data["give_up_after"],
        tuple(map(_read_case, data["cases"])),
        data["bonus"],
        _read_text(data["title"]),
    )


def _case(case: Case) -> Data:
    limits, console = case.run.limits, case.run.console
    return {
        "id": case.id,
        "calls": list(map(_call, case.run.calls)),
        "limits": {"time": limits.time, "memory": limits.memory, "output": limits.output},
        "visible": case.run.shown,
        "console": console
        and {"text": console.text, "files": dict(console.files), "collect": console.collect},
        "expected": values.encode(case.expected),
        "is_text": case.is_text,
        "is_simple": case.only_returns,
        "tolerance": case.comparison.tolerance,
        "ignore_order": case.comparison.ignore_order,
        "raised": list(case.raised.items()),
        "ignored": sorted(case.ignored),
        "arguments": [[place, values.encode(value)] for place, value in case.arguments.items()],
        "kept": sorted(case.kept),
        "files": case.files,
        "printed": case.printed,
    }


def _read_case(data: Data) -> Case:
    limits, given = data["limits"], data["console"]
    run = Run(
        tuple(map(_read_call, data["calls"])),
        Limits(limits["time"], limits["memory"], limits["output"]),
        data["visible"],
        console=given
        and Console(given["text"], tuple(given["files"].items()), tuple(given["collect"])),
    )
    return Case(
        data["id"],
        _given(run, data["is_text"]),
        run,
        values.decode(data["expected"]),
        data["is_text"],
        Comparison(data["tolerance"], data["ignore_order"]),
        data["is_simple"],
        dict(data["raised"]),
        frozenset(data["ignored"]),
        {place: values.decode(value) for place, value in data["arguments"]},
        frozenset(data["kept"]),
        data["files"],
        data["printed"],
    )


def _given(run: Run, is_text: bool) -> Input:
    first, *methods = run.calls
    files = run.console.files if run.console else ()
    if is_text:
        return Input(text=json.loads(first.args)[0], files=files)
    if first.function == WHOLE_PROGRAM and run.console:
        return Input(text=run.console.text or None, files=files)
    calls = tuple((call.function, call.args) for call in methods)
    return Input(first.args, first.keywords, calls=calls, files=files)


def _call(call: Call) -> Data:
    return {
        "function": call.function,
        "args": json.loads(call.args),
        "kwargs": json.loads(call.keywords),
        "in_order": call.in_order and json.loads(call.in_order),
        "aliases": call.aliases,
        "role": call.role,
    }


def _read_call(data: Data) -> Call:
    return Call(
        data["function"],
        json.dumps(data["args"]),
        aliases=tuple(data["aliases"]),
        keywords=json.dumps(data["kwargs"]),
        in_order=None if data["in_order"] is None else json.dumps(data["in_order"]),
        role=Role(data["role"]),
    )


def _text(text: str) -> object:
    return text.texts if isinstance(text, Translated) else text


def _read_text(data: Any) -> Any:
    return Translated(data) if type(data) is dict else data


def _files(files: dict[str, bytes]) -> dict[str, str]:
    return {name: b64encode(data).decode() for name, data in files.items()}


def _read_files(data: dict[str, str]) -> dict[str, bytes]:
    return {name: b64decode(text) for name, text in data.items()}
