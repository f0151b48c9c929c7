sample: guard
students:
  student:
    expect: loses
    points: 5
    files:
      day6.py: |
        # Right on any map whose file has no final line break.
        rows = open("input.txt").read().split("\n")
        y = next(i for i, row in enumerate(rows) if "^" in row)
        x = rows[y].index("^")
        dx, dy = 0, -1
        seen = set()
        for _ in range(100000):
            seen.add((x, y))
            if not (0 <= y + dy < len(rows) and 0 <= x + dx < len(rows[0])):
                break
            if rows[y + dy][x + dx] == "#":
                dx, dy = -dy, dx
            else:
                x, y = x + dx, y + dy
        print("Part 1:", len(seen))
