"""The taught method: move each rock up, column by column; for part 2, skip whole periods."""

TOTAL = 1_000_000_000


def read_platform(text: str) -> list[list[str]]:
    return [list(line) for line in text.splitlines()]


def tilt_north(grid: list[list[str]]) -> None:
    for column in range(len(grid[0])):
        for row in range(len(grid)):
            if grid[row][column] == "O":
                target = row
                while target > 0 and grid[target - 1][column] == ".":
                    target -= 1
                grid[row][column] = "."
                grid[target][column] = "O"


def spin(grid: list[list[str]]) -> list[list[str]]:
    for _ in range(4):
        tilt_north(grid)
        # A quarter turn clockwise brings the west side to the top.
        grid = [list(line) for line in zip(*reversed(grid), strict=True)]
    return grid


def load(grid: list[list[str]]) -> int:
    return sum(line.count("O") * (len(grid) - row) for row, line in enumerate(grid))


def part_one(text: str) -> int:
    grid = read_platform(text)
    tilt_north(grid)
    return load(grid)


def part_two(text: str) -> int:
    grid = read_platform(text)
    seen: dict[str, int] = {}
    done = 0
    while (state := "".join("".join(line) for line in grid)) not in seen:
        seen[state] = done
        grid = spin(grid)
        done += 1
    period = done - seen[state]
    for _ in range((TOTAL - done) % period):
        grid = spin(grid)
    return load(grid)
