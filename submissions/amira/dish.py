# Day 14 - Amira


def roll_left(line):
    while ".O" in line:
        line = line.replace(".O", "O.")
    return line


def north(rows):
    cols = [roll_left("".join(col)) for col in zip(*rows)]
    return ["".join(row) for row in zip(*cols)]


def spin(rows):
    for _ in range(4):
        # each column, tilted and read from the bottom, is a row of the turned platform
        rows = [roll_left("".join(col))[::-1] for col in zip(*rows)]
    return rows


def load(rows):
    return sum(row.count("O") * (len(rows) - i) for i, row in enumerate(rows))


def part_one(text):
    return load(north(text.splitlines()))


def part_two(text):
    rows = text.splitlines()
    history = []
    while rows not in history:
        history.append(rows)
        rows = spin(rows)
    start = history.index(rows)
    period = len(history) - start
    return load(history[start + (1_000_000_000 - start) % period])
