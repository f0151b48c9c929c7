# parts: part_one, part_two
# en: You weigh the rows from the wrong end. The top row counts most, and the bottom row counts 1.
# de: Du gewichtest die Zeilen vom falschen Ende her. Die oberste Zeile zählt am meisten, die unterste zählt 1.
from solution import Platform, part_one, part_two


def load(self, rocks):
    return sum(count * (row + 1) for row, count in enumerate(self.counts(rocks)))


Platform.load = load
