"""Types a text into a program, as a person at the keyboard would."""

import builtins
import io
import os
import sys

from grader.languages.python.inside.feeding import as_standard_input

_READ_MARK = "\x1f"
_PROMPT_MARK = "\x1d"


def type_in(path: str, text: str) -> None:
    """Types the text into the program, whose output then shows where it asks and reads."""
    as_standard_input(path, text)
    keyboard = io.TextIOWrapper(io.BufferedReader(_Keyboard()), "utf-8")
    sys.stdin = sys.__stdin__ = keyboard  # type: ignore[misc]
    # Only standard output is compared.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.stderr = io.TextIOWrapper(io.FileIO(2, "w", closefd=False), "utf-8", "replace")
    ask = builtins.input

    def marked_input(prompt: object = "") -> str:
        if text := str(prompt):
            _show(_PROMPT_MARK)
        return ask(text)

    builtins.input = marked_input


class _Keyboard(io.RawIOBase):
    """Gives one line at a time, so that a read is marked however the stream is wrapped."""

    name = "<stdin>"

    def __init__(self) -> None:
        self._typed = io.BufferedReader(io.FileIO(0, closefd=False))
        self._is_within_line = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        if not self._is_within_line:
            _show(_READ_MARK)
        line = self._typed.readline(len(buffer))
        self._is_within_line = line[-1:] not in (b"", b"\n")
        buffer[: len(line)] = line
        return len(line)

    def readall(self) -> bytes:
        _show(_READ_MARK)
        return self._typed.read()


def _show(mark: str) -> None:
    """Writes a mark behind all that was printed, also through a stream of the program's own."""
    screen, current = sys.__stdout__, sys.stdout
    try:
        if screen and current is not screen:
            current.flush()
            screen.write(mark)
            screen.flush()
        elif screen:
            screen.write(mark)
    except (ValueError, AttributeError, OSError):
        os.write(1, mark.encode())  # It is closed or detached, and so holds nothing back.
