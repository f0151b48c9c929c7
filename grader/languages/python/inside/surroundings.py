"""Makes a bare interpreter feel like the one at home, and the same on every machine."""

import site
import sys
from importlib import import_module, machinery

from grader.languages.python.inside.chance import install as install_chance
from grader.languages.python.inside.desktop import install as install_desktop
from grader.languages.python.inside.feeding import install as install_open
from grader.languages.python.inside.files import install as install_files
from grader.languages.python.inside.importing import install as install_imports
from grader.languages.python.inside.libraries import install as install_adaptions
from grader.languages.python.inside.pauses import install as install_pauses
from grader.languages.python.inside.scene import Scene
from grader.languages.python.inside.streams import install as install_streams
from grader.languages.python.inside.unanswered import install as install_input

Origins = dict[str, tuple[str | None, list[str] | None]]
Surroundings = tuple[str, Origins, tuple[str, ...]]

_CHEAP_MODULES = ("bisect", "collections", "functools", "heapq", "itertools", "math", "re", "time")
_OWN_FRAMES = 20
"""Our calls, and those of an import, must not count against the program's depth of recursion."""


class _Packages:
    """Finds the course's packages, without opening the folder that they share with others."""

    def __init__(self, origins: Origins) -> None:
        self._origins = origins

    def find_spec(self, name: str, *_: object) -> machinery.ModuleSpec | None:
        if name not in self._origins:
            return None
        from importlib.util import spec_from_file_location

        file, folders = self._origins[name]
        spec = spec_from_file_location(name, file) if file else machinery.ModuleSpec(name, None)
        if spec:
            spec.submodule_search_locations = folders
        return spec


def arrange(root: str, origins: Origins, preload: tuple[str, ...]) -> None:
    """Sets up imports, built-ins and streams, once for all children of this interpreter."""
    Scene.root = root
    # First, as a library may keep its own reference to what these replace.
    install_open()
    install_files()
    install_desktop()
    install_chance()
    install_pauses()
    install_input()
    install_adaptions()
    if origins:
        sys.meta_path.append(_Packages(origins))
    for name in (*_CHEAP_MODULES, *preload):
        import_module(name)
    for name in [name for name in sys.modules if name.startswith("grader.")]:
        del sys.modules[name]
    del sys.argv[1:]
    site.setquit()
    site.sethelper()
    sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
    install_imports()
    install_streams()
