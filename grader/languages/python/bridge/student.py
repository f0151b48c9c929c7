"""The student's side: loads their module, and does with it what the tests ask for."""

import builtins
import io
import os
import sys
import warnings
from importlib import import_module
from marshal import loads
from typing import Any, NoReturn

from grader.languages.python.bridge.codec import NAMED, look_up
from grader.languages.python.bridge.copies import library
from grader.languages.python.bridge.decoys import twin_of
from grader.languages.python.bridge.peer import OPEN_ACTIONS, Peer
from grader.languages.python.bridge.standins import StandInType, vars_of
from grader.languages.python.bridge.wire import Wire
from grader.languages.python.inside.child import Module, Setting, load, set_up
from grader.languages.python.inside.failures import describe
from grader.languages.python.inside.files import Files
from grader.languages.python.inside.scene import Scene, is_own
from grader.languages.python.inside.surroundings import Surroundings, arrange

_KEPT_OUTPUT = 64 << 10
_ABSENT = object()
_ONLY_AT_HOME = (EOFError, OSError, SystemExit)
"""What stops a module that tries itself out: it finds no keyboard, or none of its files."""


def prepare(surroundings: Surroundings) -> None:
    usual = sys.getrecursionlimit()
    arrange(*surroundings)
    sys.setrecursionlimit(usual)  # Tests count on it, and pytest's own calls take more than ours.


def work(request: Any, descriptors: list[int]) -> NoReturn:
    whole, lenient, setting, packages = request
    _Student(Wire(*descriptors), frozenset(packages), whole, lenient).serve_for_ever(setting)


class _Student(Peer):
    def __init__(self, wire: Wire, packages: frozenset[str], whole: bytes, lenient: Module) -> None:
        super().__init__(wire, 0, packages)
        self._whole, self._lenient = whole, lenient
        self._events: list[Any] = []
        self._pending = 0
        self._originals: dict[tuple[str, str, str], Any] = {}
        self._notes: dict[str, Any] = {}
        self.actions = {
            **OPEN_ACTIONS,
            "get": _get,
            "extend": _extend,
            "load": self._load,
            "import": import_module,
            "patch": self._patch,
            "library": lambda module, name, keywords, *given: _resolve(module, name)(
                *given, **dict(keywords)
            ),
            "setting": _set,
            "run": _run,
            "borrowed": lambda module, name: self._borrowed(getattr(module, name)),
            "twin": twin_of,
            "place": _place,
        }

    def serve_for_ever(self, setting: Setting) -> NoReturn:
        os.chdir(home := self._lenient[0])
        for name in self._lenient[4]:
            sys.modules.pop(name, None)
        sys.path.insert(0, home)
        set_up(home, *setting)
        self._connect_streams()
        reply = None
        while True:
            with self.lock:  # Between these, a thread of the student's may call back.
                if reply:
                    self.send(*reply)
                reply = None
                action, values = self.receive()
            Files.stated = [values], ""
            reply = self.serve(action, values)
            Files.stated = [], ""
            del values

    def resolve(self, module: str, name: str) -> Any:
        try:
            return _resolve(module, name)
        except ImportError:
            return None

    def attribute(self, stand_in: Any, name: str) -> Any:
        if name == "__dict__" and isinstance(stand_in, StandInType):
            return vars_of(stand_in)  # All that `isinstance(x, Iterable)` needs.
        return super().attribute(stand_in, name)

    def can_be_used(self, real: type) -> bool:
        return True

    def by_name(self, value: Any) -> tuple[str, str] | None:
        names = super().by_name(value)
        return None if names and is_own(look_up(names[0], "__file__")) else names

    def give_up(self, error: Exception) -> NoReturn:
        if not isinstance(error, EOFError | OSError):
            self._wire.send(type(error).__name__)
        os._exit(0)

    def extras(self, error: BaseException | None) -> dict[str, Any]:
        extras, self._notes = self._notes, {}
        if self._events:
            extras["events"], self._events, self._pending = self._events, [], 0
        if Scene.lacked:
            extras["lacked"] = sorted(Scene.lacked)
            Scene.lacked.clear()
        return extras | {"failure": describe(error)} if error is not None else extras

    def tell(self, *event: Any) -> None:
        """Sends an event with the next message, or now if many are waiting."""
        self._events.append(event)
        self._pending += len(event[-1]) + 8
        if self._pending > _KEPT_OUTPUT:
            self.request("flush")

    def _connect_streams(self) -> None:
        pass_on_console(self)
        warnings.simplefilter("always")
        warnings.showwarning = lambda text, category, *_, **__: self.request("warn", text)
        if logging := sys.modules.get("logging"):
            self._pass_on_records(logging.Logger)

    def _pass_on_records(self, logger: Any) -> None:
        """Hands each record to the tests' loggers too, whose levels decide there."""
        handle = logger.handle

        def handle_twice(own: Any, record: Any) -> None:
            self.tell("log", record.name, record.levelno, record.getMessage())
            if record.levelno >= own.getEffectiveLevel() and own.hasHandlers():
                handle(own, record)

        logger.handle, logger.isEnabledFor = handle_twice, lambda own, level: True

    def _load(self, name: str, module: Any) -> Any:
        """Runs the file as a module of this name: all of it, or else what needs no person."""
        folder, file = self._lenient[:2]
        if not self._whole:
            load((folder, file, name, self._lenient[3], ()), self._notes)
            return sys.modules[name]
        if module is None:
            module = sys.modules[name] = type(sys)(name)
            module.__file__ = file
        try:
            exec(loads(self._whole), vars(module))
        except _ONLY_AT_HOME:
            if name == "__main__" or len(loads(self._lenient[3])) == 1:
                raise
            load((folder, file, name, self._lenient[3], ()), self._notes)
            module = sys.modules[name]
        return module

    def _borrowed(self, value: Any) -> tuple[str, str] | None:
        return self.by_name(value) if isinstance(value, NAMED) else None

    def _patch(self, module: str, path: str, name: str, *value: Any) -> None:
        """Sets what a test has set in a library, or without a value, undoes that."""
        if (target := self.resolve(module, path)) is None:
            return
        original = self._originals.setdefault((module, path, name), vars(target).get(name, _ABSENT))
        if value or original is not _ABSENT:
            setattr(target, name, value[0] if value else original)
        elif name in vars(target):
            delattr(target, name)


