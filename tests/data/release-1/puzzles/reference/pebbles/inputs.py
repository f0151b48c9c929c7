"""Rows of stones for Plutonian Pebbles. `size` is the number of stones, kept within 1 to 10."""

import random
import re

MAX_STONES, MAX_DIGITS = 10, 7


def valid(text: str) -> bool:
    stone = rf"(0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}})"
    return re.fullmatch(rf"{stone}( {stone}){{0,{MAX_STONES - 1}}}\n", text) is not None


def draw(text: str, part: str, lang: str) -> str:
    import drawing  # Only here, so that generators do not load it.

    return drawing.draw(text, part, lang)


def stones(rng: random.Random, size: int) -> str:
    """Numbers of all lengths. A short row gets the long ones, whose answers vary most."""
    lengths = (MAX_DIGITS - index % MAX_DIGITS for index in range(_count(size)))
    return _line(rng, [_number(rng, digits) for digits in lengths])


def awkward(rng: random.Random, size: int) -> str:
    """Repeated stones, and stones with zeros where they split."""
    row = [_number(rng, rng.randint(5, MAX_DIGITS))]
    while len(row) < _count(size):
        half = rng.randint(1, 3)
        # The right half is 0, or has a leading zero.
        padded = _number(rng, half) * 10**half + rng.randrange(10 ** (half - 1))
        power = 10 ** rng.randrange(MAX_DIGITS)
        row.append(rng.choice([rng.choice(row), rng.choice(row), padded, padded, power, power - 1]))
    return _line(rng, row)


def _count(size: int) -> int:
    return min(max(size, 1), MAX_STONES)


def _number(rng: random.Random, digits: int) -> int:
    return rng.randrange(10 ** (digits - 1) if digits > 1 else 0, 10**digits)


def _line(rng: random.Random, row: list[int]) -> str:
    rng.shuffle(row)
    return " ".join(map(str, row)) + "\n"
