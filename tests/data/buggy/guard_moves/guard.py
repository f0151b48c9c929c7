def part_one(text):
    feld = text.split()
    for i in range(len(feld)):
        if "^" in feld[i]:
            y, x = i, feld[i].find("^")
    dx, dy = 0, -1
    anzahl = 1
    for _ in range(100000):
        if not (0 <= x + dx < len(feld[0]) and 0 <= y + dy < len(feld)):
            break
        if feld[y + dy][x + dx] == "#":
            dx, dy = -dy, dx
        else:
            x += dx
            y += dy
            anzahl += 1
    return anzahl
