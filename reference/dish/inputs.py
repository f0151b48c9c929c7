"""Platforms for Parabolic Reflector Dish. `size` is the longer side; real size is square."""

import random

from solution import SPINS, Platform

MAX_SIDE = 100
REAL_ROUND, REAL_FIXED = 0.20, 0.16
REAL_STARTS = range(80, 166)
REAL_PERIODS = range(9, 94)
MOST_SPINS = 200
"""Until the first repeat. It bounds the time that the taught method needs."""


def valid(text: str) -> bool:
    *rows, rest = text.split("\n")
    if rest or set(text) - set("O#.\n") or len({len(row) for row in rows}) != 1:
        return False
    return len(rows) <= MAX_SIDE and 1 <= len(rows[0]) <= MAX_SIDE


def draw(text: str, part: str, lang: str) -> str:
    import drawing  # Only here, so that generators do not load it.

    return drawing.draw(text, part, lang)


def platform(rng: random.Random, size: int) -> str:
    """Any platform. Below real size, it may be wide or tall, bare or crowded."""
    if size >= MAX_SIDE:
        return _scattered(rng, MAX_SIDE, MAX_SIDE, REAL_ROUND, REAL_FIXED)
    sides = [max(size, 1)] * 2
    sides[rng.randrange(2)] = max(rng.randint(size * 2 // 3, size), 1)
    return _scattered(rng, sides[0], sides[1], rng.uniform(0.15, 0.45), rng.uniform(0.08, 0.22))


def cycling(rng: random.Random, size: int) -> str:
    """A platform whose cycle shows bugs in the skip. Most random ones just come to rest."""
    best, best_merit = "", -2
    # Small platforms seldom have the best kind of cycle, so the search must end.
    for _ in range(max(20, 4 * size)):
        text = platform(rng, size)
        merit = _merit(text, size >= MAX_SIDE)
        if merit > best_merit:
            best, best_merit = text, merit
        if merit == 3:
            break
    return best


def _merit(text: str, is_real_size: bool) -> int:
    """From -1, unfit, to 3: stopping a spin early or late, or after 1,000, changes the load."""
    dish = Platform(text)
    states, start = dish.cycle(MOST_SPINS - 1)
    period = len(states) - start
    if not period or (is_real_size and not (start in REAL_STARTS and period in REAL_PERIODS)):
        return -1

    def load(spins: int) -> int:
        return dish.load(states[start + (spins - start) % period])

    return sum(load(spins) != load(SPINS) for spins in (SPINS - 1, SPINS + 1, 1000))


def _scattered(rng: random.Random, height: int, width: int, round_: float, fixed: float) -> str:
    def cell() -> str:
        chance = rng.random()
        return "O" if chance < round_ else "#" if chance < round_ + fixed else "."

    return "".join("".join(cell() for _ in range(width)) + "\n" for _ in range(height))
