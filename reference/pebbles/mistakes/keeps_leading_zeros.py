# parts: part_one, part_two
# en: The right half loses its leading zeros: 3007 splits into 30 and 7, not 30 and 07. Turn each half into a number.
# de: Die rechte Hälfte verliert ihre führenden Nullen: Aus 3007 werden 30 und 7, nicht 30 und 07. Wandle jede Hälfte in eine Zahl um.
from functools import cache


@cache
def count(stone, blinks):
    if blinks == 0:
        return 1
    if stone == "0":
        return count("1", blinks - 1)
    if len(stone) % 2 == 0:
        half = len(stone) // 2
        return count(stone[:half], blinks - 1) + count(stone[half:], blinks - 1)
    return count(str(int(stone) * 2024), blinks - 1)


def part_one(text):
    return sum(count(stone, 25) for stone in text.split())


def part_two(text):
    return sum(count(stone, 75) for stone in text.split())
