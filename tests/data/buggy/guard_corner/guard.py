TURN = {(-1, 0): (0, 1), (0, 1): (1, 0), (1, 0): (0, -1), (0, -1): (-1, 0)}


def parse(text):
    lines = text.splitlines()
    walls = set()
    for r, line in enumerate(lines):
        for c, ch in enumerate(line):
            if ch == "#":
                walls.add((r, c))
            if ch == "^":
                start = (r, c)
    return walls, start, len(lines), len(lines[0])


def patrol(walls, start, h, w):
    r, c = start
    d = (-1, 0)
    states = set()
    while 0 <= r < h and 0 <= c < w:
        if (r, c, d) in states:
            return states, True
        states.add((r, c, d))
        if (r + d[0], c + d[1]) in walls:
            d = TURN[d]
        r += d[0]
        c += d[1]
    return states, False


def part_one(text):
    states, loop = patrol(*parse(text))
    return len({(r, c) for r, c, d in states})


def part_two(text):
    walls, start, h, w = parse(text)
    states, loop = patrol(walls, start, h, w)
    total = 0
    for cell in {(r, c) for r, c, d in states} - {start}:
        if patrol(walls | {cell}, start, h, w)[1]:
            total += 1
    return total
