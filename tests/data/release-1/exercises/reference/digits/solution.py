"""Add up the digits of a number that is not negative."""


def digit_sum(n: int) -> int:
    return sum(map(int, str(n)))
