"""Writes calls as code that a student can paste."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import Any

from grader import values
from grader.execution.model import Call, Language, Role
from grader.judging.show import show
from grader.text import shorten

JAVA_NAMES = {"__str__": "toString", "__repr__": "toString", "__len__": "size"}


def snippet(calls: Sequence[Call], language: Language, source: str = "") -> str:
    """Java's `source` tells whether a method takes an array or a list."""
    if language is not Language.JAVA:
        first, *methods = map(_python_call, calls)
    else:
        first, *methods = (_java_call(call, source) for call in calls)
    if calls[0].role is not Role.NEW:
        return first
    if language is not Language.JAVA:
        return "\n".join((f"obj = {first}", *(f"obj.{each}" for each in methods)))
    return "\n".join((f"var obj = new {first};", *(f"obj.{each};" for each in methods)))


@lru_cache(maxsize=256)
def _python_call(call: Call) -> str:
    arguments = [show(each) for each in values.loads(call.args)]
    arguments += [f"{key}={show(each)}" for key, each in values.loads(call.keywords).items()]
    return f"{call.function}({', '.join(arguments)})"


def _java_call(call: Call, source: str) -> str:
    name, arguments = java_name(call.function), values.loads(call.in_order or call.args)
    declared = re.search(rf"[\w\]>]\s+{re.escape(name)}\s*\(([^()]{{0,300}})\)[\w\s,]*\{{", source)
    parameters = re.sub(r"<[^()]*?>+", "", declared[1]).split(",") if declared else []
    written = (
        _java_argument(*pair)
        for pair in zip(arguments, chain(parameters, repeat("")), strict=False)
    )
    return f"{name}({', '.join(written)})"


def _java_argument(value: Any, parameter: str) -> str:
    kind = re.match(r"\s*(?:final\s+)?(\w*)", parameter)
    if type(value) in (list, tuple) and kind and (depth := parameter.count("[")):
        return shorten(f"new {kind[1]}{'[]' * depth} {_braced(value, depth)}", 1500)
    if type(value) in (list, tuple) and kind and kind[1] in ("List", "ArrayList"):
        return f"new ArrayList<>({_java(value)})"
    return _java(value)


def _braced(value: Any, depth: int) -> str:
    if not depth or type(value) not in (list, tuple, str):
        return _java(value)
    return "{" + ", ".join(_braced(item, depth - 1) for item in value[:500]) + "}"


def java_name(name: str) -> str:
    return JAVA_NAMES.get(name) or re.sub(r"(?<=\w)_(\w)", lambda found: found[1].upper(), name)


def _java(value: Any) -> str:
    kind = type(value)
    if kind in (list, tuple, set, frozenset, dict):
        items = [each for pair in value.items() for each in pair] if kind is dict else list(value)
        maker = "Map" if kind is dict else "List" if kind in (list, tuple) else "Set"
        return shorten(f"{maker}.of({', '.join(map(_java, items[:500]))})", 1500)
    if kind is int:
        return show(value) + ("L" if value.bit_length() > 31 else "")
    return show(value) if kind is bytes else shorten(json.dumps(value, ensure_ascii=False), 1500)
