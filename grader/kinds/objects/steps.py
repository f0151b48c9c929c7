"""Reads the calls of a class's case: `push`, `b.push`, `+`, `b = Stack` and `c = obj + $b`."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from grader.course.steps import FIRST_OBJECT, read_step
from grader.errors import Fault
from grader.execution.model import OPERATORS, Call, Role
from grader.wording import told


def calls_of(steps: Sequence[tuple[str, str]]) -> Iterator[Call]:
    """Yields the call for each step. Raises Fault for one that uses an object before it is made."""
    known = {FIRST_OBJECT}
    made = {step.kept_as for text, _ in steps if (step := read_step(text))}
    for text, args in steps:
        step = read_step(text)
        assert step
        is_operator = step.member in OPERATORS
        if is_operator and len(json.loads(args)) != 1:
            raise Fault(told("given_operator", operator=step.member))
        passed = (name for name in _named(json.loads(args)) if is_operator or name in made)
        if unknown := sorted({step.on or FIRST_OBJECT, *passed} - known):
            raise Fault(told("given_object", name=unknown[0]))
        known.add(step.kept_as)
        role, on = Role.NEW if step.is_new else Role.METHOD, step.on
        yield Call(step.member, args, role=role, on=on * (on != FIRST_OBJECT), kept_as=step.kept_as)


def _named(data: Any) -> Iterator[str]:
    if type(data) is list:
        yield from (name for item in data for name in _named(item))
    elif type(data) is str and re.fullmatch(r"\$[^\W\d]\w*", data):
        yield data[1:]
