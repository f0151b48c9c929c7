"""Saves a run, and loads it as it was saved.

A value is written under the names of its class and its fields, so those names are the format. A
new field needs a default; any other change to them needs a new FORMAT, and a migration.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from datetime import datetime
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from grader.reasons import Cause
from grader.results import gradebook, model, release_1, run
from grader.results.model import Verdict
from grader.results.release_1 import MALFORMED
from grader.results.run import Results
from grader.stamps import digest
from grader.wording import LANGS, Message, Translated, as_said, catalogue, outdated_sentences

RESULTS_FILE = "results.json"
RUN_FILE = "results.run.json"
FORMAT = 1
_PLAIN = (str, int, float, bool, type(None))
_CLASSES = {
    each.__name__: each
    for module in (gradebook, model, release_1, run)
    for each in vars(module).values()
    if isinstance(each, type) and (is_dataclass(each) or hasattr(each, "_fields"))
}
_WRAPPED: dict[type, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    Fraction: (str, Fraction),
    Verdict: (str, Verdict),
    Cause: (str, Cause),
    datetime: (datetime.isoformat, datetime.fromisoformat),
    Translated: (lambda text: tuple(text.texts.items()), lambda pairs: Translated(dict(pairs))),
    dict: (lambda mapping: tuple(mapping.items()), dict),
    list: (tuple, list),
}
"""How each other type is written as one value, and read again."""
_READERS = {each.__name__: read for each, (_, read) in _WRAPPED.items()}


def run_text(results: Results, results_json: bytes) -> bytes:
    """Returns the file of a run, which is tied to the `results.json` that is written with it."""
    keys: set[str] = set()
    body = json.dumps(_encoded(results, keys), separators=(",", ":")).encode()
    # A later version may no longer have a sentence, or give it other gaps.
    sentences = {key: {lang: catalogue(lang)[key] for lang in LANGS} for key in sorted(keys)}
    head = {"format": FORMAT, "seal": _seal(results_json, body), "sentences": sentences}
    return json.dumps(head).encode() + b"\n" + body


def load_run(folder: Path) -> Results | None:
    """Returns the run in a folder of reports. None if it is absent, damaged or too new."""
    with suppress(OSError, *MALFORMED):
        results_json = (folder / RESULTS_FILE).read_bytes()
        with suppress(OSError, *MALFORMED):
            first, _, body = (folder / RUN_FILE).read_bytes().partition(b"\n")
            head = json.loads(first)
            if head["format"] == FORMAT and head["seal"] == _seal(results_json, body):
                results: Results = _decoded(json.loads(body), outdated_sentences(head["sentences"]))
                return results
        return release_1.migrated(json.loads(results_json))
    return None


def _seal(*contents: bytes) -> str:
    return digest(contents).hex()


def _encoded(value: Any, keys: set[str]) -> Any:
    kind: Any = type(value)
    if kind in _PLAIN:
        return value
    if kind is tuple:
        return [_encoded(item, keys) for item in value]
    if kind in _WRAPPED:
        return {"is": kind.__name__, "of": _encoded(_WRAPPED[kind][0](value), keys)}
    if isinstance(value, Message):
        keys.add(value.key)
    data = {"is": kind.__name__}
    for name, default in _defaults(kind):
        if (item := getattr(value, name)) is not default:
            data[name] = item if type(item) in _PLAIN else _encoded(item, keys)
    return data


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    if is_dataclass(kind):
        return [(each.name, each.default) for each in fields(kind)]
    return [(name, kind._field_defaults.get(name, MISSING)) for name in kind._fields]


def _decoded(data: Any, outdated: dict[str, dict[str, str]]) -> Any:
    if type(data) is list:
        return tuple([_decoded(item, outdated) for item in data])
    if type(data) is not dict:
        return data
    name = data.pop("is")
    if name in _READERS:
        return _READERS[name](_decoded(data["of"], outdated))
    value = _CLASSES[name](**{key: _decoded(item, outdated) for key, item in data.items()})
    is_outdated = isinstance(value, Message) and value.key in outdated
    return as_said(value, outdated[value.key]) if is_outdated else value
