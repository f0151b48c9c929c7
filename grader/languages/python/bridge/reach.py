"""What the student's code may do with an object that a test has passed to it."""

import copy
import sys
from collections import UserString
from collections.abc import Callable
from functools import WRAPPER_ASSIGNMENTS, partial
from inspect import getattr_static
from types import CodeType, FrameType, FunctionType, ModuleType, TracebackType
from typing import Any, NoReturn

from grader.languages.python.bridge.peer import bound
from grader.languages.python.bridge.standins import SPECIAL

_SEALED = (FrameType, CodeType, TracebackType, ModuleType)
FRAMEWORKS = ("pytest", "_pytest", "pluggy", "doctest", "bdb", "grader")
_NAMES = ("__name__", "__qualname__", "__doc__")
_OF_MOCKS = ("mock", "method_calls")
_WRAPPED = (*WRAPPER_ASSIGNMENTS, "__dict__")
"""What a decorator asks a function for, and can do without."""
_OF_NAMED_TUPLES = ("_fields", "_asdict", "_replace")
_ABSENT = object()


class Sealed:
    """What the student's side gets to name of a class that no test has passed to it."""

    def __init__(self, cls: type) -> None:
        self._cls = cls


class Reach:
    """It may call the object, and use its public attributes. It reaches nothing further."""

    def __init__(self, is_lent: Callable[[Any], bool], note_refusal: Callable[[], None]) -> None:
        """`note_refusal` is called when something is refused that plain pytest would allow."""
        self._is_lent, self._note_refusal = is_lent, note_refusal
        self.granted: set[int] = set()
        """The ids of the classes that were passed. Others are lent only as some object's type."""

    def get(self, subject: Any, name: str) -> Any:
        if not (
            issubclass(type(subject), FunctionType | type) and type(name) is str and name in _NAMES
        ):
            self._require_public(subject, name)
        return getattr(subject, name)

    def set(self, subject: Any, name: str, value: Any) -> None:
        self._require_changeable(subject, name)
        setattr(subject, name, value)

    def delete(self, subject: Any, name: str) -> None:
        self._require_changeable(subject, name)
        delattr(subject, name)

    def dir(self, subject: Any) -> list[str]:
        self._require_open(subject)
        return [name for name in dir(subject) if not name.startswith("_")]

    def call(self, function: Any, keywords: Any, *arguments: Any) -> Any:
        self._require_open(function)
        return function(*arguments, **dict(keywords))

    def method(self, owner: Any, name: str, keywords: Any, subject: Any, *arguments: Any) -> Any:
        self._require_open(subject)
        owner = owner._cls if type(owner) is Sealed else owner
        if type(name) is not str or name not in SPECIAL or owner not in type(subject).__mro__:
            raise AttributeError(name)
        return bound(owner, name, subject)(*arguments, **dict(keywords))

    def copy(self, subject: Any, is_deep: Any) -> Any:
        self._require_open(subject)
        return copy.deepcopy(subject) if is_deep else copy.copy(subject)

    def members(self, subject: Any) -> tuple[Any, ...]:
        self._require_open(subject)
        return tuple(subject)

    def extend(self, *_: object) -> NoReturn:
        self._refuse("a class of the tests cannot be extended")

    def _refuse(self, cause: str) -> NoReturn:
        self._note_refusal()
        raise AttributeError(cause)

    def _is_open(self, subject: Any) -> bool:
        """Never a value that the student sent: the methods of a text or a path would run here."""
        cls = type(subject)
        if issubclass(cls, type):
            return id(subject) in self.granted
        is_sealed = issubclass(cls, _SEALED) or any(map(_is_of_a_framework, cls.__mro__))
        return self._is_lent(subject) and not is_sealed

    def _require_open(self, subject: Any) -> None:
        if not self._is_open(subject):
            self._refuse("the tests' own objects are out of reach")

    def _require_public(self, subject: Any, name: Any) -> None:
        self._require_open(subject)
        if type(name) is not str:
            raise TypeError("an attribute's name is a text")
        # A partial's arguments are often what the test expects.
        is_private = name[:1] == "_" and not (
            name in _OF_NAMED_TUPLES and isinstance(subject, tuple)
        )
        is_hidden = is_private or isinstance(subject, partial)
        if is_hidden or _steers_a_mock(subject, name) or _formats(subject, name):
            is_there = getattr_static(subject, name, _ABSENT) is not _ABSENT
            if is_there and not (callable(subject) and name in _WRAPPED):
                self._note_refusal()
            raise AttributeError(f"{type(subject).__name__!r} object has no attribute {name!r}")

    def _require_changeable(self, subject: Any, name: Any) -> None:
        self._require_public(subject, name)
        if isinstance(subject, type):
            self._refuse("a class of the tests cannot be changed")


def _formats(subject: Any, name: str) -> bool:
    """A template such as `{0.__globals__}` reads any attribute."""
    cls = subject if isinstance(subject, type) else type(subject)
    return name in ("format", "format_map") and issubclass(cls, str | UserString)


def _is_of_a_framework(cls: type) -> bool:
    module = str(cls.__module__)
    is_unittest = module.startswith("unittest.") and module != "unittest.mock"
    return is_unittest or module.partition(".")[0] in FRAMEWORKS


def _steers_a_mock(subject: Any, name: str) -> bool:
    mock = sys.modules.get("unittest.mock")
    if mock is None or not isinstance(subject, mock.NonCallableMock | FunctionType):
        return False
    return name.startswith("assert_") or name in _OF_MOCKS or hasattr(mock.NonCallableMock, name)
