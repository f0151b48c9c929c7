"""Recognises a hidden case's input, also where it is written a little differently."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from grader.key.model import Input, Task
from grader.values.typed import plain


class HiddenInputs:
    """Those of all of a task's parts, except what a visible case shows anyway."""

    def __init__(self, task: Task) -> None:
        cases = [case for part in task.parts for case in part.cases]
        self._shown = {case.given for case in cases if case.run.shown}
        self._hidden = {_gist_of(case.given) for case in cases if case.given not in self._shown}

    def __contains__(self, given: Input) -> bool:
        return given not in self._shown and _gist_of(given) in self._hidden


@lru_cache(maxsize=1 << 14)
def _gist_of(given: Input) -> int:
    """Returns a hash that ignores spacing, a container's type, and how an argument is passed."""
    fields = plain(given.fields)
    named = sorted((*fields["kwargs"].items(), *fields["files"].items()), key=lambda each: each[0])
    passed = [*fields.get("args", [given.text]), *(value for _, value in named)]
    return hash(repr(_gist([passed, fields.get("calls", []), given.argv or ()])))


def _gist(value: Any) -> Hashable:
    kind = type(value)
    if kind is str:
        return " ".join(value.split())
    if kind in (list, tuple):
        return tuple(map(_gist, value))
    if kind in (set, frozenset, dict):
        return tuple(sorted(map(_gist, value.items() if kind is dict else value), key=repr))
    if kind is int or (kind is float and value.is_integer()):
        return hex(int(value)).encode()  # A decimal spelling has a limit on its length.
    return repr(value).encode()
