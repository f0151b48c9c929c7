from functools import cache

with open("C:/Users/noah/Desktop/aoc/inputs/14.txt") as f:
    rows = tuple(line.strip() for line in f)


@cache
def roll(line):
    return "#".join("".join(sorted(piece, reverse=True)) for piece in line.split("#"))


seen = []
while rows not in seen:
    seen.append(rows)
    for _ in range(4):
        # Tilt north. The columns, read from below, are the rows of the turned platform.
        rows = tuple(roll("".join(column))[::-1] for column in zip(*rows))

first = seen.index(rows)
rows = seen[first + (1000000000 - first) % (len(seen) - first)]
print("Part 2:", sum(row.count("O") * (len(rows) - y) for y, row in enumerate(rows)))
