# parts: part_one, part_two
# en: Your rocks move by one cell only. A rock rolls on until the edge or another rock stops it.
# de: Deine Steine rücken nur ein Feld weiter. Ein Stein rollt, bis ihn der Rand oder ein anderer Stein aufhält.
from solution import Platform, part_one, part_two


def tilt(self, rocks, step):
    # From the front to the back, so that a rock may follow the one ahead of it.
    waiting = rocks
    while movers := waiting & ~self.roll(rocks, step):
        ahead = movers >> -step if step < 0 else movers << step
        rocks ^= movers | ahead
        waiting ^= movers
    return rocks


Platform.tilt = tilt
