"""Generators, which tasks.yaml names with `generate:`, and the task's promises."""

import random


def numbers(rng: random.Random, size: int) -> tuple[list[int]]:
    """Return a tuple of arguments, or a text. Take all chance from `rng`."""
    return ([rng.randint(-1000, 1000) for _ in range(rng.randint(1, size))],)


def valid(values: list[int]) -> bool:
    """What students may rely on. `grader verify` checks it for every case."""
    return len(values) > 0
