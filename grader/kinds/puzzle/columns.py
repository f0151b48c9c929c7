"""Lines up what a program printed for several inputs: a column is one value of each run."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from grader.kinds.puzzle.fit import Fit, fit_of
from grader.kinds.puzzle.printed import UNLABELLED, Item, Selector, Style
from grader.kinds.puzzle.sieve import KEPT_REPEATS
from grader.kinds.trial import NO_ANSWER
from grader.values.compare import same

_FEW = 4
"""A value that is printed more often than this in one way is a running count."""
_MOST_PATTERNS = 200
_MOST_HITS = 10


class Sample(NamedTuple):
    """What the program printed for one input."""

    text: str
    items: list[Item]
    ended: bool
    expected: dict[int, Any]
    """By the index of the part."""


class Standing(Enum):
    ONCE = auto()
    LAST = auto()
    """The end of a running count."""
    INNER = auto()
    """Amid others of its form. Nobody would take it for an answer, if it were not right."""


class Column(NamedTuple):
    selector: Selector
    standing: Standing
    label: int
    place: int
    """Among all values of the longest output."""
    texts: tuple[str | None, ...]
    fits: dict[int, Fit]
    is_incidental: bool
    """Whether it plainly is no answer, like the 25 of "after 25 blinks"."""
    from_end: Selector | None
    """Another rule that picks the same values here, and might not on other inputs."""

    @property
    def is_constant(self) -> bool:
        texts = list(filter(None, self.texts))
        return len(texts) > 1 and len(set(texts)) == 1

    @property
    def owners(self) -> list[int]:
        """The parts whose answers it is shown to be."""
        shares = {part: fit.share for part, fit in self.fits.items() if fit.is_confirmed}
        return [part for part, share in shares.items() if share == max(shares.values())]


class Table:
    def __init__(self, samples: Sequence[Sample], style: Style) -> None:
        self._samples, self._style = samples, style
        self._ended = [sample for sample in samples if sample.ended] or samples
        self._longest = max(self._ended, key=lambda sample: len(sample.items))
        self._parts = sorted({part for sample in samples for part in sample.expected})
        self._matches: dict[Selector, list[list[Item]]] = {}

    def columns(self) -> list[Column]:
        """Returns each column once, in the order of printing."""
        found: dict[tuple[int, ...], Column] = {}
        for pattern, position, standing in (*self._by_form(), *self._by_answer()):
            items = [_at(each, position) for each in self._matching(pattern)]
            if any(items) and (key := tuple(map(id, items))) not in found:
                found[key] = self._column(pattern, position, standing, items)
        return sorted(found.values(), key=lambda column: column.place)

    def _by_form(self) -> Iterator[tuple[Selector, int, Standing]]:
        forms = {
            i[1:]: i for s in (*self._ended, self._longest) for i in s.items if not i.is_timing
        }
        for pattern in dict.fromkeys(map(self._pattern, list(forms.values())[-_MOST_PATTERNS:])):
            counts = self._counts(pattern)
            if 2 * counts[0] > counts.total():
                continue  # Most runs do not print it.
            if len(usual := counts.keys() - {0}) == 1 and max(usual) <= _FEW:
                yield from ((pattern, position, Standing.ONCE) for position in range(max(usual)))
            else:
                yield pattern, -1, Standing.LAST
                yield from ((pattern, position, Standing.INNER) for position in (0, -2))

    def _by_answer(self) -> Iterator[tuple[Selector, int, Standing]]:
        """Yields the places where a right answer stands in one of the first runs."""
        # One input cannot tell the answer from a running count that passes through it.
        reach = KEPT_REPEATS if len(self._samples) > 1 else 2
        for number, sample in enumerate(self._samples[:_FEW]):
            wanted = sample.expected.values()
            hits = [i for i in sample.items if any(self._is(w, self._value(i)) for w in wanted)]
            for item in (*hits[:_MOST_HITS], *hits[_MOST_HITS:][-_MOST_HITS:]):
                for pattern in (
                    () if item.is_timing else (self._pattern(item), Selector(self._style))
                ):
                    matching = list(map(id, self._matching(pattern)[number]))
                    index = matching.index(id(item))
                    positions = (p for p in (index, index - len(matching)) if -reach <= p < reach)
                    yield from ((pattern, position, Standing.INNER) for position in positions)

    def _pattern(self, item: Item) -> Selector:
        """Returns how to know an item again. The words after it may change, as in "1 loop"."""
        exact = Selector(self._style, item.label, item.before, item.after)
        loose = exact._replace(after=None)
        if not re.search(r"\w", item.before):
            return exact
        is_single = max(self._counts(loose)) == 1
        return loose if is_single or self._counts(loose) == self._counts(exact) else exact

    def _column(
        self, pattern: Selector, position: int, standing: Standing, items: list[Item | None]
    ) -> Column:
        shown = items[next(n for n, each in enumerate(self._samples) if each is self._longest)]
        places = (n for n, each in enumerate(self._longest.items) if each is shown)
        is_bare = standing is Standing.ONCE and not re.search(r"\w", pattern.before or "")
        from_end = pattern._replace(position=position - max(self._counts(pattern)))
        return Column(
            selector=pattern._replace(position=position),
            standing=standing,
            label=UNLABELLED if pattern.label is None else pattern.label,
            place=next(places, len(self._longest.items)),
            texts=tuple(item and item.text for item in items),
            fits={part: self._fit(part, items) for part in self._parts},
            is_incidental=self._is_incidental(pattern, items),
            from_end=from_end if is_bare and self._longest.ended else None,
        )

    def _fit(self, part: int, items: list[Item | None]) -> Fit:
        pairs = [
            (s, item) for s, item in zip(self._samples, items, strict=True) if part in s.expected
        ]
        got = [self._value(item) if item else NO_ANSWER for _, item in pairs]
        return fit_of([sample.expected[part] for sample, _ in pairs], got, self._is)

    def _is_incidental(self, pattern: Selector, items: list[Item | None]) -> bool:
        picked = [(s, item.text) for s, item in zip(self._samples, items, strict=True) if item]
        if all(text == str(len(s.text.splitlines())) for s, text in picked):
            return len(picked) > 1 or self._style.echo
        whole = all(type(each) is int for s in self._samples for each in s.expected.values())
        if whole and all(re.search(r"\.\d*[1-9]\d*$|e-", text) for _, text in picked):
            return True  # A time without its unit.
        is_alone = not (pattern.before or pattern.after)
        return not is_alone and len(picked) > 1 and len({text for _, text in picked}) == 1

    def _matching(self, pattern: Selector) -> list[list[Item]]:
        if pattern not in self._matches:
            self._matches[pattern] = [list(filter(pattern.matches, s.items)) for s in self._samples]
        return self._matches[pattern]

    def _counts(self, pattern: Selector) -> Counter[int]:
        """Returns in how many finished runs the pattern stands never, once, twice and so on."""
        pairs = zip(self._samples, self._matching(pattern), strict=True)
        return Counter(len(items) for s, items in pairs if s.ended or not self._longest.ended)

    def _value(self, item: Item) -> Any:
        return self._style.value(item.text)

    def _is(self, expected: Any, got: Any) -> bool:
        return got == str(expected).strip() if self._style.words else same(expected, got)


def _at(items: list[Item], position: int) -> Item | None:
    return items[position] if -len(items) <= position < len(items) else None
