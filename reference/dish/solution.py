"""Parabolic Reflector Dish: the reference."""

SPINS = 1_000_000_000


class Platform:
    """Cells are bits of one integer, so all rocks move at once. A wall bit ends each row."""

    def __init__(self, text: str) -> None:
        rows = text.split()
        self.height, self.stride = len(rows), len(rows[0]) + 1
        cells = "#".join(rows)[::-1]
        self.rocks = int(cells.translate(str.maketrans("O.#", "100")), 2)
        self.floor = int(cells.translate(str.maketrans("O.#", "110")), 2)
        self.north, self.west, self.south, self.east = -self.stride, -1, self.stride, 1

    def roll(self, rocks: int, step: int) -> int:
        """Moves each rock that has a free cell ahead by that one cell."""
        free = self.floor ^ rocks
        if step < 0:
            arrived = rocks >> -step & free
            return rocks ^ arrived ^ arrived << -step
        arrived = rocks << step & free
        return rocks ^ arrived ^ arrived >> step

    def tilt(self, rocks: int, step: int) -> int:
        while (rolled := self.roll(rocks, step)) != rocks:
            rocks = rolled
        return rocks

    def spin(self, rocks: int) -> int:
        for step in (self.north, self.west, self.south, self.east):
            rocks = self.tilt(rocks, step)
        return rocks

    def counts(self, rocks: int) -> list[int]:
        """The number of round rocks in each row, from the top."""
        row = (1 << self.stride) - 1
        return [(rocks >> index * self.stride & row).bit_count() for index in range(self.height)]

    def load(self, rocks: int) -> int:
        return sum(count * (self.height - row) for row, count in enumerate(self.counts(rocks)))

    def cycle(self, most: int = SPINS) -> tuple[list[int], int]:
        """The rocks after 0, 1, 2, ... spins until they repeat, and where the cycle starts.

        With no repeat within `most` spins, the cycle is empty: it starts at the list's end.
        """
        spins: dict[int, int] = {}
        rocks = self.rocks
        while rocks not in spins and len(spins) <= most:
            spins[rocks] = len(spins)
            rocks = self.spin(rocks)
        return list(spins), spins.get(rocks, len(spins))

    def after(self, spins: int) -> int:
        states, start = self.cycle(spins)
        if spins >= len(states):
            spins = start + (spins - start) % (len(states) - start)
        return states[spins]


def part_one(text: str) -> int:
    platform = Platform(text)
    return platform.load(platform.tilt(platform.rocks, platform.north))


def part_two(text: str) -> int:
    platform = Platform(text)
    return platform.load(platform.after(SPINS))
