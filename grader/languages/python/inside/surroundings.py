"""Makes a bare interpreter feel like the one at home, and the same on every machine."""

import site
import sys
from importlib import import_module

from grader.languages.python.inside.chance import install as install_chance
from grader.languages.python.inside.desktop import install as install_desktop
from grader.languages.python.inside.feeding import install as install_open
from grader.languages.python.inside.files import install as install_files
from grader.languages.python.inside.importing import install as install_imports
from grader.languages.python.inside.libraries import install as install_adaptions
from grader.languages.python.inside.packages import Origins, Packages
from grader.languages.python.inside.pauses import install as install_pauses
from grader.languages.python.inside.scene import Scene
from grader.languages.python.inside.streams import install as install_streams
from grader.languages.python.inside.unanswered import install as install_input

Surroundings = tuple[str, Origins, tuple[str, ...]]

_CHEAP_MODULES = ("bisect", "collections", "functools", "heapq", "itertools", "math", "re", "time")
_OWN_FRAMES = 20
"""Our calls, and those of an import, must not count against the program's depth of recursion."""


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
        sys.meta_path.append(Packages(origins))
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
