stones = [int(x) for x in open("input.txt").read().split()]

for blink in range(1, 25):
    new = []
    for s in stones:
        t = str(s)
        if s == 0:
            new.append(1)
        elif len(t) % 2 == 0:
            new += [int(t[:len(t) // 2]), int(t[len(t) // 2:])]
        else:
            new.append(s * 2024)
    stones = new

print("Part 1:", len(stones))
