from grid_tools import make_grid, find, inside


def patrol(grid, x, y):
    dx, dy = 0, -1
    been = set()
    while inside(grid, x, y):
        if (x, y, dx, dy) in been:
            return been, True
        been.add((x, y, dx, dy))
        if inside(grid, x + dx, y + dy) and grid[y + dy][x + dx] == "#":
            dx, dy = -dy, dx
        x += dx
        y += dy
    return been, False


def part_one(text):
    grid = make_grid(text)
    x, y = find(grid, "^")
    print("start:", x, y)
    been, stuck = patrol(grid, x, y)
    return len({(b[0], b[1]) for b in been})


def part_two(text):
    grid = make_grid(text)
    sx, sy = find(grid, "^")
    been, stuck = patrol(grid, sx, sy)
    total = 0
    for x, y in sorted({(b[0], b[1]) for b in been}):
        if grid[y][x] == ".":
            grid[y][x] = "#"
            if patrol(grid, sx, sy)[1]:
                print("loop with", x, y)
                total += 1
            grid[y][x] = "."
    return total
