def walk(grid, extra):
    y = next(i for i in range(len(grid)) if "^" in grid[i])
    x = grid[y].index("^")
    dy, dx = -1, 0
    path = set()
    corners = set()
    for _ in range(100000):
        path.add((y, x))
        ny, nx = y + dy, x + dx
        if ny in (-1, len(grid)) or nx in (-1, len(grid[0])):
            break
        if grid[ny][nx] == "#" or (ny, nx) == extra:
            if extra and (y, x) in corners:
                return None
            corners.add((y, x))
            dy, dx = dx, -dy
        else:
            y, x = ny, nx
    return path


def part_one(text):
    return len(walk(text.split(), None))


def part_two(text):
    grid = text.split()
    count = 0
    for y, x in walk(grid, None):
        if grid[y][x] == "." and walk(grid, (y, x)) is None:
            count += 1
    return count
