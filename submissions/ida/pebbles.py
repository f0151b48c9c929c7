from collections import defaultdict


def go(text, n):
    have = defaultdict(int)
    for word in text.split():
        have[word] += 1
    for _ in range(n):
        now = defaultdict(int)
        for word, k in have.items():
            mid = len(word) // 2
            if word == "0":
                now["1"] += k
            elif len(word) % 2:
                now[str(int(word) * 2024)] += k
            else:
                now[word[:mid]] += k
                now[word[mid:].lstrip("0") or "0"] += k
        have = now
    return sum(have.values())


def part_one(text):
    return go(text, 25)


def part_two(text):
    return go(text, 75)
