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
    if domain.record:
        return tuple(draw(each, rng) for each in domain.record)
    if domain.grid:
        return _grid(domain.grid, rng, *(rng.randint(*side) for side in domain.sides))
    length = rng.randint(*domain.lengths) if length is None else length
    if domain.keys:
        return _keyed(domain, rng, length)
    if domain.items:
        return [draw(domain.items, rng) for _ in range(length)]
    if domain.word:
        return _word(domain, rng, length)
    return " ".join(_word(domain, rng, rng.randint(1, 6)) for _ in range(length))


def _grid(cell: Domain, rng: random.Random, rows: int, columns: int) -> list[list[Any]]:
    return [[draw(cell, rng) for _ in range(columns)] for _ in range(rows)]


def _keyed(domain: Domain, rng: random.Random, length: int, first: Sequence[Any] = ()) -> Any:
    """Returns a set or a dict with so many keys, as far as there are any, starting with `first`."""
    assert domain.keys
    keys = dict.fromkeys(first[:length])
    while len(keys) < min(length, domain.keys.variety):
        keys[draw(domain.keys, rng)] = None
    return {key: draw(domain.pairs[1], rng) for key in keys} if domain.pairs else set(keys)


def _word(domain: Domain, rng: random.Random, length: int) -> str:
    return "".join(rng.choice(domain.letters or string.ascii_lowercase) for _ in range(length))


def _edges(domain: Domain, rng: random.Random) -> list[Any]:
    if bounds := domain.whole or domain.decimal:
        low, high = bounds
        return list(dict.fromkeys(type(low)(n) for n in (0, 1, -1, low, high) if low <= n <= high))
    if domain.choice:
        return list(values.loads(domain.choice))
    if domain.record:
        return list(map(tuple, edge_rows(domain.record, rng)))
    if domain.grid:
        rows, columns = ([n for n in (0, 1, a, b) if a <= n <= b] for a, b in domain.sides)
        shapes = dict.fromkeys((height, width) for height in rows for width in columns)
        even = [[draw(domain.grid, rng)] * columns[-1]] * rows[-1]
        return [*(_grid(domain.grid, rng, *shape) for shape in shapes), even]
    shortest, longest = domain.lengths
    few = min(max(shortest, 3), longest)
    edges = [draw(domain, rng, n) for n in (0, 1, shortest, longest) if shortest <= n <= longest]
    if domain.keys:
        inner = _edges(domain.keys, rng)
        edges.append(_keyed(domain, rng, min(max(len(inner), few), longest), inner))
        if domain.pairs:
            edges.append(dict.fromkeys(draw(domain, rng, few), draw(domain.pairs[1], rng)))
    elif domain.items:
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
    if domain.inner:
        return _allows_collection(domain, value)
    if type(value) is not str:
        return False
    fewest, most = domain.lengths
    letters = set(domain.letters or string.ascii_lowercase)
    if domain.word:
        return fewest <= len(value) <= most and letters.issuperset(value)
    words = value.split(" ") if value else []
    return fewest <= len(words) <= most and all(w and letters.issuperset(w) for w in words)


def _allows_collection(domain: Domain, value: Any) -> bool:
    cls: Any = tuple if domain.record else dict if domain.pairs else set if domain.members else list
    if type(value) is not cls:
        return False
    if domain.record:
        return len(value) == len(domain.record) and all(map(allows, domain.record, value))
    fewest, most = domain.sides[0] if domain.grid else domain.lengths
    if not fewest <= len(value) <= most:
        return False
    if domain.pairs:
        return all(all(map(allows, domain.pairs, pair)) for pair in value.items())
    if domain.grid and value:
        if any(type(row) is not list for row in value):
            return False
        (narrowest, widest), widths = domain.sides[1], set(map(len, value))
        if len(widths) > 1 or not narrowest <= min(widths) <= widest:
            return False
    items = (each for row in value for each in row) if domain.grid else value
    return all(allows(domain.inner[0], each) for each in items)
