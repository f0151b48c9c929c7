"""Finds the numbers that a program prints, and picks one by a rule that knows no answer."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

UNLABELLED = -1
KEPT_REPEATS = 100
"""Of lines that differ only in their digits, so many are kept from the start, and from the end."""
_KEPT_FORMS = 300
_LONGEST_LINE = 400
_CHATTY = 1 << 20

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NUMBER = re.compile(
    r"(?<![\w.])-?(?:\d{1,3}(?:([,_'])\d{3})(?:\1\d{3})*(?![\d,]\d)|\d{1,3}(?:\.\d{3}){2,}"
    r"|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)(?!\w|\.\d)|(?:(?<=\.\.)|(?<=[A-Za-z]{4}))\d+\b",
    re.ASCII,
)
ORDINALS = (
    ("1", "one", "eins", "a", "i"),
    ("2", "two", "zwei", "b", "ii"),
    ("3", "three", "drei", "c", "iii"),
)
_FIRST_SECOND = ("first", "erste"), ("second", "zweite"), ("third", "dritte")
_ORDINAL = "|".join(word for words in ORDINALS for word in words)
# "Result 2" may be the answer 2, so such words label a part only if a value follows.
_LABEL = re.compile(
    rf"(?<![a-z])(?:(?:part|teil|star|stern|task|aufgabe|puzzle)[ _-]?({_ORDINAL})(?![a-z0-9])"
    r"|p([123])\b"
    r"|(?:answer|antwort|result|ergebnis|solution|lösung|loesung)[ _]?([123])(?=\s*[:=])"
    r"|(first|second|third|erste|zweite|dritte)r? (?=part|teil|star|stern|answer|antwort))",
    re.IGNORECASE,
)
_TIME_BEFORE = re.compile(
    r"\b(time|took|elapsed|runtime|\w*zeit|dauer|duration)\b[\w\s()]*[:=]?$", re.IGNORECASE
)
_TIME_AFTER = re.compile(r"([mnµμu]?s|secs?|(milli|micro|nano)?se[ck](ond|und)\w*)\b", re.I)
_DIGITS = re.compile(rb"[0-9]+")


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
        labels = [(found.span(), _part_of(found)) for found in _LABEL.finditer(line)]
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


def _part_of(label: re.Match[str]) -> int:
    word = label[label.lastindex or 0].lower()
    return next(n for n, words in enumerate(ORDINALS) if word in (*words, *_FIRST_SECOND[n]))


def part_named(text: str) -> set[int]:
    """Returns the parts that a piece of text or code names."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return {_part_of(found) for found in _LABEL.finditer(spaced)}


def as_number(text: str) -> int | float:
    digits = re.sub(r"[,_']", "", text.replace(".", "") if text.count(".") > 1 else text)
    return int(digits) if digits.lstrip("-").isdigit() else float(digits)


class Condenser:
    """Keeps the lines that may hold an answer, however much else is printed around them."""

    def __init__(self, given: str, until: Selector | None) -> None:
        self.answered = False
        """Whether the item that `until` picks has been printed."""
        self._until = until
        self._scanner = Scanner(until.style if until else Style(), given)
        self._matches = self._count = self._bytes = 0
        self._unfinished = b""
        self._first: list[tuple[int, bytes]] = []
        self._seen: dict[bytes, int] = {}
        self._last: dict[bytes, deque[tuple[int, bytes]]] = {}
        self._cut_off: int | None = None

    def add(self, data: bytes) -> None:
        self._bytes += len(data)
        data = self._unfinished + data.replace(b"\r", b"\n")
        finished, _, rest = data.rpartition(b"\n")
        self._unfinished = _shortened(rest)
        # Drawings of a grid can run to hundreds of megabytes.
        if self._bytes > _CHATTY and not any(digit in finished for digit in b"0123456789"):
            finished = finished[-_LONGEST_LINE:]
        for line in filter(None, finished.split(b"\n")):
            self._add_line(_shortened(line))

    def cut_off(self) -> None:
        """Stops keeping lines, as time is up. Later ones are still watched for the answer."""
        if self._cut_off is None:
            self._cut_off = self._count
            self._first.append((self._count, self._unfinished))

    def text(self) -> str:
        self.cut_off()
        kept = [*self._first, *(line for lines in self._last.values() for line in lines)]
        return b"\n".join(line for _, line in sorted(kept)).decode(errors="replace")

    def _add_line(self, line: bytes) -> None:
        form = _DIGITS.sub(b"0", line)
        if form not in self._seen and len(self._seen) >= _KEPT_FORMS:
            # Very many forms are debugging output, unless one looks like a result.
            short = len(form) < 80 and 0 < form.count(b"0") < 4
            form = form if short and len(self._seen) < 2 * _KEPT_FORMS else b""
        seen = self._seen[form] = self._seen.get(form, 0) + 1
        if self._cut_off is None:
            if seen <= KEPT_REPEATS:
                self._first.append((self._count, line))
            else:
                self._last.setdefault(form, deque(maxlen=KEPT_REPEATS)).append((self._count, line))
            self._count += 1
        if self._until and seen <= KEPT_REPEATS and not self.answered:
            items = self._scanner.items(line.decode(errors="replace"))
            self._matches += sum(map(self._until.matches, items))
            self.answered = self._matches > self._until.position


@dataclass(frozen=True)
class Condensing:
    """Makes a run's sieve, which stops the child once it has printed what `until` picks."""

    until: Selector | None

    def __call__(self, given: str) -> Condenser:
        return Condenser(given, self.until)


def _shortened(line: bytes) -> bytes:
    half = _LONGEST_LINE // 2
    return line if len(line) <= _LONGEST_LINE else line[: half - 3] + b"___" + line[-half:]
