# Day 6 - Amira
# Trying every cell was too slow for the big map, so in part 2 the guard
# jumps from obstacle to obstacle.

DIRECTIONS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def parse(text):
    grid = text.splitlines()
    for r, line in enumerate(grid):
        if "^" in line:
            return grid, (r, line.index("^"))


def path(grid, start):
    """cell -> direction in which she first got there"""
    r, c = start
    d = 0
    first = {start: 0}
    while True:
        nr, nc = r + DIRECTIONS[d][0], c + DIRECTIONS[d][1]
        if nr < 0 or nc < 0 or nr >= len(grid) or nc >= len(grid[0]):
            return first
        if grid[nr][nc] == "#":
            d = (d + 1) % 4
        else:
            r, c = nr, nc
            if (r, c) not in first:
                first[(r, c)] = d


def has_loop(rows, cols, r, c, d):
    seen = set()
    while (r, c, d) not in seen:
        seen.add((r, c, d))
        if d == 0:
            hit = cols[c].rfind("#", 0, r)
            r = hit + 1
        elif d == 1:
            hit = rows[r].find("#", c)
            c = hit - 1
        elif d == 2:
            hit = cols[c].find("#", r)
            r = hit - 1
        else:
            hit = rows[r].rfind("#", 0, c)
            c = hit + 1
        if hit == -1:
            return False
        d = (d + 1) % 4
    return True


def part_one(text):
    grid, start = parse(text)
    return len(path(grid, start))


def part_two(text):
    rows, start = parse(text)
    cols = ["".join(col) for col in zip(*rows)]
    count = 0
    for (r, c), d in path(rows, start).items():
        if (r, c) == start:
            continue
        old_row, old_col = rows[r], cols[c]
        rows[r] = old_row[:c] + "#" + old_row[c + 1:]
        cols[c] = old_col[:r] + "#" + old_col[r + 1:]
        if has_loop(rows, cols, r - DIRECTIONS[d][0], c - DIRECTIONS[d][1], d):
            count += 1
        rows[r], cols[c] = old_row, old_col
    return count


if __name__ == "__main__":
    with open("input.txt") as f:
        puzzle = f.read()
    print(part_one(puzzle), part_two(puzzle))
