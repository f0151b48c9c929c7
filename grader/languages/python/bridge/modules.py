"""Lets the tests import the solution: they get a stand-in, however they ask for it."""

import dis
import importlib.util
import os
import re
import runpy
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from grader.languages.python.bridge.codec import look_up
from grader.languages.python.bridge.copies import library
from grader.languages.python.bridge.standins import is_theirs
from grader.languages.python.bridge.teacher import Teacher

_IMPORT_FROM = dis.opmap["IMPORT_FROM"]


class Missing:
    """Imported for a name that the student lacks, so that only the tests that use it fail."""

    def __init__(self, name: str, modules: "Modules") -> None:
        vars(self).update(_name=name, _modules=modules)

    def _used(self, *_: object, **__: object) -> Any:
        if not self._modules.is_collecting:
            self._modules.lack(self._name)
        return self  # What is made of it is missing too.

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        return self._used()

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (type("Missing", (), {"__init__": lambda *_, **__: self._used()}),)

    __call__ = __getitem__ = __setattr__ = __add__ = __radd__ = __mul__ = __rmul__ = _used
    __eq__ = __ne__ = __contains__ = _used
    __hash__ = object.__hash__

    def __iter__(self) -> Any:
        return iter([self._used()])


def missing_name(value: object) -> str:
    return vars(value)["_name"] if type(value) is Missing else ""


class Modules:
    """A finder and loader for the task's module, and for those beside it."""

    def __init__(
        self, teacher: Teacher, names: Sequence[str], beside: Sequence[str], shape: Any
    ) -> None:
        """`shape` holds the names in each of the reference's modules, or None to find them out."""
        self.teacher, self.shape = teacher, shape
        self.is_collecting = True
        self._loaded: dict[str, Any] = {}
        self._names, self._beside = names, beside

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        from_file, run_path = importlib.util.spec_from_file_location, runpy.run_path
        run_module = runpy.run_module

        def spec(name: str, location: Any = None, **options: Any) -> Any:
            if not self._is_entry(location):
                return from_file(name, location, **options)
            return ModuleSpec(name, self, loader_state=self._names[0])  # type: ignore[arg-type]

        def script(real: Any, target: Any, *more: Any, **options: Any) -> Any:
            if not (self._is_entry(target) or target in self._names):
                return real(target, *more, **options)
            name = options.get("run_name") or (more[1] if more[1:] else self._names[0])
            return self.teacher.request("load", name, None).__dict__

        importlib.util.spec_from_file_location = spec
        runpy.run_path = lambda *given, **options: script(run_path, *given, **options)
        runpy.run_module = lambda *given, **options: script(run_module, *given, **options)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        package, _, last = name.rpartition(".")
        is_ours = type(sys.modules.get(package)) is _Module
        if package.partition(".")[0] in self.teacher.libraries and not is_ours:
            return None
        if name.partition(".")[0] in self._beside and not (is_ours and not self._has(name)):
            return ModuleSpec(name, self, loader_state=name, is_package=True)  # type: ignore[arg-type]
        if last in (*self._names, *self._beside) and not is_ours:
            return ModuleSpec(name, self, loader_state=last)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = _Module(spec.name)
        _own(module).update(__key__=spec.loader_state, __modules__=self, __remote__=None)
        return module

    def exec_module(self, module: ModuleType) -> None:
        own, request = _own(module), self.teacher.request
        if (key := own["__key__"]) in self._names:
            own["__key__"] = self._names[0]
            own["__remote__"] = request("load", key, own["__remote__"])
        else:
            own["__remote__"] = request("import", key)
        self._loaded[own["__key__"]] = own["__remote__"]

    def find_shape(self, text: str) -> dict[str, Any]:
        """Returns which words of the tests the modules define, and what their `*` gives."""
        for name in self._names if not self._loaded else ():
            if re.search(rf"(from|import) {re.escape(name)}\b", text):  # Within a test, then.
                with suppress(BaseException):
                    importlib.import_module(name)
        words, shape = set(re.findall(r"\w+", text)), {}
        for key, module in self._loaded.items():
            names = dir(module)
            star = getattr(module, "__all__", None) or [e for e in names if e[0] != "_"]
            origins = {e: self.teacher.request("borrowed", module, e) for e in star if e in words}
            shape[key] = {"names": sorted(words.intersection(names)), "star": origins}
        return shape

    def has(self, key: str, name: str) -> bool:
        """Returns whether the reference's module has this name."""
        return name in (self.shape or {}).get(key, {}).get("names", ())

    def star(self, key: str, namespace: dict[str, Any]) -> list[str]:
        """Returns the names of the reference's `*`, so that no other of a test's is replaced.

        What the reference has itself imported from a library, the test gets from there.
        """
        origins = self.shape.get(key, {}).get("star", {})
        for name, origin in origins.items():
            if origin:
                namespace[name] = library(origin[0]) and look_up(*origin)
        return [name for name, origin in origins.items() if not origin]

    def lack(self, name: str) -> NoReturn:
        self.teacher.record.missing = self.teacher.record.missing or name
        raise NameError(f"name {name!r} is not defined")

    def _has(self, name: str) -> bool:
        try:
            return self.teacher.request("import", name) is not None
        except ImportError:
            return False

    def _is_entry(self, path: object) -> bool:
        if not isinstance(path, str | os.PathLike):
            return False
        stem, suffix = os.path.splitext(os.path.basename(path))
        return suffix == ".py" and stem in self._names


def _own(module: ModuleType) -> dict[str, Any]:
    return ModuleType.__getattribute__(module, "__dict__")  # type: ignore[no-any-return]


class _Module(ModuleType):
    def __getattribute__(self, name: str) -> Any:
        __tracebackhide__ = True
        own = _own(self)
        if own.get("__remote__") is None or not is_theirs(name) or name == "__name__":
            return ModuleType.__getattribute__(self, name)
        modules, remote = own["__modules__"], own["__remote__"]
        if name == "__all__" and modules.shape is not None:
            return modules.star(own["__key__"], sys._getframe(1).f_globals)
        try:
            return getattr(remote, name)
        except AttributeError as error:
            if not modules.has(own["__key__"], name):
                raise
            caller = sys._getframe(1)
            if modules.is_collecting or caller.f_code.co_code[caller.f_lasti] == _IMPORT_FROM:
                return Missing(name, modules)
            error._missing = name  # type: ignore[attr-defined]
            raise

    def __setattr__(self, name: str, value: Any) -> None:
        if is_theirs(name) and (remote := _own(self).get("__remote__")) is not None:
            if type(value) is not _Module:
                setattr(remote, name, value)
        else:
            _own(self)[name] = value

    def __delattr__(self, name: str) -> None:
        delattr(_own(self)["__remote__"], name)

    def __dir__(self) -> Any:
        return dir(_own(self)["__remote__"])


def is_solution(value: object) -> bool:
    return type(value) is _Module
