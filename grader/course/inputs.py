"""Inputs that are declared in `tasks.yaml`: their edge cases, and random ones.

Released courses depend on every use of `rng` here: changing one would change their cases.
"""

import math
import random
import string
from collections.abc import Sequence
from typing import Any

from grader import values
from grader.course.model import Domain


def edge_rows(domains: Sequence[Domain], rng: random.Random) -> list[list[Any]]:
    """Returns argument lists that between them hold every edge case of every argument."""
    edges = [_edges(domain, rng) for domain in domains]
    rows = []
    for n in range(max(map(len, edges), default=0)):
        pairs = zip(domains, edges, strict=True)
        rows.append([own[n] if n < len(own) else draw(domain, rng) for domain, own in pairs])
    return list({values.dumps(row): row for row in rows}.values())


def draw(domain: Domain, rng: random.Random, length: int | None = None) -> Any:
    """Returns a random value of the domain. A list or text has `length`, if that is given."""
    if domain.whole:
        return rng.randint(*domain.whole)
    if domain.decimal:
        low, high = domain.decimal
        # Short enough to read on a page, however narrow the range.
        digits = 4 - math.floor(math.log10(high - low)) if 0 < high - low < math.inf else 0
        return min(max(round(rng.uniform(low, high), max(digits, 1)), low), high)
    if domain.choice:
        return rng.choice(values.loads(domain.choice))
    length = rng.randint(*domain.lengths) if length is None else length
    if domain.items:
        return [draw(domain.items, rng) for _ in range(length)]
    if domain.word:
        return _word(domain, rng, length)
    return " ".join(_word(domain, rng, rng.randint(1, 6)) for _ in range(length))


def _word(domain: Domain, rng: random.Random, length: int) -> str:
    return "".join(rng.choice(domain.letters or string.ascii_lowercase) for _ in range(length))


def _edges(domain: Domain, rng: random.Random) -> list[Any]:
    if bounds := domain.whole or domain.decimal:
        low, high = bounds
        return list(dict.fromkeys(type(low)(n) for n in (0, 1, -1, low, high) if low <= n <= high))
    if domain.choice:
        return list(values.loads(domain.choice))
    shortest, longest = domain.lengths
    few = min(max(shortest, 3), longest)
    edges = [draw(domain, rng, n) for n in (0, 1, shortest, longest) if shortest <= n <= longest]
    if domain.items:
        inner = _edges(domain.items, rng)
        edges.append([draw(domain.items, rng)] * few)
        edges.append((inner * longest)[: max(len(inner), few)][:longest])
        if (bounds := domain.items.whole or domain.items.decimal) and bounds[0] <= -1 <= bounds[1]:
            field = "whole" if domain.items.whole else "decimal"
            negative = domain.items.model_copy(update={field: (bounds[0], type(bounds[0])(-1))})
            edges.append([draw(negative, rng) for _ in range(few)])
    else:
        separator = "" if domain.word else " "
        edges.append(separator.join([draw(domain, rng, 1)] * few))
    return edges


def allows(domain: Domain, value: Any) -> bool:
    """Returns whether a value is within the domain."""
    if bounds := domain.whole or domain.decimal:
        return type(value) is (int if domain.whole else float) and bounds[0] <= value <= bounds[1]
    if domain.choice:
        return values.dumps(value) in map(values.dumps, values.loads(domain.choice))
    fewest, most = domain.lengths
    if items := domain.items:
        is_list = type(value) is list and fewest <= len(value) <= most
        return is_list and all(allows(items, each) for each in value)
    letters = set(domain.letters or string.ascii_lowercase)
    if domain.word:
        return fewest <= len(value) <= most and letters.issuperset(value)
    words = value.split(" ") if value else []
    return fewest <= len(words) <= most and all(w and letters.issuperset(w) for w in words)
