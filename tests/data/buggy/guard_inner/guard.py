def gefangen(karte, y, x):
    dy, dx = -1, 0
    kurven = set()
    while 0 <= y + dy < len(karte) and 0 <= x + dx < len(karte[0]):
        if karte[y + dy][x + dx] != "#":
            y += dy
            x += dx
        elif (y, x, dy, dx) in kurven:
            return True
        else:
            kurven.add((y, x, dy, dx))
            dy, dx = dx, -dy
    return False


def part_two(text):
    karte = [list(z) for z in text.splitlines()]
    sy, sx = divmod(text.find("^"), len(karte[0]) + 1)
    ergebnis = 0
    for y in range(len(karte) - 1):
        for x in range(len(karte[0]) - 1):
            if karte[y][x] == ".":
                karte[y][x] = "#"
                if gefangen(karte, sy, sx):
                    ergebnis += 1
                karte[y][x] = "."
    return ergebnis
