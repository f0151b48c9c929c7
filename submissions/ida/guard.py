UP, RIGHT, DOWN, LEFT = (0, -1), (1, 0), (0, 1), (-1, 0)
ORDER = [UP, RIGHT, DOWN, LEFT]


def read(text):
    rows = text.splitlines()
    walls = set()
    for y, row in enumerate(rows):
        for x, ch in enumerate(row):
            if ch == "#":
                walls.add((x, y))
            if ch == "^":
                start = (x, y)
    return walls, start, len(rows[0]), len(rows)


def run(walls, start, w, h):
    # gives None if it takes too long, then it must be a loop
    x, y = start
    turns = 0
    trail = []
    while 0 <= x < w and 0 <= y < h:
        trail.append((x, y))
        if len(trail) > w * h:
            return None
        dx, dy = ORDER[turns % 4]
        if (x + dx, y + dy) in walls:
            turns += 1
        else:
            x, y = x + dx, y + dy
    return set(trail)


def part_one(text):
    return len(run(*read(text)))


def part_two(text):
    walls, start, w, h = read(text)
    options = run(walls, start, w, h) - {start}
    return len([o for o in options if run(walls | {o}, start, w, h) is None])
