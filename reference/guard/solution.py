"""Guard Gallivant: the reference."""

from collections.abc import Iterator
from functools import cache

OUTSIDE = " "


class Map:
    """The rows in one list, framed by OUTSIDE, so that a cell is a number and a step a sum."""

    def __init__(self, text: str) -> None:
        rows = text.split()
        self.stride = len(rows[0]) + 1
        frame = OUTSIDE * self.stride
        self.cells = list(frame + OUTSIDE.join(rows) + OUTSIDE + frame)
        self.start = self.cells.index("^")
        self.up = -self.stride
        self.turn = {self.up: 1, 1: -self.up, -self.up: -1, -1: self.up}

    def walk(self, cell: int, step: int) -> Iterator[tuple[int, int]]:
        """Each cell that she moves to from here, with the step that took her there."""
        cells, turn = self.cells, self.turn
        while (ahead := cells[cell + step]) != OUTSIDE:
            if ahead == "#":
                step = turn[step]
            else:
                cell += step
                yield cell, step

    def first_steps(self) -> dict[int, int]:
        """For each cell of her walk, the step with which she first enters it."""
        steps = {self.start: self.up}
        for cell, step in self.walk(self.start, self.up):
            steps.setdefault(cell, step)
        return steps


def part_one(text: str) -> int:
    return len(Map(text).first_steps())


def part_two(text: str) -> int:
    area = Map(text)

    @cache
    def room(cell: int, step: int) -> int:
        """How many steps she can take straight ahead on the unchanged map."""
        end = cell + step
        while area.cells[end] in ".^":
            end += step
        return (end - cell) // step - 1

    def traps(obstacle: int, step: int) -> bool:
        # Until she first meets the new obstacle, her walk is the old one.
        cell = obstacle - step
        turns = set()
        while (cell, step) not in turns:
            turns.add((cell, step))
            step = area.turn[step]
            free = room(cell, step)
            distance, aside = divmod(obstacle - cell, step)
            if not aside and 0 < distance <= free:
                cell = obstacle - step
            else:
                cell += free * step
                if area.cells[cell + step] == OUTSIDE:
                    return False
        return True

    return sum(traps(cell, step) for cell, step in area.first_steps().items() if cell != area.start)
