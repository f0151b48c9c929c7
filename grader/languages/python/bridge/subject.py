"""A teacher's solution under a student's tests. They get what it does, and nothing of how."""

import builtins
import inspect
import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import FunctionType
from typing import Any, NoReturn

from grader.languages.python.bridge.codec import look_up
from grader.languages.python.bridge.containers import BASES
from grader.languages.python.bridge.copies import TYPES
from grader.languages.python.bridge.peer import Peer
from grader.languages.python.bridge.reach import Reach, Sealed
from grader.languages.python.bridge.standins import SPECIAL
from grader.languages.python.bridge.student import pass_on_console
from grader.languages.python.bridge.wire import Wire
from grader.languages.python.inside.child import load, set_up
from grader.languages.python.inside.surroundings import Surroundings, arrange

_PRINT = print
_OF_CODE = ("gi_", "cr_", "ag_")
"""Attributes by which a generator tells where it is."""
_OF_ENUMS = {"name", "value"}
_KEPT_OUTPUT = 64 << 10


def prepare(surroundings: Surroundings) -> None:
    usual, plain_import = sys.getrecursionlimit(), builtins.__import__
    arrange(*surroundings)
    sys.setrecursionlimit(usual)
    builtins.__import__ = plain_import  # Ours would look among the student's files.


def work(job: Any, descriptors: list[int]) -> NoReturn:
    home, setting, packages, *solutions = job
    os.chdir(home)
    set_up(home, *setting)
    _Subject(Wire(*descriptors), frozenset(packages), home, *solutions).serve_for_ever()


class _Subject(Peer):
    def __init__(
        self,
        wire: Wire,
        packages: frozenset[str],
        home: str,
        name: str,
        words: set[str],
        programs: list[tuple[str, bytes, dict[str, bytes]]],
    ) -> None:
        """Each program has its name, its compiled entry and its other modules. Later ones win."""
        super().__init__(wire, 0, packages)
        self._home, self._name, self._programs = home, name, programs
        self._words = words | _OF_ENUMS
        self._own = {each for own, _, modules in programs for each in (own, *modules)} | {name}
        self._reference: dict[str, Any] = {}
        self._offered: list[Any] = []
        self._events: list[Any] = []
        self._pending = 0
        self._reach = _Behaviour(self)
        offered = ("get", "set", "delete", "dir", "call", "method", "copy", "members")
        self.actions = {each: getattr(self._reach, each) for each in offered}
        self.actions |= {"offer": self._offer, "chdir": os.chdir, "print": self._pass_on_print}

    def serve_for_ever(self) -> NoReturn:
        pass_on_console(self)
        while True:
            self.send(*self.serve(*self.receive()))

    def is_own(self, cls: type) -> bool:
        return cls.__module__ in self._own and not self.is_stand_in(cls)

    def may_name(self, subject: object, name: str) -> bool:
        """Returns whether all solutions would answer alike to this name, as far as we can tell."""
        cls = subject if isinstance(subject, type) else type(subject)
        if not self.is_own(cls) or any(hasattr(e, name) for e in cls.__mro__ if not self.is_own(e)):
            return not name.startswith(_OF_CODE)
        return name in self._words

    def resolve(self, module: str, name: str) -> Any:
        """Only classes: a function that the tests name must never be called for them."""
        found: Any = look_up(module, name) if module.partition(".")[0] in self.libraries else None
        return found if issubclass(type(found), type) and found.__module__ == module else None

    def can_be_used(self, real: type) -> bool:
        return issubclass(real, BaseException) or real in (object, *TYPES, *BASES.values())

    def decode(self, data: Any) -> Any:
        if type(data) is list and data[:1] == ["named"]:
            raise ValueError("the tests may not name a thing")
        value = super().decode(data)
        is_ours = issubclass(type(value), type) and data[0] == "yours"
        return Sealed(value) if is_ours and not self.is_own(value) else value

    def give_up(self, error: Exception) -> NoReturn:
        if not isinstance(error, EOFError | OSError):
            self._wire.send(type(error).__name__)
        os._exit(0)

    def extras(self, error: BaseException | None) -> dict[str, Any]:
        events, self._events, self._pending = self._events, [], 0
        return {"events": events} if events else {}

    def tell(self, *event: Any) -> None:
        self._events.append(event)
        self._pending += len(event[-1]) + 8
        if self._pending > _KEPT_OUTPUT:
            self.request("flush")

    def _class(self, cls: type) -> Any:
        """Shows a class as one piece, even if it extends the reference's class of its name."""
        if self.is_lent(cls) or not self.is_own(cls):
            return super()._class(cls)
        self._reach.granted.add(id(cls))
        layers = [e for e in cls.__mro__ if self.is_own(e) and e.__name__ == cls.__name__]
        bases = dict.fromkeys(b for each in layers for b in each.__bases__ if b not in layers)
        names = {name for each in layers for name, member in vars(each).items() if callable(member)}
        facts = {
            "names": (self._name, cls.__name__),
            "library": False,
            "enum": hasattr(cls, "__members__"),
            "unhashable": cls.__hash__ is None,
        }
        described = list(map(self._class, bases))
        return ["new", self._lend(cls), described, sorted(names & SPECIAL), facts]

    def as_for_the_reference(self, function: Any, given: Any, keywords: Any) -> tuple[Any, Any]:
        """Returns a call's arguments as the reference takes them: its parameters' names hold."""
        owner = getattr(function, "__self__", None)
        owner = owner if isinstance(owner, type) else type(owner)
        name = getattr(function, "__name__", "")
        if self.is_own(owner):
            like = getattr(self._reference.get(owner.__name__), name, None)
        else:
            like = self._reference.get(name) if any(function is e for e in self._offered) else None
        try:
            signature = inspect.signature(like)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            return given, keywords
        own = [None] * (self.is_own(owner) and isinstance(like, FunctionType))  # For `self`.
        bound = signature.bind(*own, *given, **dict(keywords))
        return bound.args[len(own) :], bound.kwargs

    def _offer(self) -> tuple[tuple[str, Any], ...]:
        """Loads the solution, once. Returns its things under the names that the reference has."""
        del self.actions["offer"]
        first, *others = self._programs
        namespace = self._loaded(*first)
        self._reference = dict(namespace)
        things = {name: each for name, each in namespace.items() if self._is_offered(name, each)}
        for other in others:
            # It may build on the reference's classes, which its own are about to replace.
            vars(module := type(sys)(first[0])).update(namespace)
            sys.modules[first[0]] = module
            things |= {name: e for name, e in self._loaded(*other).items() if name in things}
            namespace.update(vars(module))
            self._replace_classes(namespace, things)
        for each in (*self._reference.values(), *things.values()):
            if isinstance(each, type) and self.is_own(each):
                each.__module__ = self._name
        self._events.clear()
        self._offered = [_faceless(name, each) for name, each in things.items()]
        return tuple(zip(things, self._offered, strict=True))

    def _loaded(self, name: str, code: bytes, modules: dict[str, bytes]) -> dict[str, Any]:
        sys.meta_path.insert(0, _InMemory(self._home, modules))
        return load((os.devnull, os.path.join(self._home, f"{self._name}.py"), name, code, ()), {})

    def _replace_classes(self, namespace: dict[str, Any], things: dict[str, Any]) -> None:
        """Has the rest of the reference make, raise and extend the classes that the tests get."""
        old = {name: each for name, each in self._reference.items() if isinstance(each, type)}
        new = {old[n]: e for n, e in things.items() if n in old and isinstance(e, type)}
        namespace.update({name: things[name] for name, each in old.items() if each in new})
        for cls in (each for each in old.values() if new.get(each) is each):
            with suppress(TypeError):
                cls.__bases__ = tuple(new.get(each, each) for each in cls.__bases__)

    def _is_offered(self, name: str, value: Any) -> bool:
        if name.startswith("_") or not callable(value):
            return name[:1].isupper() and name.isupper() and type(value) is not type(sys)
        return getattr(value, "__module__", None) in self._own

    def _pass_on_print(self, is_patched: bool) -> None:
        def passed_on(*values: Any, **options: Any) -> Any:
            return self.request("print", tuple(options.items()), *values)

        builtins.print = passed_on if is_patched else _PRINT


