def collatz(n):
    if n <= 0:
        raise ValueError("must be positive")
    while True:
        yield n
        n = n // 2 if n % 2 == 0 else 3 * n + 1


def primes_from(start):
    return [n for n in range(max(start, 2), start + 100) if all(n % d for d in range(2, n))]
