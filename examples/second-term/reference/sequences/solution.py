from itertools import count


def collatz(number):
    """Yields the Collatz sequence down to 1. Below 1, raises "<number> is not positive"."""
    if number < 1:
        raise ValueError(f"{number} is not positive")
    yield number
    while number != 1:
        number = 3 * number + 1 if number % 2 else number // 2
        yield number


def primes_from(start):
    """Yields all primes that are not below `start`."""
    return (n for n in count(max(start, 2)) if all(n % each for each in range(2, n)))
