# parts: part_two
# en: A spin tilts north, west, south, east, in that order. If you rotate the platform, check which way it turns.
# de: Eine Runde kippt nach Norden, Westen, Süden, Osten, in dieser Reihenfolge. Wenn du die Plattform drehst, prüfe die Drehrichtung.
from solution import SPINS, Platform, part_one


def tilting(*order):
    class Confused(Platform):
        def spin(self, rocks):
            for side in order:
                rocks = self.tilt(rocks, getattr(self, side))
            return rocks

    def solve(text):
        platform = Confused(text)
        return platform.load(platform.after(SPINS))

    return solve


def part_two(text):
    return tilting("north", "east", "south", "west")(text)


part_two__opposites = tilting("north", "south", "west", "east")
part_two__opposites_east_first = tilting("north", "south", "east", "west")
part_two__south_last = tilting("north", "west", "east", "south")
part_two__south_last_east_first = tilting("north", "east", "west", "south")
part_two__from_the_west = tilting("west", "south", "east", "north")
