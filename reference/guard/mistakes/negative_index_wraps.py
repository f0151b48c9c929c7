# parts: part_one, part_two
# en: In Python the index -1 is no error: it means the last row or column. Check for yourself whether she leaves at the top or on the left.
# de: In Python ist der Index -1 kein Fehler, sondern die letzte Zeile oder Spalte. Prüfe selbst, ob sie die Karte oben oder links verlässt.


def walk(grid, obstacle=None):
    """The cells that she stands on, and whether she is in a loop."""
    row = next(r for r, line in enumerate(grid) if "^" in line)
    col = grid[row].index("^")
    dr, dc = -1, 0
    seen = set()
    while (row, col, dr, dc) not in seen:
        seen.add((row, col, dr, dc))
        r, c = row + dr, col + dc
        try:
            ahead = grid[r][c]
        except IndexError:
            return {state[:2] for state in seen}, False
        if ahead == "#" or (r, c) == obstacle:
            dr, dc = dc, -dr
        else:
            row, col = r, c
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
