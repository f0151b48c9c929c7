"""Hands a text input to a program wherever it looks: on standard input, or in any file."""

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NEVER_INPUT = (".py", ".pyc", ".json", ".pkl", ".pickle", ".npy", ".png", ".toml", ".ini", ".env")
_ALWAYS_INPUT = (".txt", ".in", ".input", ".dat", ".data", ".csv")
_real_open, _real_stat, _real_chdir = io.open, os.stat, os.chdir


class Feed:
    """The state of the one run that this process serves."""

    path = ""
    root = ""
    untouched: set[str]
    """Files that stay what they are: the course's, and those that the program wrote."""
    opened = False


def install() -> None:
    """Replaces `open`. Call it before any package is loaded: some keep their own reference."""
    builtins.open = io.open = _Open()


def start(root: str, path: str, text: str, untouched: "tuple[str, ...]") -> None:
    """Feeds the text, which is kept in the file `path`, to the program."""
    as_standard_input(path, text)
    Feed.root, Feed.path = os.path.abspath(root), os.path.abspath(path)
    Feed.untouched = set(map(os.path.abspath, untouched))
    os.stat, os.chdir = _stat, _chdir


def as_standard_input(path: str, text: str) -> None:
    with _real_open(path, "wb") as file:
        file.write(text.encode(errors="replace"))
    os.dup2(os.open(path, os.O_RDONLY), 0)


def was_read() -> bool:
    try:
        return Feed.opened or os.lseek(0, 0, os.SEEK_CUR) > 0
    except OSError:
        return True  # It closed standard input, as `with open(0)` does.


class _Open:
    """Not a function, which would turn into a method when a class stores it."""

    def __call__(self, file: "Any", mode: str = "r", *more: "Any", **options: "Any") -> "Any":
        if Feed.path and isinstance(file, str | os.PathLike):
            if "r" not in mode:
                Feed.untouched.add(os.path.abspath(file))
            elif _stands_for_input(os.fsdecode(file)):
                file, Feed.opened = Feed.path, True
        return _real_open(file, mode, *more, **options)


def _stands_for_input(name: str) -> bool:
    path = os.path.abspath(name)
    if path in Feed.untouched or path.lower().endswith(_NEVER_INPUT):
        return False
    if path.startswith(Feed.root + os.sep) or name == "/dev/stdin":
        return True
    # A path from the author's machine, which in a self-check is this one. Any other file that
    # exists here is a library's, or forbidden.
    if name.startswith(("/proc/", "/sys/", "/etc/", "/usr/")):
        return False
    try:
        _real_stat(path)
    except (OSError, ValueError):
        return True
    is_data = path.lower().endswith(_ALWAYS_INPUT) or "." not in os.path.basename(path)
    return is_data and not path.startswith((sys.base_prefix, "/dev/")) and "-packages" not in path


def _stat(path: "Any", *more: "Any", **options: "Any") -> os.stat_result:
    """Stands in for `os.stat`, for programs that check that their input exists."""
    try:
        return _real_stat(path, *more, **options)
    except OSError:
        name = os.path.basename(str(path)).lower()
        if name.endswith(_ALWAYS_INPUT) or name in ("input", "eingabe"):
            return _real_stat(Feed.path)
        raise


def _chdir(path: "Any") -> None:
    if isinstance(path, int) or os.path.isdir(path):
        _real_chdir(path)
