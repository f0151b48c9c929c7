"""Validates the document, explains each fault, and keeps what is sound."""

import difflib
from collections.abc import Sequence
from functools import reduce
from operator import getitem
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from grader.course import model
from grader.errors import Problem, text_of
from grader.text import shorten
from grader.wording import joined, told

_MODELS: dict[str | None, type[model.Entry]] = {
    None: model.Settings,
    "tasks": model.Task,
    "parts": model.Part,
    "groups": model.Group,
    "cases": model.Case,
    "limits": model.Limits,
    "rules": model.Rules,
    "late_penalty": model.LatePenalty,
}
_RANGES = ("int", "float", "word", "words", "length", "rows", "columns")
_DEMANDS = {
    "tuple_type": "value_list",
    "model_type": "value_entry",
    "dict_type": "value_mapping",
    "too_short": "value_filled",
    "string_too_short": "value_filled",
    "string_type": "value_text",
    "int_type": "value_whole",
    "int_parsing": "value_whole",
    "int_parsing_size": "value_whole",
    "float_type": "value_number",
    "float_parsing": "value_number",
    "finite_number": "value_finite",
    "bool_type": "value_truth",
    "bool_parsing": "value_truth",
    "greater_than": "value_above",
    "greater_than_equal": "value_least",
    "less_than_equal": "value_most",
}
"""The key of a sentence for each of pydantic's types of error."""


def validate(document: Any, file: str) -> tuple[model.Settings | None, list[Problem]]:
    """Returns the settings without their faulty entries, or None, and all faults."""
    problems: list[Problem] = []
    while True:
        try:
            return model.Settings.model_validate(document), problems
        except ValidationError as failure:
            errors = [error for error in failure.errors() if not _is_echo(error)]
        # Faults of later rounds are only the gaps that pruning left.
        problems = problems or [
            Problem(file, _line(document, error["loc"]), _cause(error)) for error in errors
        ]
        paths = {error["loc"][: -1 if error["type"] == "missing" else None] for error in errors}
        if () in paths:
            return None, problems
        for *steps, last in sorted(paths, key=_order, reverse=True):
            del reduce(getitem, steps, document)[last]


def _order(path: tuple[int | str, ...]) -> list[tuple[bool, int | str]]:
    return [(isinstance(step, int), step) for step in path]


def _is_echo(error: ErrorDetails) -> bool:
    """Returns whether a list is called too short only because all its entries are faulty."""
    return error["type"] == "too_short" and bool(error["input"])


def _cause(error: ErrorDetails) -> str:
    keys = [step for step in error["loc"] if isinstance(step, str)]
    if error["type"] == "extra_forbidden":
        known = _MODELS.get(keys[-2] if len(keys) > 1 else None, model.Domain).names()
        return told("key_unknown", name=keys[-1], advice=what_is_known(keys[-1], list(known)))
    if error["type"] in ("missing", "too_long") and keys[-1] in _RANGES:
        return f"`{keys[-1]}` " + told("value_range")
    if error["type"] in ("missing", "too_long", "tuple_type") and keys[-1] == "dict":
        return "`dict` " + told("value_pairs")
    if error["type"] == "missing":
        return told("key_missing", name=keys[-1])
    if keys == ["format"]:
        return told("key_format", format=error["input"])
    cause = _demand(error)
    if isinstance(error.get("ctx", {}).get("error"), model.Inconsistent):
        return cause
    if isinstance(typed := error["input"], str) and error["type"] != "string_too_short":
        cause = told("key_typed" if typed else "key_empty", cause=cause, typed=shorten(typed, 40))
    if not keys:
        return told("key_whole_file", cause=cause)
    if isinstance(error["loc"][-1], str):
        return f"`{keys[-1]}` " + cause
    return told("key_entry", name=keys[-1], cause=cause)


def _demand(error: ErrorDetails) -> str:
    """Returns what the value must be, in words that go after its key."""
    context = error.get("ctx", {})
    if error["type"] == "value_error":
        return text_of(context["error"])
    if error["type"] == "literal_error":
        choices = joined(told("word_or"), context["expected"].split(" or "))
        return told("value_choice", choices=choices)
    return told(_DEMANDS.get(error["type"], "value_other"), complaint=error["msg"], **context)


def what_is_known(typed: str, known: Sequence[str]) -> str:
    """Returns advice on an unknown name: the one that may be meant, or else those that exist."""
    if close := difflib.get_close_matches(typed, known, 1):
        return told("key_meant", name=close[0])
    return told("key_known", names=", ".join(known[:20]))


def _line(node: Any, path: tuple[int | str, ...]) -> int:
    line: int = getattr(node, "line", 1)
    for step in path:
        if step not in getattr(node, "lines", ()):
            break
        line, node = node.lines[step], node[step]
    return line
