from functools import cache


@cache
def slide(row):
    parts = []
    for part in row.split("#"):
        parts.append("O" * part.count("O") + "." * part.count("."))
    return "#".join(parts)


def flip(rows):
    return tuple("".join(r) for r in zip(*rows))


def west(rows):
    return tuple(slide(r) for r in rows)


def east(rows):
    return tuple(slide(r[::-1])[::-1] for r in rows)


def north(rows):
    return flip(west(flip(rows)))


def south(rows):
    return flip(east(flip(rows)))


def score(rows):
    return sum((i + 1) * r.count("O") for i, r in enumerate(reversed(rows)))


def part_one(text):
    return score(north(text.split()))


def part_two(text):
    rows = tuple(text.split())
    when = {}
    while rows not in when:
        when[rows] = len(when)
        rows = east(south(west(north(rows))))
    left = (10**9 - len(when)) % (len(when) - when[rows])
    for _ in range(left):
        rows = east(south(west(north(rows))))
    return score(rows)
