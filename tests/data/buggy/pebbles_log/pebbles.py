import functools
import math


@functools.cache
def anzahl(stein, runden):
    if runden == 0:
        return 1
    if stein == 0:
        return anzahl(1, runden - 1)
    stellen = max(1, math.ceil(math.log10(stein)))
    if stellen % 2 == 0:
        teiler = 10 ** (stellen // 2)
        return anzahl(stein // teiler, runden - 1) + anzahl(stein % teiler, runden - 1)
    return anzahl(stein * 2024, runden - 1)


def part_one(text):
    return sum(anzahl(int(s), 25) for s in text.split())
