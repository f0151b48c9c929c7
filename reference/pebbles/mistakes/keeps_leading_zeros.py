# parts: part_one, part_two
# en: The right half loses its leading zeros: 3007 splits into 30 and 7, not 30 and 07. Turn each half into a number.
# de: Die rechte Hälfte verliert ihre führenden Nullen: Aus 3007 werden 30 und 7, nicht 30 und 07. Wandle jede Hälfte in eine Zahl um.
from collections import Counter
from functools import cache


@cache
def change(stone, by_value):
    if int(stone) == 0 if by_value else stone == "0":
        return ("1",)
    half, odd = divmod(len(stone), 2)
    return (str(int(stone) * 2024),) if odd else (stone[:half], stone[half:])


def total(text, blinks, by_value=False):
    stones = Counter(text.split())
    for _ in range(blinks):
        before, stones = stones, {}
        for stone, copies in before.items():
            for new in change(stone, by_value):
                stones[new] = stones.get(new, 0) + copies
    return sum(stones.values())


def part_one(text):
    return total(text, 25)


def part_two(text):
    return total(text, 75)


def part_one__knows_00(text):
    return total(text, 25, True)


def part_two__knows_00(text):
    return total(text, 75, True)
