"""Types a text into a program, and marks in its output where it reads."""

import builtins
import io
import os
import sys

READ_MARK = "\x1f"


class _Keyboard(io.TextIOWrapper):
    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        _mark()
        return super().readline(size)

    def read(self, size: int | None = -1) -> str:
        _mark()
        return super().read(size)


def type_in(path: str, text: str) -> None:
    with open(path, "wb") as file:
        file.write(text.encode(errors="replace"))
    os.dup2(os.open(path, os.O_RDONLY), 0)
    sys.stdin = _Keyboard(io.BufferedReader(io.FileIO(0, closefd=False)), "utf-8")
    # Only standard output is compared.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.stderr = io.TextIOWrapper(io.FileIO(2, "w", closefd=False), "utf-8", "replace")
    ask = builtins.input
    builtins.input = lambda prompt="": ask()


def _mark() -> None:
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.write(READ_MARK)
