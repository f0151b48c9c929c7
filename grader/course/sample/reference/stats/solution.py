"""The reference. Every expected answer is computed by it."""

import statistics


def mean(numbers: list[int]) -> float:
    return statistics.fmean(numbers)


def median(numbers: list[int]) -> float:
    return statistics.median(numbers)
