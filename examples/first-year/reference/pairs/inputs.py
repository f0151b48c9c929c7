import random
from itertools import combinations


def with_pair(rng: random.Random, size: int) -> tuple[list[int], int]:
    items = rng.sample(range(10 * size), size)
    if rng.random() < 0.5:
        return items, items[-1] + rng.choice(items[:-1])
    # Half the target is there too, but only once.
    middle = items[0]
    return [*items, middle - 20 * size, middle + 20 * size], 2 * middle


def valid(items: list[int], target: int) -> bool:
    return any(sum(pair) == target for pair in combinations(items, 2))
