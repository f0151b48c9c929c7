# parts: part_two
# en: Two different platforms can have the same load. To find the cycle, remember where all the rocks lie.
# de: Zwei verschiedene Plattformen können dieselbe Last haben. Merke dir die Lage aller Steine, um den Zyklus zu finden.
from solution import SPINS, Platform, part_one


def first_repeat(platform, spins):
    """The loads from this spin on, until one repeats; the rocks then; and that load's place."""
    rocks = platform.after(spins)
    loads = []
    while (load := platform.load(rocks)) not in loads:
        loads.append(load)
        rocks = platform.spin(rocks)
    return loads, rocks, loads.index(load)


def looked_up(text, first):
    loads, _, start = first_repeat(Platform(text), first)
    return loads[start + (SPINS - first - start) % (len(loads) - start)]


def spun_on(text, first):
    platform = Platform(text)
    loads, rocks, start = first_repeat(platform, first)
    for _ in range((SPINS - first - len(loads)) % (len(loads) - start)):
        rocks = platform.spin(rocks)
    return platform.load(rocks)


def part_two(text):
    return looked_up(text, 1)


def part_two__from_the_start(text):
    return looked_up(text, 0)


def part_two__spins_on(text):
    return spun_on(text, 1)


def part_two__spins_on_from_the_start(text):
    return spun_on(text, 0)
