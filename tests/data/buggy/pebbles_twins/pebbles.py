from collections import defaultdict


def children(stone, n):
    s = str(stone)
    if stone == 0:
        return {1: n}
    if len(s) % 2 == 0:
        return {int(s[:len(s) // 2]): n, int(s[len(s) // 2:]): n}
    return {stone * 2024: n}


def part_two(text):
    counts = defaultdict(int)
    for word in text.split():
        counts[int(word)] += 1
    for _ in range(75):
        new = defaultdict(int)
        for stone in counts:
            for child, n in children(stone, counts[stone]).items():
                new[child] += n
        counts = new
    return sum(counts.values())
