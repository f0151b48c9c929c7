"""Stands in for a console and for Windows, and notes what cannot be stood in for."""

import errno
import os
import time

from grader.languages.python.inside.scene import lack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CORES = 2
_COSMETIC = ("", "cls", "clear", "pause", "color", "title", "chcp", "mode", "timeout")
_NUMBERS_IN_DATES = "dHIjmMSUwWyY"
_strftime = time.strftime


def install() -> None:
    os.cpu_count = lambda: _CORES
    if hasattr(os, "process_cpu_count"):
        os.process_cpu_count = os.cpu_count
    os.get_terminal_size = lambda *_: os.terminal_size((80, 24))
    os.getlogin = lambda: "student"
    system, fork = os.system, getattr(os, "fork", None)
    os.system = lambda command: 0 if is_cosmetic(command) else system(command)
    os.startfile = lambda *_, **__: lack("program")  # type: ignore[attr-defined]
    if fork:
        os.fork = starting(fork)
    time.strftime = staticmethod(_any_strftime)


def _any_strftime(form: str, *moment: "Any") -> str:
    """Returns the date, with no leading zero for `%#d` or `%-d`. `datetime` uses this too."""
    foreign, own = "-#" if os.name == "nt" else "#-"
    pieces = str.split(form, "%%")
    for letter in _NUMBERS_IN_DATES:
        pieces = [each.replace(f"%{foreign}{letter}", f"%{own}{letter}") for each in pieces]
    return _strftime("%%".join(pieces), *moment)


def is_cosmetic(command: object) -> bool:
    """Returns whether a command only dresses the console. Any other is noted."""
    text = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
    pieces = text.lower().replace("|", "&").replace(";", "&").replace(">", " ").split("&")
    commands = (piece.removeprefix("cmd /c ").split() for piece in pieces)
    if all(not words or words[0].lstrip("@") in _COSMETIC for words in commands):
        return True
    lack("program")
    return False


def starting(function: "Any") -> "Any":
    """Returns the function, which now notes if the machine has no room for a thread or process."""

    def start(*arguments: "Any", **options: "Any") -> "Any":
        try:
            return function(*arguments, **options)
        except (RuntimeError, OSError) as error:
            if is_out_of_room(error):
                lack("processes")
            raise

    return start


def is_out_of_room(error: BaseException) -> bool:
    if type(error) is RuntimeError:
        return "can't start new thread" in str(error.args[:1])
    return getattr(error, "errno", None) == errno.EAGAIN


def windows_module(name: str) -> "Any":
    """Returns a stand-in for one of Windows' own modules, or None."""
    module: Any = type(os)(name)
    if name == "winsound":
        # Silence changes no answer.
        vars(module).update(dict.fromkeys(("Beep", "MessageBeep", "PlaySound"), _nothing))
        flags = ("SND_FILENAME", "SND_ALIAS", "SND_ASYNC", "SND_LOOP", "SND_PURGE", "SND_MEMORY")
        flags += ("MB_OK", "MB_ICONASTERISK", "MB_ICONEXCLAMATION", "MB_ICONHAND")  # type: ignore[assignment]
        vars(module).update(dict.fromkeys(flags, 0))
    elif name == "msvcrt":
        # Enter is pressed, which is right for "Press any key".
        module.getch = module.getche = lambda: _key(b"\r")
        module.getwch = module.getwche = lambda: _key("\r")
        presses = iter((False, True) * 1000)
        module.kbhit = lambda: _key(next(presses, False))
    else:
        return None
    module.__getattr__ = lambda attribute: _absent(name, attribute)
    return module


def _nothing(*_: object, **__: object) -> None:
    pass


def _key(value: object) -> object:
    lack("keys")
    return value


def _absent(module: str, attribute: str) -> None:
    if not attribute.startswith("__"):
        lack("system")
    raise AttributeError(f"module {module!r} has no attribute {attribute!r}")
