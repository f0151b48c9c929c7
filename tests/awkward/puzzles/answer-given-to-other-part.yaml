sample: guard
students:
  control:
    expect: loses
    files:
      day6.py: |
        # Solves part 1 only. One bug: width and height are swapped in the test for leaving.
        rows = open("input.txt").read().split()
        y = next(i for i, row in enumerate(rows) if "^" in row)
        x = rows[y].index("^")
        dx, dy = 0, -1
        seen = set()
        for _ in range(100000):
            seen.add((x, y))
            if not (0 <= x + dx < len(rows) and 0 <= y + dy < len(rows[0])):
                break
            if rows[y + dy][x + dx] == "#":
                dx, dy = -dy, dx
            else:
                x, y = x + dx, y + dy
        print("Part 1:", len(seen))
  student:
    expect: loses
    like: control
    files:
      day6.py: |
        # Solves part 1 only. One bug: width and height are swapped in the test for leaving.
        rows = open("input.txt").read().split()
        y = next(i for i, row in enumerate(rows) if "^" in row)
        x = rows[y].index("^")
        dx, dy = 0, -1
        seen = set()
        for _ in range(100000):
            seen.add((x, y))
            if not (0 <= x + dx < len(rows) and 0 <= y + dy < len(rows[0])):
                break
            if rows[y + dy][x + dx] == "#":
                dx, dy = -dy, dx
            else:
                x, y = x + dx, y + dy
        print(len(seen))
