"""Hands a text input to a program wherever it looks: on standard input, or in any file."""

import builtins
import io
import os
import sys

from grader.languages.python.inside.files import (
    Files,
    default_encoding,
    existing,
    make_folder_for,
    note_absence,
    note_encoding,
    note_namesake,
    noting,
    to_write,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NEVER_INPUT = (".py", ".pyc", ".json", ".pkl", ".pickle", ".npy", ".png", ".toml", ".ini", ".env")
_ALWAYS_INPUT = (".txt", ".in", ".input", ".dat", ".data", ".csv")
_real_open, _real_stat = io.open, os.stat


class Feed:
    """The state of the one run that this process serves."""

    path = ""
    root = ""
    untouched: set[str]
    """Files that stay what they are: the course's, and those that the program wrote."""
    opened = False
    stat: "Any"
    chdir: "Any"


def install() -> None:
    """Replaces `open`. Call it before any package is loaded: some keep their own reference."""
    builtins.open = io.open = _Open()
    # Otherwise `pathlib` would name UTF-8, where the program names nothing.
    io.text_encoding = lambda encoding, stacklevel=2: encoding


def start(root: str, path: str, text: str, untouched: "tuple[str, ...]") -> None:
    """Feeds the text, which is kept in the file `path`, to the program."""
    as_standard_input(path, text)
    Feed.root, Feed.path = os.path.abspath(root), os.path.abspath(path)
    Feed.untouched = set(map(os.path.abspath, untouched))
    Feed.stat, Feed.chdir = os.stat, os.chdir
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

    def __call__(
        self,
        file: "Any",
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        *more: "Any",
        **options: "Any",
    ) -> "Any":
        if isinstance(file, str | os.PathLike) and not options.get("opener"):
            file = _to_read(file) if "r" in mode else noting(file, to_write)
            if "r" not in mode:
                make_folder_for(file)
                if Feed.path:
                    Feed.untouched.add(os.path.abspath(file))
            if encoding is None and "b" not in mode and "w" not in mode:
                encoding = default_encoding(file, _real_open)
            elif encoding and "r" in mode and Files.given:
                note_encoding(os.fsdecode(file), encoding, _real_open)
        return _real_open(file, mode, buffering, encoding, *more, **options)


def _to_read(file: "Any") -> "Any":
    name = os.fsdecode(file)
    if name == "/dev/stdin" and not Feed.path:
        return os.dup(0)
    if Feed.path and _stands_for_input(existing(name)):
        Feed.opened = True
        return Feed.path
    file = noting(file, existing)
    note_absence(os.fsdecode(file))
    if Files.given:
        note_namesake(os.fsdecode(file))
    return file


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
        return Feed.stat(path, *more, **options)  # type: ignore[no-any-return]
    except OSError:
        name = os.path.basename(str(path)).lower()
        if name.endswith(_ALWAYS_INPUT) or name in ("input", "eingabe"):
            return _real_stat(Feed.path)
        raise


def _chdir(path: "Any") -> None:
    if isinstance(path, int) or os.path.isdir(path):
        Feed.chdir(path)
