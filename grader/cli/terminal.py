"""Writes to the terminal. Names and messages stay text there: no markup, no control codes."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grader.text import harmless_in_ci, printable

_chosen: str | None = None
_near: tuple[Path, ...] = ()
_of_course: str | None = None


def speak(lang: str | None) -> None:
    """Chooses the language in which a sentence from `told` is shown. None means the course's."""
    global _chosen
    _chosen = lang


def follow_course(*starts: Path) -> None:
    """Says where the course or handout is. Its language is read when it is first needed."""
    global _near, _of_course
    _near, _of_course = starts, None


def in_spoken(text: str) -> str:
    """Returns a sentence from `told` in the terminal's language, and other text as it is."""
    texts: dict[str, str] = getattr(text, "texts", {})
    return texts.get(_chosen or _course_lang(), text) if texts else text


def _course_lang() -> str:
    global _of_course
    if _of_course is None:
        with suppress(Exception):  # The sentence may be the news that the grader is broken.
            from grader.selfcheck.material import lang_near

            _of_course = lang_near(*_near)
    return _of_course or "en"


def say(text: str) -> None:
    print(one_line(text))


def warn(text: str) -> None:
    print(one_line(text), file=sys.stderr, flush=True)


def clear() -> None:
    """Empties the screen, or else leaves a blank line."""
    if sys.stdout.isatty():
        from rich.console import Console  # Windows' old console would print the control codes.

        Console().clear()
    print()


def one_line(text: str) -> str:
    """Returns the text as one line that can steer neither a terminal nor a CI system."""
    return harmless_in_ci(printable(in_spoken(text)).replace("\n", "\\n"))


@contextmanager
def progress(label: str) -> Iterator[Callable[[int], None]]:
    """Yields a function to call after each step, with the number of all steps."""
    if not sys.stderr.isatty():
        yield lambda total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    label = in_spoken(label)
    columns = (label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as display:
        bar = display.add_task(label, total=None)
        yield lambda total: display.update(bar, total=total, advance=1)
