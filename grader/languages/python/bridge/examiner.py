"""Runs a student's own tests by pytest, with a stand-in for the solution that they test.

The tests can forge what this process reports. That gains them nothing, as it is told nothing by
which to know a right solution from a wrong one.
"""

import builtins
import importlib.util
import os
import random
import shutil
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from grader.languages.python.bridge.codec import look_up
from grader.languages.python.bridge.peer import OPEN_ACTIONS, Peer
from grader.languages.python.bridge.wire import Wire, send
from grader.languages.python.inside.failures import describe
from grader.languages.python.inside.packages import Packages
from grader.languages.python.inside.scene import Scene
from grader.languages.python.inside.surroundings import Surroundings

_UNUSED = """
    cacheprovider faulthandler junitxml pastebin stepwise setuponly setupplan unraisableexception
    threadexception doctest
"""
_exit, _PRINT = os._exit, print


def prepare(surroundings: Surroundings) -> None:
    Scene.root, origins, preload = surroundings
    sys.meta_path.append(Packages(origins))
    for name in ("pytest", "unittest.mock", *preload):
        import_module(name)
    for name in import_module("_pytest.config").default_plugins:
        import_module(f"_pytest.{name}")


def work(job: Any, descriptors: list[int]) -> NoReturn:
    file, names, packages, seed = job
    *wire, reports = descriptors
    os.chdir(home := os.path.dirname(file))
    sys.path[:0] = dict.fromkeys((home, Scene.root))
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed)
    examiner = _Examiner(Wire(*wire), frozenset(packages), reports)
    try:
        if names:  # Without any, the tests import the student's own solution.
            _StandIn(names, dict(examiner.request("offer")), examiner.modules).install()
    except BaseException as error:
        examiner.report("unloaded", error)
    examiner.run(file)


class _Examiner(Peer):
    def __init__(self, wire: Wire, packages: frozenset[str], reports: int) -> None:
        super().__init__(wire, 1, packages)
        self._reports, self._folder = reports, os.getcwd()
        self._calls, self._test, self._has_other_print = 0, "", False
        self.modules: list[ModuleType] = []
        """The stand-ins. A test may set `input` or `print` in one of them."""
        self._error: BaseException | None = None
        self.actions = {
            **OPEN_ACTIONS,
            "input": lambda *prompt: self._built_in("input")(*prompt),
            "print": lambda options, *values: self._built_in("print")(*values, **dict(options)),
            "stdin": lambda method, size: getattr(sys.stdin, method)(size),
            "flush": lambda: None,
        }

    def run(self, file: str) -> NoReturn:
        pytest, unittest = map(import_module, ("pytest", "unittest"))
        settings = os.path.join(Scene.root, ".pytest.ini")
        open(settings, "w").close()
        options = ["-c", settings, f"--rootdir={Scene.root}", f"--confcutdir={Scene.root}"]
        options += [f"--basetemp={Scene.root}/.tmp", "--capture=sys", "--tb=no", "-qq", "-x"]
        options += [word for name in _UNUSED.split() for word in ("-p", f"no:{name}")]
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        start = pytest.main
        for framework in (pytest, unittest):  # A file may start its tests by itself.
            vars(framework)["main"] = lambda *_, **__: 0
        if not file.endswith(".py") or "[" in file:  # pytest would not collect it.
            file = shutil.copy(file, os.path.join(os.getcwd(), "tests_copy.py"))
        try:
            status = start([*options, "--import-mode=importlib", file], plugins=[_Hooks(self)])
        except BaseException as error:
            self.report("failed", error)
        has_passed = status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
        self.report("passed" if has_passed else "failed", None if has_passed else self._error)

    def note_failure(self, test: str, error: BaseException) -> None:
        while type(error).__name__ == "CollectError" and (cause := error.__cause__):
            error = cause
        if self._error is None:
            self._test, self._error = test, error

    def report(self, state: str, error: BaseException | None = None) -> NoReturn:
        reply = {"values": [state, self._test[:200], self._calls]}
        send(self._reports, reply | ({"failure": describe(error)} if error else {}))
        _exit(0)

    def call(self, stand_in: Any, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
        __tracebackhide__ = True
        self._calls += 1
        if (folder := os.getcwd()) != self._folder:
            self._folder = folder
            self.request("chdir", folder)
        if (self._built_in("print") is not _PRINT) != self._has_other_print:
            self._has_other_print = not self._has_other_print
            self.request("print", self._has_other_print)
        return super().call(stand_in, arguments, keywords)

    def _built_in(self, name: str) -> Any:
        return next(vars(each)[name] for each in (*self.modules, builtins) if name in vars(each))

    def resolve(self, module: str, name: str) -> Any:
        return look_up(module, name) if module.partition(".")[0] in self.libraries else None

    def can_be_used(self, real: type) -> bool:
        return True

    def give_up(self, error: Exception) -> NoReturn:
        self.report("ended" if isinstance(error, EOFError | OSError | MemoryError) else "uncrossed")

    def take_extras(self, extras: dict[str, Any], error: BaseException | None) -> None:
        for stream, text in extras.get("events", ()):
            getattr(sys, stream).write(text)


class _Hooks:
    def __init__(self, examiner: _Examiner) -> None:
        self._examiner = examiner

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        self._examiner.note_failure("" if call.when == "collect" else node.name, call.excinfo.value)


class _StandIn:
    """A finder and loader for the solution's module, however the tests ask for it."""

    def __init__(self, names: Sequence[str], things: dict[str, Any], made: list[ModuleType]):
        self._names, self._things, self._made = names, things, made

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        from_file = importlib.util.spec_from_file_location

        def spec(name: str, location: Any = None, **options: Any) -> Any:
            stem = os.path.splitext(os.path.basename(location or ""))[0]
            own = ModuleSpec(name, self)  # type: ignore[arg-type]
            return own if stem in self._names else from_file(name, location, **options)

        importlib.util.spec_from_file_location = spec
        for name in self._names:  # A task may be named like a module that pytest has loaded.
            sys.modules.pop(name, None)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, last = name.rpartition(".")[::2]
        is_ours = last in self._names and package.partition(".")[0] not in sys.stdlib_module_names
        return ModuleSpec(name, self) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self._things)
        self._made.append(module)
