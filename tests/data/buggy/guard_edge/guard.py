def part_one(text):
    rows = text.strip().split("\n")
    r = [i for i, row in enumerate(rows) if "^" in row][0]
    c = rows[r].index("^")
    dr, dc = -1, 0
    been = set()
    for _ in range(100000):
        been.add((r, c))
        if not (0 < r + dr < len(rows) and 0 < c + dc < len(rows[0])):
            break
        if rows[r + dr][c + dc] == "#":
            dr, dc = dc, -dr
        else:
            r, c = r + dr, c + dc
    return len(been)
