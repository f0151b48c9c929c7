# Plattform (Elif)

def part_one(text):
    zeilen = text.splitlines()
    last = 0
    for x in range(len(zeilen[0])):
        platz = 0
        for y in range(len(zeilen)):
            if zeilen[y][x] == "#":
                platz = y + 1
            if zeilen[y][x] == "O"
                last += len(zeilen) - platz
                platz += 1
    return last


def part_two(text):
    pass
