"""Maps for Guard Gallivant. `size` is the longer side; only real-size maps are always square."""

import random
from collections.abc import Callable

import solution
from solution import OUTSIDE, Map

MIN_SIDE, MAX_SIDE = 3, 130
REAL_DENSITY = 0.05
REAL_CELLS = range(4500, 5801)
REAL_LOOPS = range(1300, 2201)


def valid(text: str) -> bool:
    *rows, rest = text.split("\n")
    if rest or text.count("^") != 1 or set(text) - set(".#^\n"):
        return False
    if len({len(row) for row in rows}) != 1 or max(len(rows), len(rows[0])) > MAX_SIDE:
        return False
    area = Map(text)
    return _starts_well(area) and _onward(area, area.start, area.up, {}, 0) is not None


def draw(text: str, part: str, lang: str) -> str:
    import drawing  # Only here, so that generators do not load it.

    return drawing.draw(text, part, lang)


def crowded(rng: random.Random, size: int) -> str:
    """Many obstacles, and so many dead ends, double turns and small loops."""
    return _with_loops(lambda: _winding(rng, size, rng.uniform(0.1, 0.2), 0.6), size)


def long_walk(rng: random.Random, size: int) -> str:
    """Few obstacles and a long walk: a spiral, or a tangle that often crosses itself."""
    # A tangle needs something to turn at, so small maps get more obstacles.
    density = max(0.04, 2.5 / max(size, 15))

    def make() -> Map:
        share = rng.uniform(0.266, 0.3)
        area = _spiral(rng, size) if rng.random() < 0.3 else _winding(rng, size, density, share)
        _scatter(rng, area)
        return area

    if size < MAX_SIDE:
        return _with_loops(make, size)
    while True:
        text = _text(make())
        if solution.part_one(text) in REAL_CELLS and solution.part_two(text) in REAL_LOOPS:
            return text


def _with_loops(make: Callable[[], Map], size: int) -> str:
    """Answers that grow with the size seldom repeat in a group. Tiny maps may have no loop."""
    for _ in range(100):
        text = _text(make())
        if solution.part_two(text) >= min(size, 40) ** 2 // 16:
            break
    return text


def _random_map(rng: random.Random, size: int, density: float) -> Map:
    """Any valid map. Her walk on it is short."""
    sides = [min(size, MAX_SIDE)] * 2
    if size < MAX_SIDE:
        sides[rng.randrange(2)] = rng.randint(size * 2 // 3, size)
    height, width = (max(side, MIN_SIDE) for side in sides)
    while True:
        rows = [
            ["#" if rng.random() < density else "." for _ in range(width)] for _ in range(height)
        ]
        rows[_inner(rng, height)][_inner(rng, width)] = "^"
        text = "".join("".join(row) + "\n" for row in rows)
        if valid(text):
            return Map(text)


def _inner(rng: random.Random, side: int) -> int:
    margin = max(1, side // 3)
    return rng.randrange(margin, side - margin)


def _winding(rng: random.Random, size: int, density: float, share: float) -> Map:
    """Adds obstacles that make her walk longer, until it covers `share` of the map or is stuck."""
    area = _random_map(rng, size, density)
    goal = share * (len(area.cells) - area.cells.count(OUTSIDE))
    walk = [(area.start, area.up), *area.walk(area.start, area.up)]
    while True:
        times = {state: time for time, state in enumerate(walk)}
        firsts: dict[int, int] = {}
        for time, (cell, _) in enumerate(walk):
            firsts.setdefault(cell, time)
        if len(firsts) >= goal:
            return area
        # Only late cells, as an obstacle there keeps most of the walk.
        late = list(firsts.values())[1:][-3 * size :]
        rng.shuffle(late)
        for time in late:
            cell, step = walk[time]
            area.cells[cell] = "#"
            rest = _onward(area, cell - step, step, times, time) if _starts_well(area) else None
            if rest is not None and time + len(rest) > len(walk):
                walk[time:] = rest
                break
            area.cells[cell] = "."
        else:
            return area


def _spiral(rng: random.Random, size: int) -> Map:
    """She circles outward, on rings that lie 2 to 4 cells apart."""
    area = _random_map(rng, size, 0)
    cell, step = area.start, area.up
    lengths = [0, 0]
    while True:
        lengths = [lengths[1], lengths[0] + rng.randint(2, 4)]
        for _ in range(lengths[1] + 1):
            cell += step
            if area.cells[cell] == OUTSIDE:
                return area
        area.cells[cell] = "#"
        cell, step = cell - step, area.turn[step]


def _scatter(rng: random.Random, area: Map) -> None:
    """Fills the map up to the real density, away from her walk and her start."""
    kept = {*area.first_steps(), *(area.start + step for step in area.turn)}
    free = [cell for cell, sign in enumerate(area.cells) if sign == "." and cell not in kept]
    wanted = round(REAL_DENSITY * (len(area.cells) - area.cells.count(OUTSIDE)))
    rng.shuffle(free)
    for cell in free[: max(0, wanted - area.cells.count("#"))]:
        area.cells[cell] = "#"


def _starts_well(area: Map) -> bool:
    neighbours = [area.cells[area.start + step] for step in area.turn]
    return OUTSIDE not in neighbours and neighbours.count("#") <= 2


def _onward(
    area: Map, cell: int, step: int, times: dict[tuple[int, int], int], now: int
) -> list[tuple[int, int]] | None:
    """The rest of her walk, or None if it loops, in itself or into what she did before `now`."""
    rest: dict[tuple[int, int], None] = {}
    for state in area.walk(cell, step):
        if state in rest or times.get(state, now) < now:
            return None
        rest[state] = None
    return list(rest)


def _text(area: Map) -> str:
    return "".join(row + "\n" for row in "".join(area.cells).split())
