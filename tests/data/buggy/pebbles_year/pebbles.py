from functools import lru_cache


@lru_cache(maxsize=None)
def count(n, blinks):
    if blinks == 0:
        return 1
    if n == 0:
        return count(1, blinks - 1)
    half, odd = divmod(len(str(n)), 2)
    if odd:
        return count(n * 2023, blinks - 1)
    return count(n // 10**half, blinks - 1) + count(n % 10**half, blinks - 1)


def part_one(text):
    return sum(count(int(n), 25) for n in text.split())
