"""Plutonian Pebbles: the reference."""

from collections import Counter
from functools import cache


@cache
def change(stone: int) -> tuple[int, ...]:
    if stone == 0:
        return (1,)
    half, odd = divmod(len(str(stone)), 2)
    return (stone * 2024,) if odd else divmod(stone, 10**half)


def count(text: str, blinks: int) -> int:
    """Order never matters, so it is enough to know how often each number occurs."""
    stones: dict[int, int] = Counter(map(int, text.split()))
    for _ in range(blinks):
        before, stones = stones, {}
        for stone, copies in before.items():
            for new in change(stone):
                stones[new] = stones.get(new, 0) + copies
    return sum(stones.values())


def part_one(text: str) -> int:
    return count(text, 25)


def part_two(text: str) -> int:
    return count(text, 75)
