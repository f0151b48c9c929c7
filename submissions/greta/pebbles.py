"""Advent of Code, day 11. By Greta."""


def rules(stone):
    digits = str(stone)
    if stone == 0:
        return [1]
    if len(digits) % 2 == 0:
        return [int(digits[:len(digits) // 2]), int(digits[len(digits) // 2:])]
    return [stone * 2024]


def part_one(text):
    stones = [int(number) for number in text.split()]
    for blink in range(25):
        stones = [new for stone in stones for new in rules(stone)]
    return len(stones)
