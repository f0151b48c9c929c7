"""Writes to the terminal. Names and messages stay text there: no markup, no control codes."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from grader.text import harmless_in_ci, printable

_lang = "en"


def speak(lang: str) -> None:
    """Chooses the language in which a sentence from `told` is shown from now on."""
    global _lang
    _lang = lang


def say(text: str) -> None:
    print(one_line(text))


def warn(text: str) -> None:
    print(one_line(text), file=sys.stderr, flush=True)


def one_line(text: str) -> str:
    """Returns the text as one line that can steer neither a terminal nor a CI system."""
    text = getattr(text, "texts", {}).get(_lang, text)
    return harmless_in_ci(printable(text).replace("\n", "\\n"))


@contextmanager
def progress(label: str) -> Iterator[Callable[[int], None]]:
    """Yields a function to call after each step, with the number of all steps."""
    if not sys.stderr.isatty():
        yield lambda total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as display:
        bar = display.add_task(label, total=None)
        yield lambda total: display.update(bar, total=total, advance=1)
