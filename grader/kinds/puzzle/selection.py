"""Decides which printed value answers which part: by the examples, then labels, then order."""

import math
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from grader.kinds.puzzle.printed import KEPT_REPEATS, UNLABELLED, Item, Selector, Style, as_number
from grader.values.compare import same

_FEW = 4
"""A value that is printed more often than this in one way is a running count."""
_RESULT = re.compile(r"answer|antwort|result|ergebnis|solution|l(ö|oe)sung|total|summe", re.I)


class Sample(NamedTuple):
    """What the program printed for one example."""

    text: str
    items: list[Item]
    ended: bool
    expected: dict[int, Any]
    """By the index of the part."""


class Gap(Enum):
    """Why a part has no selector."""

    ABSENT = auto()
    UNSEEN = auto()
    """The program never got that far."""
    UNCLEAR = auto()


class Selection:
    def __init__(self, samples: Sequence[Sample], style: Style, source: str) -> None:
        self._samples = samples
        self._style = style
        self._literals = set(re.findall(r"\d+", source))
        self._chosen: dict[int, Selector] = {}

    def choose(self, parts: Sequence[int], own: Sequence[int]) -> dict[int, Selector | Gap]:
        """Returns a selector or a gap for each part. `own` are those that this code is for."""
        ordered = [*own, *(part for part in parts if part not in own)]
        for step in (self._by_examples, self._by_label, self._by_some_examples):
            # One chance hit must not upset values that are as many as the parts.
            if (
                step == self._by_some_examples
                and len(self._columns()) == len(parts) - len(self._chosen) > 1
            ):
                break
            for part in ordered:
                if part not in self._chosen and (selector := step(part)):
                    self._chosen[part] = selector
        open_parts = [part for part in parts if part not in self._chosen]
        gap = self._by_order(open_parts, [p for p in own if p in open_parts], len(own) < len(parts))
        return {part: self._chosen.get(part, gap) for part in parts}

    def is_constant(self, selector: Selector) -> bool:
        picked = [item.text for s in self._samples if (item := selector.pick(s.items))]
        return len(picked) > 1 and len(set(picked)) == 1

    def _by_examples(self, part: int) -> Selector | None:
        examples = [sample for sample in self._samples if part in sample.expected]
        fitting = [
            (self._is_taken(selector), -_label_fit(item, part), not item.before, selector)
            for item, selector in self._candidates(examples[:1], part)
            if all(self._fits(selector, sample, part) for sample in examples)
        ]
        return min(fitting, key=lambda each: each[:-1])[-1] if fitting else None

    def _candidates(self, first: list[Sample], part: int) -> Iterator[tuple[Item, Selector]]:
        for sample in first:
            hits = [item for item in sample.items if self._is(item, sample.expected[part])]
            for item in hits if len(hits) <= 20 else (*hits[:10], *hits[-10:]):
                for pattern in (*self._patterns(item), Selector(self._style)):
                    yield from ((item, each) for each in self._positions(pattern, item, sample))

    def _patterns(self, item: Item) -> list[Selector]:
        """Returns ways to know an item again. The words after it may change, as in "1 loop"."""
        exact = Selector(self._style, item.label, item.before, item.after)
        loose = exact._replace(after=None)
        if not re.search(r"\w", item.before):
            return [exact]
        return [loose] if self._counts(loose) == self._counts(exact) else [exact, loose]

    def _positions(self, pattern: Selector, item: Item, sample: Sample) -> list[Selector]:
        """Returns selectors for an item. One from the start comes first, as it can stop a run."""
        matching = list(filter(pattern.matches, sample.items))
        index = next((n for n, each in enumerate(matching) if each is item), None)
        if index is None:
            return []
        positions = [index, index - len(matching)]
        if len(set(self._counts(pattern))) > 1 or len(matching) > _FEW:
            positions.sort(key=lambda position: position != -1)
        # One example cannot tell the answer from a running count that passes through it.
        reach = KEPT_REPEATS if len(self._samples) > 1 or len(matching) <= _FEW else 2
        return [pattern._replace(position=p) for p in positions if -reach <= p < reach]

    def _by_label(self, part: int) -> Selector | None:
        return self._only([c for c in self._columns() if c.label == part], 1)[0]

    def _by_some_examples(self, part: int) -> Selector | None:
        examples = [sample for sample in self._samples if part in sample.expected]
        columns = [c for c in self._columns() if c.label == UNLABELLED]
        return self._only([c for c in columns if any(self._fits(c, s, part) for s in examples)], 1)[
            0
        ]

    def _by_order(self, parts: list[int], own: list[int], is_dedicated: bool) -> Gap:
        """Chooses what it can, and returns what is true of the parts that remain."""
        columns = [column for column in self._columns() if column.label == UNLABELLED]
        ended = any(sample.ended for sample in self._samples)
        if not own:
            return Gap.ABSENT if ended else Gap.UNSEEN
        if is_dedicated and ended and columns and len(columns) != len(parts):
            parts, columns = own, columns[-len(own) :]
        elif len(columns) > len(parts):
            columns = [column for column in self._only(columns, len(parts)) if column]
            if not columns:
                return Gap.UNCLEAR
        if not columns and not self._chosen:
            return Gap.UNCLEAR
        chosen = self._chosen | dict(zip(parts, columns, strict=False))
        places = [self._place(chosen[part]) for part in sorted(chosen)]
        if columns and not is_dedicated and places != sorted(places):
            return Gap.UNCLEAR
        if self._is_doubtful(parts, columns):
            return Gap.UNCLEAR
        self._chosen = chosen
        return Gap.ABSENT if ended else Gap.UNSEEN

    def _is_doubtful(self, parts: list[int], columns: list[Selector]) -> bool:
        """Returns whether something speaks against giving the columns to the parts in order."""
        if len(columns) < len(parts):
            # Among values whose number varies, there may be an answer before the last one.
            lasts = [*columns, *(each for part, each in self._chosen.items() if part > parts[0])]
            if any(each.position < 0 and each.before == each.after == "" for each in lasts):
                return True
        if len(parts) < 2 or not columns:
            return False
        if len(columns) == 1:
            return self._closer((columns[0], parts[1]), (columns[0], parts[0]))
        # As with "Rocks: 9" and then "Load: 30", where the second is part 1's answer.
        worded = columns[0][1:4] != columns[1][1:4] and any(c.before for c in columns)
        second = (columns[1], parts[0])
        return worded and all(
            self._closer(second, pair) for pair in zip(columns[:2], parts, strict=False)
        )

    def _only(self, columns: list[Selector], count: int) -> Sequence[Selector | None]:
        """Returns exactly so many columns, if need be those that look most like results."""
        results = [c for c in columns if _RESULT.search(f"{c.before}")]
        once = [c for c in columns if c.position >= 0]
        bare = [c for c in once if c.before == c.after == ""]
        return next((c for c in (columns, results, once, bare) if len(c) == count), [None])

    def _columns(self) -> list[Selector]:
        """Returns the untaken values that each example prints in the same way, in order."""
        first = max(self._samples, key=lambda sample: (sample.ended, len(sample.items)))
        patterns = {i[1:]: i for i in first.items if not i.is_timing}
        columns = []
        for pattern in {self._patterns(item)[0]: None for item in list(patterns.values())[-200:]}:
            counts = set(self._counts(pattern))
            if len(counts) == 1 and max(counts) <= _FEW:
                columns += [pattern._replace(position=position) for position in range(max(counts))]
            elif min(counts):
                columns.append(pattern._replace(position=-1))
        columns = [c for c in columns if c.pick(first.items) and not self._is_taken(c)]
        telling = [column for column in columns if not self._is_incidental(column)]
        # An answer that is printed twice is one answer.
        repeated = {(c.label, self._values(c)): c for c in reversed(telling)}
        taken = {(UNLABELLED, self._values(each)) for each in self._chosen.values()}
        telling = [column for key, column in repeated.items() if key not in taken]
        labelled = {column.label for column in telling}
        # A labelled constant is still the answer of an unfinished part, as in "Part 2: 0".
        stubs = [c for c in columns if c.label not in (*labelled, UNLABELLED)]
        return sorted(telling + stubs, key=self._place)

    def _is_incidental(self, column: Selector) -> bool:
        """Returns whether a value is no answer, like the 25 of "after 25 blinks"."""
        picked = [(s, item) for s in self._samples if (item := column.pick(s.items))]
        if all(item.text == str(len(s.text.splitlines())) for s, item in picked):
            return len(picked) > 1 or self._style.echo
        whole = all(type(each) is int for s in self._samples for each in s.expected.values())
        if whole and all(re.search(r"\.\d*[1-9]\d*$|e-", item.text) for _, item in picked):
            return True  # A time without its unit.
        if len({item.text for _, item in picked}) > 1:
            return False
        is_alone = column.before == column.after == ""
        return not is_alone and (len(picked) > 1 or picked[0][1].text in self._literals)

    def _closer(self, one: tuple[Selector, int], other: tuple[Selector, int]) -> bool:
        """Returns whether, on every example, one column is nearer its part's answer."""

        def distance(sample: Sample, column: Selector, part: int) -> float:
            item, expected = column.pick(sample.items), sample.expected.get(part)
            if item is None or self._style.words or not isinstance(expected, int | float):
                return 0
            return abs(math.log(1 + abs(as_number(item.text))) - math.log(1 + abs(expected)))

        return all(distance(sample, *one) < distance(sample, *other) for sample in self._samples)

    def _values(self, column: Selector) -> tuple[str | None, ...]:
        return tuple(item and item.text for item in (column.pick(s.items) for s in self._samples))

    def _counts(self, pattern: Selector) -> list[int]:
        samples = [sample for sample in self._samples if sample.ended] or self._samples
        return [sum(map(pattern.matches, sample.items)) for sample in samples]

    def _place(self, selector: Selector) -> int:
        sample = max(self._samples, key=lambda sample: (sample.ended, len(sample.items)))
        item = selector.pick(sample.items)
        return next((n for n, each in enumerate(sample.items) if each is item), -1)

    def _is_taken(self, selector: Selector) -> bool:
        return self._place(selector) in map(self._place, self._chosen.values())

    def _fits(self, selector: Selector, sample: Sample, part: int) -> bool:
        item = selector.pick(sample.items)
        return item is not None and self._is(item, sample.expected[part])

    def _is(self, item: Item, expected: Any) -> bool:
        if self._style.words:
            return item.text == str(expected).strip()
        return not item.is_timing and same(expected, as_number(item.text))


def _label_fit(item: Item, part: int) -> int:
    return 0 if item.label == UNLABELLED else 1 if item.label == part else -1
