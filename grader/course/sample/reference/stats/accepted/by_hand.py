"""Another right solution. `grader verify` checks that it earns full marks."""


def mean(numbers: list[int]) -> float:
    return sum(numbers) / len(numbers)


def median(numbers: list[int]) -> float:
    ordered = sorted(numbers)
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2
