with open("inputs/14.txt") as f:
    rows = [line.strip() for line in f]

load = 0
for column in zip(*rows):
    rolled = "#".join("".join(sorted(piece, reverse=True)) for piece in "".join(column).split("#"))
    load += sum(len(rows) - y for y, cell in enumerate(rolled) if cell == "O")

print("Part 1:", load)
