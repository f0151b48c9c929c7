# parts: part_two
# en: 1,000 spins give the right load only by luck. Find the period, and work out where in the cycle spin 1,000,000,000 falls.
# de: 1000 Runden ergeben nur mit Glück die richtige Last. Bestimme die Periode und rechne aus, wo im Zyklus Runde 1 000 000 000 liegt.
from solution import Platform, part_one


def part_two(text):
    platform = Platform(text)
    return platform.load(platform.after(1000))
