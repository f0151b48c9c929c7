"""Find the positions of any two entries that add up to the target."""

from itertools import combinations


def pair_with_sum(items: list[int], target: int) -> tuple[int, int]:
    places = combinations(range(len(items)), 2)
    return next((i, j) for i, j in places if items[i] + items[j] == target)