def pass_on_console(side: Peer) -> None:
    """Has the other side show what is printed here, and answer what is asked."""
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(_Screen(side, name), "utf-8", "backslashreplace", "\n", False, True)
        for name in ("stdout", "stderr")
    )
    sys.stdin = _Keyboard(side)
    builtins.input = staticmethod(lambda *prompt: side.request("input", *prompt))


class _Screen(io.BufferedIOBase):
    def __init__(self, side: Any, name: str) -> None:
        self._side, self.name = side, name

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._side.tell(self.name, bytes(data).decode(errors="replace"))
        return len(data)


class _Keyboard(io.TextIOBase):
    def __init__(self, side: Peer) -> None:
        self._side = side

    def read(self, size: int | None = -1, /) -> str:
        return self._side.request("stdin", "read", size)  # type: ignore[no-any-return]

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self._side.request("stdin", "readline", size)  # type: ignore[no-any-return]


def _resolve(module: str, name: str) -> Any:
    library(module)
    return look_up(module, name) or (getattr(library("types"), _UNNAMED.get(name, "_"), None))


_UNNAMED = {"function": "FunctionType", "generator": "GeneratorType", "method": "MethodType"}


def _get(subject: Any, name: str) -> Any:
    if name == "__signature__":
        signature = library("inspect").signature(subject)
        fields = (
            (p.name, int(p.kind), p.default, p.annotation) for p in signature.parameters.values()
        )
        return tuple(fields), signature.return_annotation, signature.empty
    if name == "__dict__":  # A copy, or a module would share all that it can reach.
        return {key: each for key, each in vars(subject).items() if key != "__builtins__"}
    return getattr(subject, name)


def _extend(name: str, bases: tuple[type, ...], members: Any) -> type:
    new_class = library("types").new_class
    return new_class(name, bases, exec_body=lambda own: own.update(members))  # type: ignore[no-any-return]


def _set(event: str, name: str, value: str = "") -> None:
    if event == "os.chdir":
        os.chdir(name)
    elif event == "os.putenv":
        os.environ[name] = value
    else:
        os.environ.pop(name, None)


def _run(command: Any, options: Any) -> tuple[int, Any, Any]:
    done = library("subprocess").run(command, **dict(options))
    return done.returncode, done.stdout, done.stderr


def _place(function: Any) -> tuple[str, int] | None:
    function = vars(function).get("__init__") if isinstance(function, type) else function
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    if code is None or not is_own(code.co_filename):
        return None
    return code.co_filename[len(Scene.root) + 1 :].replace(os.sep, "/"), code.co_firstlineno
