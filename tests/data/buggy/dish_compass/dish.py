def roll(rows, to_front):
    return [
        "#".join("".join(sorted(piece, reverse=to_front)) for piece in row.split("#"))
        for row in rows
    ]


def flip(rows):
    return ["".join(column) for column in zip(*rows)]


def load(rows):
    return sum(row.count("O") * n for n, row in enumerate(rows[::-1], 1))


def part_one(text):
    return load(flip(roll(flip(text.split()), True)))


def part_two(text):
    rows = text.split()
    history = []
    while rows not in history and len(history) < 1000:
        history.append(rows)
        rows = flip(roll(flip(rows), True))
        rows = roll(rows, False)
        rows = flip(roll(flip(rows), False))
        rows = roll(rows, True)
    first = history.index(rows)
    return load(history[first + (1000000000 - first) % (len(history) - first)])
