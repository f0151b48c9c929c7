"""Types a text into a program, as a person at the keyboard would."""

import builtins
import io
import os
import sys

from grader.languages.python.inside.feeding import as_standard_input

_READ_MARK = "\x1f"


def type_in(path: str, text: str) -> None:
    """Types the text into the program, whose output then shows where it reads."""
    as_standard_input(path, text)
    sys.stdin = _Keyboard(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
    # Only standard output is compared.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.stderr = io.TextIOWrapper(io.FileIO(2, "w", closefd=False), "utf-8", "replace")
    ask = builtins.input
    builtins.input = lambda prompt="": ask()


class _Keyboard(io.TextIOWrapper):
    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        _show_read()
        return super().readline(size)

    def read(self, size: int | None = -1) -> str:
        _show_read()
        return super().read(size)


def _show_read() -> None:
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.write(_READ_MARK)
