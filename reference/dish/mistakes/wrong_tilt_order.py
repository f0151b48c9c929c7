# parts: part_two
# en: A spin tilts north, west, south, east, in that order. If you rotate the platform, check which way it turns.
# de: Eine Runde kippt nach Norden, Westen, Süden, Osten, in dieser Reihenfolge. Wenn du die Plattform drehst, prüfe die Drehrichtung.
from solution import Platform, part_one, part_two


def spin(self, rocks):
    for step in (self.north, self.east, self.south, self.west):
        rocks = self.tilt(rocks, step)
    return rocks


Platform.spin = spin
