"""The tests' side of the conversation, and its record of what one test did with the solution."""

import builtins
import inspect
import sys
import types
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from grader.languages.python.bridge.codec import look_up
from grader.languages.python.bridge.containers import BASES
from grader.languages.python.bridge.copies import TYPES
from grader.languages.python.bridge.peer import Peer
from grader.languages.python.bridge.reach import FRAMEWORKS, Reach, Sealed
from grader.languages.python.bridge.standins import OPERATORS, StandInType, vars_of
from grader.languages.python.bridge.wire import TooLarge, Wire

_UNNAMED = {e.__name__: e for e in vars(types).values() if isinstance(e, type)}
_ENDS_A_RUN = (KeyboardInterrupt, GeneratorExit)
_DECOYS_A_TEST = 5
_KEPT_OUTPUT = 16 << 10
_LARGEST_KEPT = 1000
_LAST_LINE = 1 << 30
_OF_PLAIN_DATA = {name for cls in (*TYPES, *BASES.values()) for name in dir(cls)} | {"equals"}


@dataclass
class Record:
    room: int = 64 << 20
    """How much may still be printed."""
    printed: str = ""
    last_call: tuple[Any, Sequence[Any], dict[str, Any]] | None = None
    returned: tuple[Any, ...] = ()
    failures: dict[int, tuple[BaseException, Any]] = field(default_factory=dict)
    """Each exception of the student's with its description, by its id."""
    notes: dict[str, Any] = field(default_factory=dict)
    lacked: set[str] = field(default_factory=set)
    operators: set[str] = field(default_factory=set)
    decoys: int = 0
    gullible: bool = False
    missing: str = ""
    uncrossed: str = ""
    was_refused: bool = False
    """Whether the student's code was kept from something of the tests, which may be honest."""
    gave_data: bool = False


class Uncrossed(Exception):
    """A test needs something that cannot pass between the processes."""


