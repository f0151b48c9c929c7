"""Inputs that are declared in `tasks.yaml`: their edge cases, and random ones.

Released courses depend on every use of `rng` here: changing one would change their cases.
"""

import math
import random
from collections.abc import Sequence
from typing import Any

from grader import values
from grader.course.model import Kind

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def edge_rows(kinds: Sequence[Kind], rng: random.Random) -> list[list[Any]]:
    """Argument lists that between them hold every edge case of every argument."""
    edges = [_edges(kind, rng) for kind in kinds]
    rows = [
        [
            own[n] if n < len(own) else draw(kind, rng)
            for kind, own in zip(kinds, edges, strict=True)
        ]
        for n in range(max(map(len, edges), default=0))
    ]
    return list({values.dumps(row): row for row in rows}.values())


def draw(kind: Kind, rng: random.Random, length: int | None = None) -> Any:
    if kind.whole:
        return rng.randint(*kind.whole)
    if kind.decimal:
        low, high = kind.decimal
        # Short enough to read on a page, however narrow the range.
        digits = 4 - math.floor(math.log10(high - low)) if 0 < high - low < math.inf else 0
        return min(max(round(rng.uniform(low, high), max(digits, 1)), low), high)
    if kind.choice:
        return rng.choice(values.loads(kind.choice))
    length = rng.randint(*kind.lengths) if length is None else length
    if kind.items:
        return [draw(kind.items, rng) for _ in range(length)]
    if kind.word:
        return "".join(rng.choice(kind.letters or _LETTERS) for _ in range(length))
    return " ".join(_word(kind, rng) for _ in range(length))


def _word(kind: Kind, rng: random.Random) -> str:
    return "".join(rng.choice(kind.letters or _LETTERS) for _ in range(rng.randint(1, 6)))


def _edges(kind: Kind, rng: random.Random) -> list[Any]:
    if bounds := kind.whole or kind.decimal:
        low, high = bounds
        return list(dict.fromkeys(type(low)(n) for n in (0, 1, -1, low, high) if low <= n <= high))
    if kind.choice:
        choices: list[Any] = values.loads(kind.choice)
        return choices
    shortest, longest = kind.lengths
    few = min(max(shortest, 3), longest)
    edges = [draw(kind, rng, n) for n in (0, 1, shortest, longest) if shortest <= n <= longest]
    if kind.items:
        inner = _edges(kind.items, rng)
        edges += [
            [draw(kind.items, rng)] * few,
            (inner * longest)[: max(len(inner), few)][:longest],
        ]
        if (bounds := kind.items.whole or kind.items.decimal) and bounds[0] <= -1 <= bounds[1]:
            field = "whole" if kind.items.whole else "decimal"
            negative = kind.items.model_copy(update={field: (bounds[0], type(bounds[0])(-1))})
            edges.append([draw(negative, rng) for _ in range(few)])
    else:
        edges.append(draw(kind, rng, 1) * few if kind.word else " ".join([_word(kind, rng)] * few))
    return edges


def as_lines(row: Sequence[Any]) -> str:
    """What a person would type into a program: a line for each value."""
    return "".join(f"{' '.join(map(str, v)) if type(v) is list else v}\n" for v in row)
