"""Adapts a few libraries as they are imported, so that a program without them pays nothing."""

import os
import sys

from grader.languages.python.inside.chance import seed_numpy, seed_standard
from grader.languages.python.inside.desktop import is_cosmetic, starting
from grader.languages.python.inside.scene import is_own, lack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NEEDS = {"tkinter": "window", "curses": "keys"}
"""What a program lacks if this machine cannot even import the library."""
_LARGEST_WINDOWS_STACK = 255 << 20


class _Adapter:
    """Finds nothing itself, and only wraps the loader that another finder gives."""

    def find_spec(self, name: str, *where: "Any") -> "Any":
        if name not in _ADAPTIONS:
            return None
        finders = (each for each in sys.meta_path if each is not self)
        spec = next(filter(None, (each.find_spec(name, *where) for each in finders)), None)
        if spec is None and name in _NEEDS:
            lack(_NEEDS[name])
        elif spec and not is_own(spec.origin) and not isinstance(spec.loader, type):
            _adapt_after(spec.loader, name)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Adapter())


def _adapt_after(loader: "Any", name: str) -> None:
    def load(module: "Any") -> None:
        try:
            type(loader).exec_module(loader, module)
        except ImportError:
            if name in _NEEDS:
                lack(_NEEDS[name])
            raise
        _ADAPTIONS[name](module)

    loader.exec_module = load


def _noting(what: str, owner: "Any", *names: str) -> None:
    """Makes some functions note, when they are called, what they need."""

    def wrap(function: "Any") -> "Any":
        def call(*arguments: "Any", **options: "Any") -> "Any":
            lack(what)
            return function(*arguments, **options)

        return call

    for name in names:
        setattr(owner, name, wrap(getattr(owner, name)))


def _socket(module: "Any") -> None:
    _noting("network", module, "getaddrinfo", "gethostbyname")
    make = module.socket.__init__

    def init(*arguments: "Any", **options: "Any") -> None:
        try:
            make(*arguments, **options)
        except PermissionError:
            lack("network")
            raise

    module.socket.__init__ = init


def _tkinter(module: "Any") -> None:
    """Opens no window, even where the teacher's screen is within reach."""

    def init(*_: object, **__: object) -> None:
        lack("window")
        raise module.TclError("no display name and no $DISPLAY environment variable")

    module.Tk.__init__ = init


def _subprocess(module: "Any") -> None:
    start = starting(module.Popen.__init__)

    def init(self: "Any", args: "Any", *more: "Any", **options: "Any") -> None:
        if is_cosmetic(args):
            args, options["shell"] = "exit 0", True
        start(self, args, *more, **options)

    module.Popen.__init__ = init


def _contexts(module: "Any") -> None:
    """Starts every process by a fork: other ways need a socket, or lose these surroundings."""
    if hasattr(os, "fork") and (fork := module._concrete_contexts.get("fork")):
        module._concrete_contexts.update(dict.fromkeys(module._concrete_contexts, fork))
        module._default_context._default_context = fork


def _locks(module: "Any") -> None:
    make = module.SemLock.__init__

    def init(*arguments: "Any", **options: "Any") -> None:
        try:
            make(*arguments, **options)
        except OSError:
            lack("multiprocessing")
            raise

    module.SemLock.__init__ = init


def _threading(module: "Any") -> None:
    module.Thread.start = starting(module.Thread.start)
    if os.name == "nt":
        choose = module.stack_size
        module.stack_size = lambda size=0: choose(min(size, _LARGEST_WINDOWS_STACK))


def _locale(module: "Any") -> None:
    choose = module.setlocale

    def setlocale(category: int, locale: "Any" = None) -> "Any":
        if locale == "" and is_own(sys._getframe(1).f_code.co_filename):
            lack("home_locale")
        try:
            return choose(category, locale)
        except module.Error:
            lack("locale")
            return choose(category)

    module.setlocale = setlocale


def _glob(module: "Any") -> None:
    find = module.iglob

    def iglob(pathname: "Any", **options: "Any") -> "Any":
        if isinstance(pathname, str):
            pathname = pathname.replace("\\", "/")
        return find(pathname, **options)

    module.iglob = iglob


_ADAPTIONS: "dict[str, Any]" = {
    "curses": lambda module: lack("keys"),
    "glob": _glob,
    "locale": _locale,
    "multiprocessing.context": _contexts,
    "multiprocessing.synchronize": _locks,
    "numpy.random": seed_numpy,
    "random": seed_standard,
    "socket": _socket,
    "subprocess": _subprocess,
    "threading": _threading,
    "tkinter": _tkinter,
}
