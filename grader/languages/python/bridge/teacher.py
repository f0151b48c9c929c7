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
        self._end, self._reach, self._is_muted = end, Reach(), False
        reach = self._reach
        self.actions = {each.__name__: each for each in (reach.get, reach.set, reach.delete)}
        self.actions |= {"dir": reach.dir, "call": reach.call, "method": reach.method}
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
        if self.is_stand_in(value) and callable(value):
            cls = stand_in if isinstance(stand_in, StandInType) else type(stand_in)
            is_module = vars_of(cls).get("__real__") is types.ModuleType
            self.names[id(value)] = name if is_module else f"{_noun(cls, stand_in)}.{name}"
            if cls is not stand_in and not is_module and not name.startswith("__"):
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
        answer = super().method(owner, name, *arguments, **keywords)
        if name not in OPERATORS or answer is NotImplemented or self.is_busy:
            return answer
        is_equality = name in ("__eq__", "__ne__")
        if is_equality and answer is (name == "__ne__"):
            return answer  # To differ is what any object does.
        if not self._are_theirs(arguments):
            self.record.operators.add("__eq__" if is_equality else name)
        if is_equality and len(arguments) == 2 and self.record.decoys < _DECOYS_A_TEST:
            self.record.decoys += 1
            self.record.gullible |= self._accepts_a_decoy(owner, name, *arguments)
        return answer

    def take_extras(self, extras: dict[str, Any], error: BaseException | None) -> None:
        record = self.record
        try:
            if error is not None:
                record.failures.setdefault(id(error), (error, extras["failure"]))
            record.notes |= {key: extras[key] for key in ("skipped", "needed") if key in extras}
            record.lacked.update(map(str, extras.get("lacked", ())[:40]))
            events = [
                (str(kind), *rest, str(text)) for kind, *rest, text in extras.get("events", ())
            ]
        except (LookupError, TypeError, ValueError, AttributeError) as fault:
            self.give_up(fault)
        for kind, *details, text in () if self._is_muted else events:
            record.room -= len(text)
            if record.room < 0:
                self._end("output", "")
            self._replay(kind, details, text)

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
        self._is_muted = True
        try:
            decoy = Peer.request(self, "twin", other) if self.is_stand_in(other) else _unlike(other)
            answer = Peer.method(self, owner, name, own, decoy)
            return answer is not NotImplemented and bool(answer) is (name == "__eq__")
        except Exception:
            return False  # An honest comparison may fail on what it never expected.
        finally:
            self._is_muted = False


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
