"""Keeps the student's code out of the test process, and the tests' files away from that code.

Both processes work in the student's folder. The kernel keeps the student's child from reading the
tests. These fences see to it that the test process does not do that for it.
"""

import builtins
import doctest
import io
import os
import re
import sys
from collections.abc import Sequence
from functools import cached_property
from types import CodeType, FrameType
from typing import Any

from grader.languages.python.bridge.copies import TYPES
from grader.languages.python.bridge.modules import is_solution
from grader.languages.python.bridge.standins import StandInType
from grader.languages.python.bridge.teacher import Teacher

_STARTS = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.fork")
_BUILT_IN = (*TYPES, list, dict, set)
_LOADERS = ("<frozen importlib", "<frozen zipimport")
_RUN_TEXT = ("runpy", "typing", "inspect", "annotationlib", "code")
"""The modules that run a text which a test hands them, such as a type hint."""
_open, _stat, _realpath = io.open, os.stat, os.path.realpath


class Fences:
    def __init__(self, teacher: Teacher, tests: str, scratch: str, unread: Sequence[str]) -> None:
        """`unread` may only be imported: a test shows what it reads, and a student may name it."""
        self._unread = {_realpath(os.path.join(tests, name)) for name in unread}
        self._teacher, self._tests, self._scratch = teacher, tests, scratch
        self._home = os.getcwd()
        self._checks: dict[str, Any] = dict.fromkeys(_STARTS, self._on_start)
        self._checks |= {"open": self._on_open, "exec": self._on_exec}
        self._checks |= {"pickle.find_class": self._on_pickle, "marshal.loads": self._on_marshal}
        self._is_checking = False

    def install(self) -> None:
        sys.path_hooks.insert(0, self._finder)
        sys.path_importer_cache.pop(self._home, None)
        builtins.open = io.open = self._open
        os.stat = lambda path, **options: _stat(self._ours_first(path), **options)
        find = doctest.DocTestFinder.find

        def find_examples(own: Any, subject: Any, *more: Any, **options: Any) -> Any:
            if is_solution(subject) or self._teacher.is_stand_in(subject):
                self._teacher.refuse("the solution's own docstrings are the student's to write")
            return find(own, subject, *more, **options)

        doctest.DocTestFinder.find = find_examples  # type: ignore[method-assign,assignment]
        sys.addaudithook(self._audit)

    def handed_over(self, value: Any) -> Any:
        """Returns an argument. If it names a data file of the tests, the student gets a copy."""
        is_path = isinstance(value, os.PathLike) or (type(value) is str and "." in value[-9:])
        if not is_path or len(name := os.fspath(value)) > 1000 or name.endswith(".py"):
            return value
        path = os.path.normpath(os.path.join(self._tests, name))
        if "\0" in path or not (_is_in(path, self._tests) and os.path.isfile(path)):
            return value
        copy = os.path.join(self._home, os.path.relpath(path, self._tests))
        if not os.path.lexists(copy):
            os.makedirs(os.path.dirname(copy), exist_ok=True)
            content = _content(path)
            with _open(copy, "xb") as target:
                target.write(content)
        return type(value)(copy) if os.path.isabs(name) else value

    def _open(self, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        ours = self._ours_first(file, mode)
        if ours is not file and os.path.isfile(theirs := os.path.abspath(file)):
            self._require_alike(ours, theirs)
        return _open(ours, mode, *more, **options)

    def _require_alike(self, ours: str, theirs: str) -> None:
        """Ours may be what is expected, or left over from a run. Theirs may be what is checked."""
        if _stat(ours).st_size != _stat(theirs).st_size or _content(ours) != _content(theirs):
            self._teacher.refuse("the tests and the solution each have a file of this name")

    def _ours_first(self, file: Any, mode: str = "r") -> Any:
        """Returns the tests' own file for a relative path, as that is where they would run."""
        if isinstance(file, str | os.PathLike) and mode in ("r", "rb", "rt"):
            name = os.fspath(file)
            if type(name) is str and not os.path.isabs(name) and os.getcwd() == self._home:
                path = os.path.join(self._tests, name)
                return path if os.path.isfile(path) else file
        return file

    def _finder(self, folder: str) -> Any:
        if _is_in(_realpath(folder), self._scratch):
            return _NoModules()
        raise ImportError

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in self._checks and not self._is_checking:
            self._is_checking = True
            try:
                self._checks[event](sys._getframe(1), *arguments)
            finally:
                self._is_checking = False

    def _on_start(self, *_: object) -> None:
        self._teacher.refuse("of the ways to start a program, only subprocess.run is passed on")

    def _on_pickle(self, frame: FrameType, *_: object) -> None:
        self._teacher.refuse("a pickle may hold the student's code")

    def _on_marshal(self, frame: FrameType, *_: object) -> None:
        if self._is_of_tests(frame):
            self._teacher.refuse("marshalled data may hold the student's code")

    def _on_open(self, frame: FrameType, file: Any, *_: object) -> None:
        if isinstance(file, int):
            return
        named, real = os.path.abspath(os.fsdecode(file)), _realpath(os.fsdecode(file))
        is_import = frame.f_code.co_filename.startswith(_LOADERS)
        if _is_in(named, self._scratch) and is_import:
            self._teacher.refuse("the student's files cannot be loaded into the tests' process")
        is_link = _is_in(named, self._scratch) and not _is_in(real, self._scratch)
        is_source = _is_in(real, self._tests) and real.endswith(".py")
        is_secret = real in self._unread or (is_source and self._teacher.serving)
        if is_link or (is_secret and not is_import):
            raise PermissionError(13, "Permission denied", file)

    def _on_exec(self, frame: FrameType, code: Any) -> None:
        """Lets a test run text only if that merely makes values, as `eval(repr(x))` does."""
        runner = frame.f_globals.get("__name__")
        example = frame.f_locals.get("example") if runner == "doctest" else None
        if example and _squeezed(">>>" + "...".join(example.source.splitlines())) not in self._text:
            self._teacher.refuse("an example that is not in the tests may be a student's")
        is_run = self._is_of_tests(frame) or runner in _RUN_TEXT
        if not is_run or not isinstance(code, CodeType) or _is_in(code.co_filename, self._tests):
            return
        names = frame.f_builtins | frame.f_globals | dict(frame.f_locals)
        makers = (names.get(name) for name in code.co_names)
        is_harmless = all(
            isinstance(e, StandInType) or any(e is t for t in _BUILT_IN) for e in makers
        )
        if not is_harmless or any(isinstance(each, CodeType) for each in code.co_consts):
            self._teacher.refuse(
                "exec and eval may only make values, as the text may be a student's"
            )

    @cached_property
    def _text(self) -> str:
        """All that the tests' files say."""
        paths = (os.path.join(top, n) for top, _, names in os.walk(self._tests) for n in names)
        return "\0".join(_squeezed(_content(each).decode(errors="replace")) for each in paths)

    def _is_of_tests(self, frame: FrameType) -> bool:
        return _is_in(frame.f_code.co_filename, self._tests) or frame.f_code.co_filename.startswith(
            "<doctest"
        )


class _NoModules:
    def find_spec(self, *_: object) -> None:
        return None


def _content(path: str) -> bytes:
    with _open(path, "rb") as file:
        return file.read()


def _squeezed(text: str) -> str:
    """Returns what an example and its source have in common, whatever its indent and encoding."""
    return re.sub(r"[^!-~]|\\", "", text)


def _is_in(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder + os.sep)
