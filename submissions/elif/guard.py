# Wächterin (Elif)

def karte_lesen(text):
    felder = {}
    for y, zeile in enumerate(text.splitlines()):
        for x, zeichen in enumerate(zeile):
            felder[(x, y)] = zeichen
            if zeichen == "^":
                start = (x, y)
    return felder, start


def weg(felder, start):
    x, y = start
    dx, dy = 0, -1
    besucht = {start}
    for schritt in range(100000):
        vorne = (x + dx, y + dy)
        if vorne not in felder:
            break
        if felder[vorne] == "#":
            dx, dy = -dy, dx
        else:
            x, y = vorne
            besucht.add(vorne)
    return besucht


def im_kreis(felder, start):
    x, y = start
    dx, dy = 0, -1
    besucht = {start}
    while (x + dx, y + dy) in felder:
        if felder[(x + dx, y + dy)] == "#":
            dx, dy = -dy, dx
        else:
            x, y = x + dx, y + dy
            if (x, y) in besucht:   # hier war sie schon, also Schleife
                return True
            besucht.add((x, y))
    return False


def part_one(text):
    felder, start = karte_lesen(text)
    return len(weg(felder, start))


def part_two(text):
    felder, start = karte_lesen(text)
    treffer = 0
    for ort in felder:
        if felder[ort] == ".":
            felder[ort] = "#"
            if im_kreis(felder, start):
                treffer += 1
            felder[ort] = "."
    return treffer
