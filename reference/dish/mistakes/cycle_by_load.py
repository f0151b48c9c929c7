# parts: part_two
# en: Two different platforms can have the same load. To find the cycle, remember where all the rocks lie.
# de: Zwei verschiedene Plattformen können dieselbe Last haben. Merke dir die Lage aller Steine, um den Zyklus zu finden.
from solution import SPINS, Platform, part_one


def part_two(text):
    platform = Platform(text)
    rocks = platform.spin(platform.rocks)
    loads = []
    while (load := platform.load(rocks)) not in loads:
        loads.append(load)
        rocks = platform.spin(rocks)
    start = loads.index(load)
    return loads[start + (SPINS - 1 - start) % (len(loads) - start)]