def _faceless(name: str, value: Any) -> Any:
    """Returns a function that only passes its calls on, or any other value as it is."""
    if isinstance(value, type) or not callable(value):
        return value

    def function(*arguments: Any, **keywords: Any) -> Any:
        return value(*arguments, **keywords)

    function.__name__ = function.__qualname__ = name
    return function


class _Behaviour(Reach):
    def __init__(self, peer: _Subject) -> None:
        super().__init__(peer.is_lent, lambda: None)
        self._peer = peer

    def get(self, subject: Any, name: str) -> Any:
        if name == "__members__" and id(subject) in self.granted:
            return dict(subject.__members__)
        return None if name == "__doc__" else super().get(subject, name)

    def call(self, function: Any, keywords: Any, *arguments: Any) -> Any:
        self._require_open(function)
        arguments, keywords = self._peer.as_for_the_reference(function, arguments, keywords)
        return super().call(function, keywords, *arguments)

    def dir(self, subject: Any) -> list[str]:
        return [name for name in super().dir(subject) if self._peer.may_name(subject, name)]

    def method(self, owner: Any, name: str, keywords: Any, subject: Any, *arguments: Any) -> Any:
        owner = next((each for each in type(subject).__mro__ if name in vars(each)), owner)
        return super().method(owner, name, keywords, subject, *arguments)

    def _require_public(self, subject: Any, name: Any) -> None:
        super()._require_public(subject, name)
        if not self._peer.may_name(subject, name):
            raise AttributeError(f"{type(subject).__name__!r} object has no attribute {name!r}")


class _InMemory:
    """Finds and loads a solution's other modules, which lie on no disk that the tests can read."""

    def __init__(self, home: str, sources: dict[str, bytes]) -> None:
        self._home, self._sources = home, sources

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_package = any(each.startswith(f"{name}.") for each in self._sources)
        is_here = is_package or name in self._sources
        return ModuleSpec(name, self, is_package=is_package) if is_here else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        module.__file__ = os.path.join(self._home, *module.__name__.split(".")) + ".py"
        exec(compile(self._sources.get(module.__name__, b""), "<solution>", "exec"), vars(module))
