# parts: part_one, part_two
# en: Each of your rocks weighs 1 too little. A rock in the bottom row counts 1, not 0.
# de: Jeder deiner Steine zählt 1 zu wenig. Ein Stein in der untersten Zeile zählt 1, nicht 0.
from solution import Platform, part_one, part_two


def load(self, rocks):
    return sum(count * (self.height - 1 - row) for row, count in enumerate(self.counts(rocks)))


Platform.load = load
