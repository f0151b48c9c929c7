"""Writes calls as code that a student can paste."""

import json
import re
from collections.abc import Sequence
from typing import Any

from grader import values
from grader.execution.model import Call, Language, Role
from grader.judging.show import show
from grader.text import shorten

JAVA_NAMES = {"__str__": "toString", "__repr__": "toString", "__len__": "size"}


def snippet(calls: Sequence[Call], language: Language) -> str:

    java = language is Language.JAVA
    if calls[0].role is not Role.NEW:
        return _call(calls[0], java)
    made = f"obj = {'new ' * java}{_call(calls[0], java)}"
    lines = ["var " * java + made, *(f"obj.{_call(call, java)}" for call in calls[1:])]
    return "\n".join(line + ";" * java for line in lines)


def _call(call: Call, java: bool) -> str:
    if java:
        arguments = [_java(each) for each in values.loads(call.in_order or call.args)]
    else:
        arguments = [show(each) for each in values.loads(call.args)]
        arguments += [f"{key}={show(each)}" for key, each in values.loads(call.keywords).items()]
    name = call.function
    if java:
        name = JAVA_NAMES.get(name) or re.sub(r"(?<=\w)_(\w)", lambda found: found[1].upper(), name)
    return f"{name}({', '.join(arguments)})"


def _java(value: Any) -> str:
    kind = type(value)
    if kind in (list, tuple, set, frozenset, dict):
        items = [each for pair in value.items() for each in pair] if kind is dict else list(value)
        maker = "Map" if kind is dict else "List" if kind in (list, tuple) else "Set"
        return shorten(f"{maker}.of({', '.join(map(_java, items[:500]))})", 1500)
    if kind is int:
        return show(value) + ("L" if value.bit_length() > 31 else "")
    return show(value) if kind is bytes else shorten(json.dumps(value, ensure_ascii=False), 1500)