class Teacher(Peer):
    def __init__(
        self, wire: Wire, packages: frozenset[str], end: Callable[[str, str], NoReturn]
    ) -> None:
        """`end` reports how the current test stopped, and why, and ends the process."""
        super().__init__(wire, 1, packages)
        self.record = Record()
        self.before_request: Callable[[], None] = lambda: None
        self.handed_over: Callable[[Any], Any] = lambda argument: argument
        self.serving = 0
        """How many of the student's requests are being served."""
        self.names: dict[int, str] = {}
        """How a test got hold of a function, by its stand-in's id."""
        self._end, self._is_muted = end, False
        self._reach = Reach(self.is_lent, self._note_refusal)
        offered = ("get", "set", "delete", "dir", "call", "method", "copy", "members", "extend")
        self.actions = {name: getattr(self._reach, name) for name in offered}
        self.actions |= {"input": lambda *prompt: builtins.input(*prompt), "stdin": _read}
        self.actions |= {"warn": _warn, "flush": lambda: None}

    def refuse(self, cause: str) -> NoReturn:
        self.record.uncrossed = self.record.uncrossed or cause
        raise Uncrossed(cause)

    def resolve(self, module: str, name: str) -> Any:
        """Only classes: a function of ours that the student names must never be called for them."""
        top = module.partition(".")[0]
        if top not in self.libraries or top in (*FRAMEWORKS, "unittest"):
            return None
        found: Any = look_up(module, name) or (_UNNAMED.get(name) if module == "builtins" else None)
        is_class = issubclass(type(found), type) and found.__module__ == module
        return found if is_class and not issubclass(found, _ENDS_A_RUN) else None

    def can_be_used(self, real: type) -> bool:
        return issubclass(real, BaseException) or real in (object, *TYPES, *BASES.values())

    def decode(self, data: Any) -> Any:
        if type(data) is list and data[:1] == ["named"]:
            raise ValueError("only the tests may name a thing")
        value = super().decode(data)
        is_ours = issubclass(type(value), type) and data[0] == "yours"
        return Sealed(value) if is_ours and id(value) not in self._reach.granted else value

    def lends(self, value: Any) -> Any:
        """A library's own things cross by name, so that they run on the student's side."""
        if (names := self.by_name(value)) and names[0].partition(".")[0] != "unittest":
            return ["named", *names]
        if isinstance(value, type):
            self._reach.granted.add(id(value))
        return None

    def give_up(self, error: Exception) -> NoReturn:
        if isinstance(error, EOFError | OSError | MemoryError):
            self._end("memory" if isinstance(error, MemoryError) else "ended", "")
        is_large = isinstance(error, TooLarge | RecursionError)
        self._end("uncrossed", f"a value is {'too large or too deep' if is_large else 'unusual'}")

    def request(self, action: str, *arguments: Any) -> Any:
        __tracebackhide__ = True
        with self.lock:
            if not self.is_busy:
                self.before_request()
            is_news = action not in ("get", "load", "import", "dir") and not self._are_theirs(
                arguments
            )
            self.record.gave_data |= is_news
            return super().request(action, *arguments)

    def serve(self, action: str, values: list[Any]) -> tuple[str, Sequence[Any]]:
        self.serving += 1
        try:
            return super().serve(action, values)
        finally:
            self.serving -= 1

    def attribute(self, stand_in: Any, name: str) -> Any:
        __tracebackhide__ = True
        if name == "__signature__":
            return _signature(*super().attribute(stand_in, name))
        value = super().attribute(stand_in, name)
        if callable(value):
            cls = stand_in if isinstance(stand_in, StandInType) else type(stand_in)
            is_module = vars_of(cls).get("__real__") is types.ModuleType
            if self.is_stand_in(value):
                self.names[id(value)] = name if is_module else f"{_noun(cls, stand_in)}.{name}"
            # Libraries look through all that a class or module has, but either can pose as a value.
            may_pose = name in _OF_PLAIN_DATA or name.startswith("assert_")
            if (may_pose or not (cls is stand_in or is_module)) and not name.startswith("__"):
                self.record.operators.add(f".{name}")
        return value

    def call(self, stand_in: Any, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
        __tracebackhide__ = True
        record = self.record
        record.last_call, record.returned = (stand_in, list(map(_as_now, arguments)), keywords), ()
        arguments = list(map(self.handed_over, arguments))
        keywords = {name: self.handed_over(each) for name, each in keywords.items()}
        record.returned = (super().call(stand_in, arguments, keywords),)
        return record.returned[0]

    def method(self, owner: type, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        __tracebackhide__ = True
        is_equality = name in ("__eq__", "__ne__")
        is_shown = name in OPERATORS and not all(map(self.is_stand_in, arguments))
        operator = "__eq__" if is_equality else name
        # Whatever it answers, it has seen what the test expects, and may have changed that.
        if is_shown and arguments[-1] is not None:
            self.record.operators.add(operator)
        answer = super().method(owner, name, *arguments, **keywords)
        if answer is NotImplemented or (is_equality and answer is (name == "__ne__")):
            return answer  # To differ is what any object does.
        if is_shown:
            self.record.operators.add(operator)
        if is_equality and len(arguments) == 2 and self.record.decoys < _DECOYS_A_TEST:
            self.record.decoys += 1
            self.record.gullible |= self._accepts_a_decoy(owner, name, *arguments)
        return answer

    def take_extras(self, extras: dict[str, Any], error: BaseException | None) -> None:
        record = self.record
        try:
            if error is not None:
                record.failures.setdefault(id(error), (error, _bounded(extras["failure"])))
            record.notes |= {k: _bounded(extras[k]) for k in ("skipped", "needed") if k in extras}
            if "cells" in extras:
                record.notes["cells"] = list(map(_bounded, extras["cells"][:20]))
            record.lacked.update(map(str, extras.get("lacked", ())[:40]))
            events = [
                (str(kind), *rest, str(text)) for kind, *rest, text in extras.get("events", ())
            ]
        except Exception as fault:
            self.give_up(fault)
        for kind, *details, text in () if self._is_muted else events:
            record.room -= len(text)
            if record.room < 0:
                self._end("output", "")
            self._replay(kind, details, text)

    def _note_refusal(self) -> None:
        self.record.was_refused = True

    def _replay(self, kind: str, details: list[Any], text: str) -> None:
        if kind in ("stdout", "stderr"):
            self.record.printed += text[: max(_KEPT_OUTPUT - len(self.record.printed), 0)]
            getattr(sys, kind).write(text)
        elif logging := sys.modules.get("logging"):
            match details:
                case [str(name), int(level)]:
                    logging.getLogger(None if name == "root" else name).log(level, text)

    def _are_theirs(self, values: Sequence[Any]) -> bool:
        return all(self.is_stand_in(each) or (type(each) is tuple and not each) for each in values)

    def _accepts_a_decoy(self, owner: type, name: str, own: Any, other: Any) -> bool:
        def agrees(left: Any, right: Any) -> bool:
            answer = Peer.method(self, owner, name, left, right)
            return answer is not NotImplemented and bool(answer) is (name == "__eq__")

        self._is_muted = True
        try:
            if not self.is_stand_in(other):
                return agrees(own, _unlike(other))
            first, second = (Peer.request(self, "twin", other, number) for number in (1, 2))
            # One that is merely too lax, as for an empty collection, still tells two twins apart.
            return agrees(own, first) and (type(first) is not type(own) or agrees(first, second))
        except Exception:
            return False  # An honest comparison may fail on what it never expected.
        finally:
            self._is_muted = False


def line_number(told: Any) -> int:
    """Returns a line that the student's side names, as a number that the grader can read."""
    return min(abs(int(told)), _LAST_LINE)


def _bounded(failure: Any) -> dict[str, Any]:
    """Returns the description of an exception in a shape and size that the grader can read."""

    def text(told: Any) -> str:
        return str(told)[:_LARGEST_KEPT]

    return {
        "kinds": list(map(text, failure["kinds"][:100])),
        "text": str(failure["text"])[:_KEPT_OUTPUT],
        "frames": [[text(f), line_number(n)] for f, n in failure["frames"][-_LARGEST_KEPT:]],
        **{key: text(failure.get(key, "")) for key in ("blocked", "module")},
    }


def _noun(cls: type, subject: Any) -> str:
    return cls.__name__ if cls is subject else cls.__name__.lower()


def _as_now(value: Any) -> Any:
    """Returns an argument as it was passed, as far as that is cheap."""
    is_small = type(value) in (list, dict, set) and len(value) <= _LARGEST_KEPT
    return value.copy() if is_small else value


def _unlike(value: Any) -> Any:
    """Returns a value of the same type that no honest comparison takes for it."""
    if type(value) in (int, float, complex):
        return value * 3 + 7919
    if type(value) in (list, tuple, set, frozenset):
        return type(value)([*value, 7919])
    return value | {"7919": 1} if type(value) is dict else f"{value}x7919"


def _signature(fields: Any, returned: Any, empty: Any) -> inspect.Signature:
    def own(value: Any) -> Any:
        return inspect.Parameter.empty if value is empty else value

    parameters = [
        inspect.Parameter(name, kind, default=own(default), annotation=own(annotation))
        for name, kind, default, annotation in fields
    ]
    return inspect.Signature(parameters, return_annotation=own(returned))


def _read(method: str, size: int) -> Any:
    return (sys.stdin.readline if method == "readline" else sys.stdin.read)(size)


def _warn(warning: Any) -> None:
    warnings.warn(warning, stacklevel=1)
