"""The taught method: walk a 2D array and mark the cells; for part 2, try every cell."""

# Up, right, down, left: turning right adds 1, modulo 4.
ROW_STEP = [-1, 0, 1, 0]
COLUMN_STEP = [0, 1, 0, -1]


def read_map(text: str) -> list[list[str]]:
    return [list(line) for line in text.splitlines()]


def find_guard(grid: list[list[str]]) -> tuple[int, int]:
    for row, line in enumerate(grid):
        if "^" in line:
            return row, line.index("^")
    raise ValueError("the map has no guard")


def leaves(grid: list[list[str]], row: int, column: int) -> bool:
    """Walks the guard, and marks each cell with X. False if she is in a loop."""
    height, width = len(grid), len(grid[0])
    direction = 0
    entered = set()
    grid[row][column] = "X"
    while True:
        next_row = row + ROW_STEP[direction]
        next_column = column + COLUMN_STEP[direction]
        if not (0 <= next_row < height and 0 <= next_column < width):
            return True
        if grid[next_row][next_column] == "#":
            direction = (direction + 1) % 4
        else:
            row, column = next_row, next_column
            if (row, column, direction) in entered:
                return False
            entered.add((row, column, direction))
            grid[row][column] = "X"


def part_one(text: str) -> int:
    grid = read_map(text)
    leaves(grid, *find_guard(grid))
    return sum(line.count("X") for line in grid)


def part_two(text: str) -> int:
    grid = read_map(text)
    start = find_guard(grid)
    loops = 0
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            if grid[row][column] == ".":
                copy = [line[:] for line in grid]
                copy[row][column] = "#"
                if not leaves(copy, *start):
                    loops += 1
    return loops
