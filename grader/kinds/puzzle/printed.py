"""Finds the numbers that a program prints, and picks one by a rule that knows no answer."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from grader.kinds.puzzle.names import labels_in

UNLABELLED = -1

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NUMBER = re.compile(
    r"(?<![\w.])-?(?:\d{1,3}(?:([,_'])\d{3})(?:\1\d{3})*(?![\d,]\d)|\d{1,3}(?:\.\d{3}){2,}"
    r"|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)(?!\w|\.\d)|(?:(?<=\.\.)|(?<=[A-Za-z]{4}))\d+\b",
    re.ASCII,
)
_TIME_BEFORE = re.compile(
    r"\b(time|took|elapsed|runtime|\w*zeit|dauer|duration)\b[\w\s()]*[:=]?$", re.IGNORECASE
)
_TIME_AFTER = re.compile(r"([mnµμu]?s|secs?|(milli|micro|nano)?se[ck](ond|und)\w*)\b", re.I)


class Item(NamedTuple):
    """A printed value and its surroundings."""

    text: str
    label: int
    """The index of the part that a label names for it."""
    before: str
    after: str

    @property
    def is_timing(self) -> bool:
        return bool(_TIME_BEFORE.search(self.before) or _TIME_AFTER.match(self.after))


class Style(NamedTuple):
    """How output is cut into items."""

    words: bool = False
    """Whether an answer is the rest of a line, and not a number."""
    echo: bool = False
    """Whether the program first repeats its input."""
    has_groups: bool = False
    """Whether one dot before three digits groups them, as in German, and starts no decimals."""

    def value(self, text: str) -> str | int | float:
        if self.words:
            return text
        return as_number(text.replace(".", "") if self.has_groups and is_dotted(text) else text)


class Selector(NamedTuple):
    """Picks one item. A field that is None matches all but timings."""

    style: Style
    label: int | None = None
    before: str | None = None
    after: str | None = None
    position: int = 0
    """Among the matching items; negative counts from the end."""

    def matches(self, item: Item) -> bool:
        if self.before is None:
            return not item.is_timing
        return (
            item.before == self.before
            and self.label in (None, item.label)
            and self.after in (None, item.after)
        )

    def pick(self, items: list[Item]) -> Item | None:
        matching = list(filter(self.matches, items))
        return matching[self.position] if -len(matching) <= self.position < len(matching) else None


class Scanner:
    def __init__(self, style: Style, given: str) -> None:
        self._style = style
        self._echo = deque(filter(None, map(str.strip, given.split("\n") if style.echo else ())))
        self._section = UNLABELLED

    def items(self, text: str) -> list[Item]:
        return [item for line in text.split("\n") for item in self._line(line)]

    def _line(self, line: str) -> Iterator[Item]:
        if not (line := _COLOUR.sub("", line).strip()):
            return
        if self._echo and line == self._echo[0]:
            self._echo.popleft()
            return
        labels = labels_in(line)
        spans = list(self._spans(line, [span for span, _ in labels]))
        if labels and not spans:
            self._section = labels[-1][1]  # A heading, which holds until the next.
        label_follows = bool(labels and spans) and spans[0][0] < labels[0][0][0]
        for index, (start, end) in enumerate(spans):
            if label_follows:
                near = [part for span, part in labels if span[0] > start][:1]
            else:
                near = [part for span, part in labels if span[0] < start][-1:]
            before = line[spans[index - 1][1] if index else 0 : start]
            after = line[end : spans[index + 1][0] if index + 1 < len(spans) else None]
            label = near[0] if near else self._section
            # A space marks that another value stands on that side.
            # Few words, since the rest of a sentence may depend on the input.
            before, after = " ".join(_words(before)[-3:])[-60:], " ".join(_words(after)[:2])[:60]
            before, after = before or " " * bool(index), after or " " * (index + 1 < len(spans))
            yield Item(line[start:end], label, before, after)

    def _spans(self, line: str, labels: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        if self._style.words:
            if not line.endswith(":"):
                yield len(line) - len(line.rpartition(": ")[2].lstrip()), len(line)
            return
        for found in _NUMBER.finditer(line):
            if not any(start <= found.start() < end for start, end in labels):
                yield found.span()


def _words(text: str) -> list[str]:
    """Returns the words without padding, or timings such as `12ms`, which vary by the run."""
    return re.sub(r"[\d.]*\d[mnµμu]?s\b", "#s", text).split()


def is_dotted(text: str) -> bool:
    return bool(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text))


def as_number(text: str) -> int | float:
    digits = re.sub(r"[,_']", "", text.replace(".", "") if text.count(".") > 1 else text)
    return int(digits) if digits.lstrip("-").isdigit() else float(digits)
