# parts: part_two
# en: Adding the period again and again takes up to a billion steps, too many for Python. The remainder (%) tells you at once how many spins are left.
# de: Die Periode immer wieder zu addieren braucht bis zu einer Milliarde Schritte, zu viele für Python. Mit dem Rest (%) weißt du sofort, wie viele Runden noch fehlen.
from solution import SPINS, Platform, part_one


def part_two(text):
    platform = Platform(text)
    states, start = platform.cycle()
    done = len(states)
    period = done - start
    while done + period <= SPINS:
        done += period
    return platform.load(states[start + SPINS - done])
