"""Repeats on the student's side what a test does to its surroundings: patches, seeds and files."""

import builtins
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

import pytest

from grader.languages.python.bridge.peer import Peer
from grader.languages.python.bridge.teacher import Teacher

_ABSENT = object()
_ASSIGNED = (
    (builtins, "print"),
    (builtins, "open"),
    (time, "sleep"),
    (time, "time"),
    *((random, name) for name in ("random", "randint", "choice")),
)
"""What tests also replace by a plain assignment."""
_PASSED_ON = (("sys", "stdin"), ("sys", "stdout"), ("sys", "stderr"), ("builtins", "input"))
_SETTINGS = ("os.putenv", "os.unsetenv", "os.chdir")


class Mirror:
    def __init__(self, teacher: Teacher) -> None:
        self._teacher = teacher
        self._watched: dict[tuple[str, str, str], list[Any]] = {}
        """The target, its original, and what the student's side has."""
        self._calls: list[tuple[Any, ...]] = []
        self._argv = list(sys.argv)

    def install(self) -> None:
        self._teacher.before_request = self._catch_up
        for target, name in _ASSIGNED:
            self._watch(target, name, vars(target)[name])
        _after(pytest.MonkeyPatch, "setattr", lambda own, *_: self._watch(*own._setattr[-1]))
        if mock := sys.modules.get("unittest.mock"):
            _after(mock._patch, "__enter__", self._watch_mock)
        for name in filter(sys.modules.__contains__, ("random", "numpy.random")):
            self._repeat(name, "seed")
        self._repeat("sys", "setrecursionlimit")
        subprocess.run = self._run  # type: ignore[assignment]
        sys.addaudithook(self._note_setting)

    def _watch_mock(self, patch: Any) -> None:
        self._watch(patch.target, patch.attribute, patch.temp_original)

    def _watch(self, target: Any, name: str, original: Any) -> None:
        is_named = issubclass(type(target), type | ModuleType)
        if is_named and not self._teacher.is_stand_in(target):
            names = self._teacher.by_name(target)
            if names and (names[0], name) not in _PASSED_ON and name != "argv":
                self._watched.setdefault((*names, name), [target, original, original])

    def _repeat(self, module: str, function: str) -> None:
        def note(*given: Any) -> None:
            if given and given[0] is not None:
                self._calls.append(("library", module, function, (), given[0]))

        _after(sys.modules[module], function, note)

    def _note_setting(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _SETTINGS and not isinstance(arguments[0], int):
            texts = list(map(os.fsdecode, arguments))
            if texts[0] != "PYTEST_CURRENT_TEST":  # It would tell a hidden test's parameters.
                self._calls.append(("setting", event, *texts))

    def _catch_up(self) -> None:
        if sys.argv != self._argv:
            self._argv = list(sys.argv)
            self._calls.append(("patch", "sys", "", "argv", list(sys.argv)))
        for names, state in self._watched.items():
            target, original, sent = state
            if (now := vars(target).get(names[2], _ABSENT)) is not sent:
                state[2] = now
                is_undone = now is original or now is _ABSENT
                self._calls.append(("patch", *names, *[now] * (not is_undone)))
        while self._calls:
            self._teacher.record.gave_data = True
            Peer.request(self._teacher, *self._calls.pop(0))

    def _run(self, command: Any = None, *, check: bool = False, **options: Any) -> Any:
        """Stands in for `subprocess.run`: a command may well run the student's file."""
        command = options.pop("args", command)
        status, output, errors = self._teacher.request("run", command, tuple(options.items()))
        done = subprocess.CompletedProcess(command, status, output, errors)
        if check:
            done.check_returncode()
        return done


def _after(owner: Any, name: str, note: Callable[..., object]) -> None:
    real = getattr(owner, name)

    @wraps(real)
    def noting(*arguments: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        result = real(*arguments, **options)
        note(*arguments)
        return result

    setattr(owner, name, noting)
