sample: guard
students:
  student:
    expect: full
    files:
      day6.py: |
        rows = open("input.txt").read().split()
        start = next((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "^")

        def walk(extra):
            (x, y), dx, dy, seen = start, 0, -1, set()
            while (x, y, dx, dy) not in seen:
                seen.add((x, y, dx, dy))
                if not (0 <= y + dy < len(rows) and 0 <= x + dx < len(rows[0])):
                    return {(a, b) for a, b, _, _ in seen}
                if rows[y + dy][x + dx] == "#" or (x + dx, y + dy) == extra:
                    dx, dy = -dy, dx
                else:
                    x, y = x + dx, y + dy

        path = walk(None)
        print(len(path))
        found = 0
        for cell in path - {start}:
            if walk(cell) is None:
                found += 1
                print(f"found={found}")
        print(found)
