"""Advent of Code, day 11. By Greta. Second try."""


def rules(stone):
    digits = str(stone)
    if stone == 0:
        return [1]
    if len(digits) % 2 == 0:
        return [int(digits[:len(digits) // 2]), int(digits[len(digits) // 2:])]
    return [stone * 2024]


def count(text, blinks):
    amounts = {}
    for number in text.split():
        amounts[int(number)] = amounts.get(int(number), 0) + 1
    for blink in range(blinks):
        following = {}
        for stone in amounts:
            for new in rules(stone):
                following[new] = following.get(new, 0) + amounts[stone]
        amounts = following
    return sum(amounts.values())


def part_one(text):
    return count(text, 25)


def part_two(text):
    return count(text, 75)
