"""What a person sees of a program: its lines, and where it waits for them to type."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.execution.model import PROMPT_MARK, READ_MARK
from grader.kinds.output import tidy

_PLAINLY_ASKS = re.compile(r"[:?>=]\s*$|^\s*(please\s+)?(enter|type|bitte|gib|geben)\b", re.I)
_REQUEST = re.compile(
    r"^\W*(please|enter|type|input|give|choose|select|pick|press|how|what|which"
    r"|bitte|gib|geben|gebe|wähle|wählen|drücke|drücken|wie|welche[rsn]?)\b|\beingeben\W*$",
    re.IGNORECASE,
)
_DECLARED_PROMPT = re.compile(f"{PROMPT_MARK}[^{PROMPT_MARK}{READ_MARK}]*(?={READ_MARK})")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_WORD = re.compile(r"[^\W\d_]+")
_BLANKS = re.compile(r"#(?: ?#)+")


class Turn(NamedTuple):
    """What a program shows between two reads."""

    lines: list[str]
    is_open: bool
    """Whether the cursor stands in the last line."""

    @property
    def last(self) -> int:
        """The index of the last line that is not blank, or -1."""
        return next((n for n in reversed(range(len(self.lines))) if self.lines[n]), -1)


class Screen(NamedTuple):
    turns: list[Turn]
    """One for each read."""
    end: list[str]
    """The lines after the last read."""


class Typed:
    """A case's input, by which a line's changing pieces are told from its wording."""

    def __init__(self, text: str) -> None:
        self.lines = text.count("\n")
        self.numbers = set(numbers_in(text))
        self._words = set(_WORD.findall(text.casefold()))

    def wording(self, line: str) -> str:
        """Returns a line with "#" for its numbers, and for the words that were typed."""
        form = _WORD.sub(lambda w: "#" if w[0].casefold() in self._words else w[0], shape(line))
        return _BLANKS.sub("#", form)

    def forms(self, line: str) -> set[str]:
        """Returns a line's shape and its wording. A typed word may stand in it by chance."""
        return {shape(line), *filter(has_words, [self.wording(line)])}


def shape(line: str) -> str:
    """Returns a line with "#" for its numbers."""
    return _NUMBER.sub("#", line.strip())


def numbers_in(text: str) -> list[float]:
    return [float(number.replace(",", ".")) for number in _NUMBER.findall(text)]


def has_words(line: str) -> bool:
    return bool(_WORD.search(line))


def is_request(line: str) -> bool:
    """Returns whether a line asks by its words, such as "Enter a number"."""
    return bool(_REQUEST.search(line))


def asks(line: str) -> bool:
    """Returns whether a line asks by its words or by its last character."""
    return line.rstrip().endswith((":", "?", ">", "=")) or is_request(line)


def screen_of(printed: str) -> Screen:
    """Returns the screen on which each read ends a line, as the Enter key does."""
    *before, end = printed.replace(PROMPT_MARK, "").split(READ_MARK)
    return Screen(list(map(_turn, before)), lines_of(end))


def screens_of(printed: str) -> Iterator[Screen]:
    """Yields that screen, then those on which a line of output goes on after a read."""
    yield screen_of(printed)
    seen = {printed}
    for goes_on in (lambda start: not asks(start), lambda start: True):
        if (joined := _joined(printed, goes_on)) not in seen:
            seen.add(joined)
            yield screen_of(joined)


def lines_of(text: str) -> list[str]:
    return tidied.split("\n") if (tidied := tidy(text)) else []


def without_prompts(printed: str, keeps_lines: bool = False) -> str:
    """Returns the output without plain prompts. `keeps_lines` drops only unfinished lines.

    Answer keys hold these texts, so they must stay as they are.
    """
    *before, end = _DECLARED_PROMPT.sub("", printed).replace(PROMPT_MARK, "").split(READ_MARK)
    kept = []
    for text in before:
        start = text.rstrip().rfind("\n") + 1
        is_prompt = _PLAINLY_ASKS.search(text[start:]) and not (keeps_lines and text[-1] == "\n")
        kept.append(text[:start] if is_prompt else text)
    return tidy("".join([*kept, end]))


def _turn(text: str) -> Turn:
    *finished, rest = (line.rstrip() for line in text.split("\n"))
    return Turn([*finished, rest] if rest else finished, is_open=bool(rest))


def _joined(printed: str, goes_on: Callable[[str], bool]) -> str:
    """Returns the output with unfinished lines moved behind the reads, to where they end."""
    *before, end = printed.split(READ_MARK)
    pieces: list[str] = []
    waiting: list[str] = []
    for text in before:
        shown, mark, declared = text.partition(PROMPT_MARK)
        finished, newline, start = shown.rpartition("\n")
        if newline:
            pieces += [*waiting, finished, newline]
            waiting = []
        (waiting if mark or goes_on(start) else pieces).append(start)
        pieces += [mark, declared, READ_MARK]
    return "".join([*pieces, *waiting, end])
