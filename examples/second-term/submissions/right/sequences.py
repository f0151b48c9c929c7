def collatz(n):
    if n <= 0:
        raise ValueError(str(n) + " is not positive")
    values = [n]
    while values[-1] > 1:
        values.append(values[-1] // 2 if values[-1] % 2 == 0 else 3 * values[-1] + 1)
    return iter(values)


def primes_from(n):
    while True:
        if n > 1 and not [d for d in range(2, n) if n % d == 0]:
            yield n
        n += 1
