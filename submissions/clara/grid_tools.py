# things I need for more than one puzzle


def make_grid(text):
    return [list(line) for line in text.splitlines()]


def find(grid, symbol):
    for y in range(len(grid)):
        for x in range(len(grid[y])):
            if grid[y][x] == symbol:
                return x, y


def inside(grid, x, y):
    return 0 <= y < len(grid) and 0 <= x < len(grid[0])


def turn_clockwise(grid):
    return [list(row) for row in zip(*reversed(grid))]
