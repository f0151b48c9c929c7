"""Makes the program's imports resolve, from whichever folder they did at home.

An import is first tried as it stands. Only one of the program's own that fails is helped.
"""

import builtins
import os
import sys
from importlib import machinery

from grader.languages.python.inside.desktop import windows_module
from grader.languages.python.inside.notebook import notebook_module
from grader.languages.python.inside.scene import Scene, folders_up, is_own, lack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_real_import = builtins.__import__
_WITHIN_REACH = ("msvcrt", "winsound") if os.name == "nt" else ()
"""The real ones would take the teacher's keyboard and speakers."""
guessed: list[str] = []
"""Packages that were taken for one of the program's folders, and may be a library instead."""


class _Finder:
    """Finds the modules that an import was helped to, and keeps a file from loading twice."""

    specs: "dict[str, machinery.ModuleSpec]" = {}  # noqa: RUF012

    def find_spec(self, name: str, path: "Any" = None, *_: object) -> "Any":
        spec = self.specs.get(name)
        if spec is None and self.specs:
            spec = machinery.PathFinder.find_spec(name, path)
            if spec is None or not is_own(spec.origin) or name in sys.builtin_module_names:
                return None
        loaded = (m for m in list(sys.modules.values()) if getattr(m, "__spec__", None))
        if spec and spec.origin:
            for module in (each for each in loaded if each.__spec__.origin == spec.origin):  # type: ignore[union-attr]
                return machinery.ModuleSpec(name, _Alias(module))  # type: ignore[arg-type]
        return spec


class _Alias:
    def __init__(self, module: object) -> None:
        self._module = module

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: "Any") -> None:
        sys.modules[module.__name__] = self._module  # type: ignore[assignment]


def install() -> None:
    builtins.__import__ = _import


def _import(
    name: str, globals: "Any" = None, locals: "Any" = None, fromlist: "Any" = (), level: int = 0
) -> "Any":
    file = globals.get("__file__", "") if isinstance(globals, dict) else ""
    if level and is_own(file):
        package = globals.get("__package__") or ""
        if not package or level > package.count(".") + 1:
            globals, level = {"__package__": _package_above(file, level)}, 1
    if name in _WITHIN_REACH and not level and is_own(file):
        return windows_module(name)
    try:
        return _real_import(name, globals, locals, fromlist, level)
    except ModuleNotFoundError as error:
        missing = error.name or ""
        if level or not is_own(file) or not f"{name}.".startswith(f"{missing}."):
            raise
        top, *inner = name.split(".")
        if not _help(top, inner[:1] or list(fromlist or ()), file):
            if stand_in := windows_module(name) or notebook_module(name if fromlist else top):
                return stand_in
            if missing == top:
                lack(f"module:{top}")
            raise
    return _real_import(name, globals, locals, fromlist, level)


def _help(top: str, inner: list[str], importer: str) -> bool:
    """Makes a top-level name importable if the program has such a module. Returns whether so."""
    near = folders_up(os.path.dirname(importer))
    if module := sys.modules.get(top):
        # A file that is named like its package hides that.
        folders = [each for each in near if _holds(each, inner, importer)]
        if is_own(getattr(module, "__file__", None)) and folders:
            module.__path__ = [*getattr(module, "__path__", ()), folders[0]]
        return hasattr(module, "__path__") and bool(folders)
    if spec := _nearest(top, near):
        _offer(spec)
        return True
    # The package's own folder was not handed in, or was unwrapped.
    for folder in reversed(near):
        if _holds(folder, inner, importer):
            _offer(spec := _package(top, folder))
            if not spec.origin:
                guessed.append(top)
            return True
    return False


def _nearest(name: str, near: list[str]) -> "machinery.ModuleSpec | None":
    """Returns the module from a folder above, or else from the nearest one beside."""
    for folder in near:
        if spec := _find(name, folder):
            return spec
    for folder in near:
        specs = [spec for inner, _, _ in sorted(os.walk(folder)) if (spec := _find(name, inner))]
        if len(specs) > 1:
            lack("import")
        if specs:
            return next((each for each in specs if each.origin), specs[0])
    return None


def _find(name: str, folder: str) -> "machinery.ModuleSpec | None":
    names = os.listdir(folder)
    path = os.path.join(folder, name)
    if f"{name}.py" in names:
        return _from_file(name, f"{path}.py")
    has_code = name in names and any(f.endswith(".py") for *_, fs in os.walk(path) for f in fs)
    return _package(name, path) if has_code else None


def _holds(folder: str, names: list[str], importer: str) -> bool:
    specs = (_find(name, folder) for name in names[:1])
    return any(spec and spec.origin != importer for spec in specs)


def _package_above(file: str, level: int) -> str:
    """Returns a name for the folder in which a relative import starts."""
    folders = folders_up(os.path.dirname(file))
    folder = folders[min(level, len(folders)) - 1]
    name = "_package" + folder[len(Scene.root) :].encode(errors="replace").hex()
    _offer(_package(name, folder))
    _real_import(name)
    return name


def _package(name: str, folder: str) -> machinery.ModuleSpec:
    spec = machinery.ModuleSpec(name, None)
    if "__init__.py" in os.listdir(folder):
        spec = _from_file(name, os.path.join(folder, "__init__.py"))
    spec.submodule_search_locations = [folder]
    return spec


def _from_file(name: str, path: str) -> machinery.ModuleSpec:
    spec = machinery.ModuleSpec(name, machinery.SourceFileLoader(name, path), origin=path)
    spec.has_location = True
    return spec


def _offer(spec: machinery.ModuleSpec) -> None:
    if not _Finder.specs:
        sys.meta_path.insert(sys.meta_path.index(machinery.PathFinder), _Finder())
    _Finder.specs.setdefault(spec.name, spec)
