# parts: part_two
# en: After skipping, you end one spin away from the right one. Check whether your counter means the spins done or the spin that comes next.
# de: Nach dem Überspringen liegst du um eine Runde daneben. Prüfe, ob dein Zähler die fertigen Runden meint oder die nächste.
from solution import SPINS, Platform, part_one


def part_two(text):
    platform = Platform(text)
    return platform.load(platform.after(SPINS + 1))


def part_two__one_spin_early(text):
    platform = Platform(text)
    return platform.load(platform.after(SPINS - 1))
