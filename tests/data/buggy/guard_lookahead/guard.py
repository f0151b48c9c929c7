def part_two(text):
    cells = {}
    for y, line in enumerate(text.split()):
        for x, ch in enumerate(line):
            cells[complex(x, y)] = ch
    start = [p for p in cells if cells[p] == "^"][0]

    def stuck(pos, d, block):
        turns = set()
        while pos + d in cells:
            if cells[pos + d] == "#" or pos + d == block:
                if (pos, d) in turns:
                    return True
                turns.add((pos, d))
                d *= 1j
            else:
                pos += d
        return False

    found = set()
    pos, d = start, -1j
    for _ in range(100000):
        if pos + d not in cells:
            break
        if cells[pos + d] == "#":
            d *= 1j
        else:
            if pos + d != start and stuck(pos, d, pos + d):
                found.add(pos + d)
            pos += d
    return len(found)
