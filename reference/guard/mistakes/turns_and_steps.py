# parts: part_one, part_two
# en: After a turn there may be another obstacle ahead. Look again before you step.
# de: Nach einer Drehung kann wieder ein Hindernis vor ihr stehen. Prüfe das, bevor du den Schritt machst.


def walk(grid, obstacle=None):
    """The cells that she stands on, and whether she is in a loop."""
    height, width = len(grid), len(grid[0])
    row = next(r for r, line in enumerate(grid) if "^" in line)
    col = grid[row].index("^")
    dr, dc = -1, 0
    seen = set()
    while (row, col, dr, dc) not in seen:
        seen.add((row, col, dr, dc))
        r, c = row + dr, col + dc
        if 0 <= r < height and 0 <= c < width and (grid[r][c] == "#" or (r, c) == obstacle):
            dr, dc = dc, -dr
        row, col = row + dr, col + dc
        if not (0 <= row < height and 0 <= col < width):
            return {state[:2] for state in seen}, False
    return {state[:2] for state in seen}, True


def part_one(text):
    return len(walk(text.split())[0])


def part_two(text):
    grid = text.split()
    free = [(r, c) for r, line in enumerate(grid) for c, sign in enumerate(line) if sign == "."]
    return sum(walk(grid, cell)[1] for cell in free)


def along_the_path(text, signs):
    grid = text.split()
    return sum(walk(grid, (r, c))[1] for r, c in walk(grid)[0] if grid[r][c] in signs)


def part_two__along_the_path(text):
    return along_the_path(text, ".")


def part_two__on_obstacles_too(text):
    return along_the_path(text, ".#")
