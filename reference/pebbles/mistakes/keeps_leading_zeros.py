# parts: part_one, part_two
# en: The right half loses its leading zeros: 3007 splits into 30 and 7, not 30 and 07. Turn each half into a number.
# de: Die rechte Hälfte verliert ihre führenden Nullen: Aus 3007 werden 30 und 7, nicht 30 und 07. Wandle jede Hälfte in eine Zahl um.
from functools import cache


@cache
def count(stone, blinks, by_value):
    if blinks == 0:
        return 1
    if int(stone) == 0 if by_value else stone == "0":
        return count("1", blinks - 1, by_value)
    if len(stone) % 2 == 0:
        half = len(stone) // 2
        return count(stone[:half], blinks - 1, by_value) + count(stone[half:], blinks - 1, by_value)
    return count(str(int(stone) * 2024), blinks - 1, by_value)


def total(text, blinks, by_value=False):
    return sum(count(stone, blinks, by_value) for stone in text.split())


def part_one(text):
    return total(text, 25)


def part_two(text):
    return total(text, 75)


def part_one__knows_00(text):
    return total(text, 25, True)


def part_two__knows_00(text):
    return total(text, 75, True)
