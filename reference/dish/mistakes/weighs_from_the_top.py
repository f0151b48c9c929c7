# parts: part_one, part_two
# en: You weigh the rows from the wrong end. The top row counts most, and the bottom row counts 1.
# de: Du gewichtest die Zeilen vom falschen Ende her. Die oberste Zeile zählt am meisten, die unterste zählt 1.
from solution import Platform, part_one, part_two


def load(self, rocks):
    return sum(count * (row + 1) for row, count in enumerate(self.counts(rocks)))


Platform.load = load


def from_zero(platform, rocks):
    return platform.load(rocks) - sum(platform.counts(rocks))


def part_one__from_zero(text):
    platform = Platform(text)
    return from_zero(platform, platform.tilt(platform.rocks, platform.north))


def part_two__from_zero(text):
    platform = Platform(text)
    return from_zero(platform, platform.after(10**9))
