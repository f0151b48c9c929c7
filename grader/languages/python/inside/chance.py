"""Seeds the global random generators for a case, and tells whether the program drew."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _State:
    seed = 0
    drew = False
    generators: "list[_Generator]" = []  # noqa: RUF012


_Chance = _State()


class _Generator:
    """A module's global generator. Unless the program gives it a seed, it has the case's."""

    def __init__(self, module: "Any", state: "Callable[[], object]") -> None:
        self._seed, self.state = module.seed, state
        self.is_ours = True
        self.restart()
        module.seed = self._seed_for_program
        _Chance.generators.append(self)

    def restart(self) -> None:
        if self.is_ours:
            self._seed(_Chance.seed)
            self.start = self.state()

    def _seed_for_program(self, *arguments: "Any", **options: "Any") -> None:
        # Without a seed it asks for any numbers, and those that would come anyway will do.
        if any(each is not None for each in (*arguments, *options.values())):
            self.is_ours = False
            self._seed(*arguments, **options)


def install() -> None:
    os.urandom = _drawing(os.urandom)


def begin(seed: int) -> None:
    _Chance.seed, _Chance.drew = seed, False
    for each in _Chance.generators:  # Those that the warm interpreter has loaded.
        each.is_ours = True
        each.restart()


def seed_standard(module: "Any") -> None:
    _Generator(module, module.getstate)
    module.Random.__init__ = _drawing(module.Random.__init__)


def seed_numpy(module: "Any") -> None:
    _Generator(module, lambda: ((state := module.get_state())[1].tobytes(), state[2]))
    module.default_rng = _drawing(module.default_rng)


def restart() -> None:
    """Undoes the draws made while loading, which must not shift those of the call."""
    _Chance.drew = drew()
    for each in _Chance.generators:
        each.restart()


def drew() -> bool:
    if not _Chance.generators:
        return _Chance.drew
    try:
        return _Chance.drew or any(each.state() != each.start for each in _Chance.generators)
    except Exception:
        return True  # The program has put another generator in its place.


def _drawing(function: "Any") -> "Any":
    def draw(*arguments: "Any", **options: "Any") -> "Any":
        # A library that makes a generator while it is imported has drawn nothing for the program.
        frame: Any = sys._getframe(1)
        while frame and frame.f_globals.get("__name__") in ("random", "secrets"):
            frame = frame.f_back
        name = frame.f_globals.get("__name__", "") if frame else ""
        _Chance.drew |= not name.startswith(("importlib", "tempfile", "multiprocessing", "numpy"))
        return function(*arguments, **options)

    return draw
