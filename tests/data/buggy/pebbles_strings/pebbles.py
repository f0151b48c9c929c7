from collections import Counter


def part_one(text):
    steine = Counter(text.split())
    for i in range(25):
        neu = Counter()
        for s, n in steine.items():
            if s == "0":
                neu["1"] += n
            elif len(s) % 2 == 0:
                neu[s[:len(s) // 2]] += n
                neu[s[len(s) // 2:]] += n
            else:
                neu[str(int(s) * 2024)] += n
        steine = neu
    return sum(steine.values())
