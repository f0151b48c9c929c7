# Day 11 - Amira
from collections import Counter


def blink(stones):
    new = Counter()
    for stone, n in stones.items():
        s = str(stone)
        if stone == 0:
            new[1] += n
        elif len(s) % 2 == 0:
            new[int(s[:len(s) // 2])] += n
            new[int(s[len(s) // 2:])] += n
        else:
            new[stone * 2024] += n
    return new


def solve(text, times):
    stones = Counter(int(x) for x in text.split())
    for _ in range(times):
        stones = blink(stones)
    return sum(stones.values())


def part_one(text):
    return solve(text, 25)


def part_two(text):
    return solve(text, 75)
