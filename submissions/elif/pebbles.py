# Steine (Elif)
from functools import lru_cache


@lru_cache(maxsize=None)
def anzahl(stein, mal):
    if mal == 0:
        return 1
    if stein == "0":
        return anzahl("1", mal - 1)
    if len(stein) % 2 == 0:
        links = stein[:len(stein) // 2]
        rechts = stein[len(stein) // 2:]
        return anzahl(links, mal - 1) + anzahl(rechts, mal - 1)
    return anzahl(str(int(stein) * 2024), mal - 1)


def part_one(text):
    return sum([anzahl(s, 25) for s in text.split()])


def part_two(text):
    return sum([anzahl(s, 75) for s in text.split()])
