"""Validates the document, explains each fault, and keeps what is sound."""

import difflib
from functools import reduce
from operator import getitem
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from grader.course import model
from grader.errors import Problem
from grader.text import shorten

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
_RANGES = ("int", "float", "word", "words", "length")
_CAUSES = {
    "tuple_type": "must be a list",
    "model_type": "must be keys with values, such as `id: name`",
    "too_short": "must not be empty",
    "string_type": "must be text",
    "int_parsing": "must be a whole number",
    "float_parsing": "must be a number, such as 2 or 0.5",
    "bool_parsing": "must be `true` or `false`",
}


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
        if close := difflib.get_close_matches(keys[-1], known, 1):
            return f"unknown key `{keys[-1]}`; did you mean `{close[0]}`?"
        return f"unknown key `{keys[-1]}`; known here: {', '.join(known)}"
    if error["type"] in ("missing", "too_long") and keys[-1] in _RANGES:
        return f"`{keys[-1]}` must be [lowest, highest]"
    if error["type"] == "missing":
        return f"`{keys[-1]}` is missing"
    if keys == ["format"]:
        return f"format {error['input']} is unknown here; update course-grader"
    cause = _CAUSES.get(error["type"]) or error["msg"].removeprefix("Value error, ")
    cause = cause.replace("Input should", "must")
    if isinstance(error["input"], str):
        cause += f", not `{shorten(error['input'], 40)}`" if error["input"] else ", not empty"
    if not keys:
        return f"the file {cause}"
    if isinstance(error["loc"][-1], str):
        return f"`{keys[-1]}` {cause}"
    return f"an entry of `{keys[-1]}` {cause}" if cause.startswith("must") else cause


def _line(node: Any, path: tuple[int | str, ...]) -> int:
    line: int = getattr(node, "line", 1)
    for step in path:
        if step not in getattr(node, "lines", ()):
            break
        line, node = node.lines[step], node[step]
    return line
