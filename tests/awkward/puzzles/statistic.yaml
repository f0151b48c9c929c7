sample: guard
students:
  crossings:
    expect: review
    files:
      day6.py: |
        rows = open("input.txt").read().split()
        y = next(n for n, row in enumerate(rows) if "^" in row)
        x, dx, dy, path = rows[y].index("^"), 0, -1, []
        while 0 <= y < len(rows) and 0 <= x < len(rows[0]) and len(path) < 10**5:
            if rows[y][x] == "#":
                x, y, dx, dy = x - dx, y - dy, -dy, dx
            else:
                path.append((x, y))
            x, y = x + dx, y + dy
        print("Distinct positions count:", len(set(path)))
        print("Overlapping positions count:", len(path) - len(set(path)))
  labelled:
    expect: loses
    points: 6.03
    files:
      day6.py: |
        rows = open("input.txt").read().split()
        y = next(n for n, row in enumerate(rows) if "^" in row)
        x, dx, dy, path = rows[y].index("^"), 0, -1, []
        while 0 <= y < len(rows) and 0 <= x < len(rows[0]) and len(path) < 10**5:
            if rows[y][x] == "#":
                x, y, dx, dy = x - dx, y - dy, -dy, dx
            else:
                path.append((x, y))
            x, y = x + dx, y + dy
        print("Part 1:", len(set(path)))
        print("Part 2:", len(path) - len(set(path)))
  steps:
    expect: loses
    points: 5
    files:
      day6.py: |
        rows = open("input.txt").read().split()
        y = next(n for n, row in enumerate(rows) if "^" in row)
        x, dx, dy, path = rows[y].index("^"), 0, -1, []
        while 0 <= y < len(rows) and 0 <= x < len(rows[0]) and len(path) < 10**5:
            if rows[y][x] == "#":
                x, y, dx, dy = x - dx, y - dy, -dy, dx
            else:
                path.append((x, y))
            x, y = x + dx, y + dy
        print("Visited:", len(set(path)))
        print("Steps:", len(path))
