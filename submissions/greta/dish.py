"""Advent of Code, day 14. By Greta."""


def tilt_and_turn(lines):
    result = []
    for column in zip(*lines):
        pieces = "".join(column)[::-1].split("#")
        result.append("#".join("".join(sorted(piece)) for piece in pieces))
    return result


def part_one(text):
    total = 0
    for line in tilt_and_turn(text.splitlines()):
        for position, char in enumerate(line):
            if char == "O":
                total += position + 1
    return total


def part_two(text):
    lines = text.splitlines()
    loads = []
    while True:
        for i in range(4):
            lines = tilt_and_turn(lines)
        load = sum(lines[i].count("O") * (len(lines) - i) for i in range(len(lines)))
        if load in loads:  # we have been here before
            first = loads.index(load)
            return loads[first + (999999999 - first) % (len(loads) - first)]
        loads.append(load)
