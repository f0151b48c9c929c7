"""Keeps the printed lines that may hold an answer, while a program runs in a worker."""

import re
from collections import deque
from dataclasses import dataclass

from grader.kinds.puzzle.printed import Scanner, Selector, Style

KEPT_REPEATS = 100
"""Of lines that differ only in their digits, so many are kept from the start, and from the end."""
_KEPT_FORMS = 300
_LONGEST_LINE = 400
_CHATTY = 1 << 20
_DIGITS = re.compile(rb"[0-9]+")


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
