"""Guard Gallivant as SVG: the map, her walk, and for part 2 the cells that trap her."""

from collections.abc import Iterable
from itertools import groupby, pairwise

from solution import Map

INK, QUIET, RULE, FLOOR = "#1f2937", "#566070", "#d5dae1", "#f8fafc"
WALK, VISITED, TRAP, TRAP_FLOOR = "#1d5fc4", "#dceafd", "#b23c0a", "#ffe4c7"
MARGIN, AXIS, LINE = 12, 28, 24
NARROWEST, WIDEST, LARGEST_CELL = 340, 640, 44
MOST_LISTED = 20
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
"""Up, right, down and left, as x and y."""

WORDS = {
    "en": {
        "part_one": ("She stands on 1 cell", "She stands on {} different cells"),
        "part_two": ("1 cell traps her", "{} cells trap her"),
        "map": "The map has {} rows and {} columns, counted from 0. The guard starts in {}.",
        "cell": "row {}, column {}",
        "directions": ("up", "right", "down", "left"),
        "walk": "Her steps, until she has left the map: {}.",
        "traps": "One more obstacle keeps her on the map for ever in: {}.",
        "more": "and {} more",
        "start": "Start",
        "obstacle": "Obstacle",
        "path": "Her walk",
        "old_path": "Her walk with no new obstacle",
        "visited": "Visited cell",
        "counted": "Visited cell, counted once",
        "trap": "A new obstacle here traps her",
    },
    "de": {
        "part_one": ("Sie steht auf 1 Feld", "Sie steht auf {} Feldern"),
        "part_two": ("1 Feld hält sie gefangen", "{} Felder halten sie gefangen"),
        "map": "Die Karte hat {} Zeilen und {} Spalten, gezählt ab 0. Die Wächterin startet in {}.",
        "cell": "Zeile {}, Spalte {}",
        "directions": ("nach oben", "nach rechts", "nach unten", "nach links"),
        "walk": "Ihre Schritte, bis sie die Karte verlassen hat: {}.",
        "traps": "Ein weiteres Hindernis hält sie für immer auf der Karte in: {}.",
        "more": "und {} weitere",
        "start": "Startfeld",
        "obstacle": "Hindernis",
        "path": "Ihr Weg",
        "old_path": "Ihr Weg ohne neues Hindernis",
        "visited": "Besuchtes Feld",
        "counted": "Besuchtes Feld, einmal gezählt",
        "trap": "Ein Hindernis hier hält sie gefangen",
    },
}

Point = tuple[float, float]


class Patrol:
    """What happens on a map. A cell is its column and row."""

    def __init__(self, text: str) -> None:
        self._area = area = Map(text)
        self.rows, self.columns = len(text.split()), area.stride - 1
        self.obstacles = [self._place(n) for n, sign in enumerate(area.cells) if sign == "#"]
        self.visited = [self._place(cell) for cell in area.first_steps()]
        self.start = x, y = self.visited[0]
        # Every cell and direction in turn, up to the first cell outside.
        self.states = [(x, y, 0)]
        blocked, direction = set(self.obstacles), 0
        while 0 <= x < self.columns and 0 <= y < self.rows:
            dx, dy = STEPS[direction]
            if (x + dx, y + dy) in blocked:
                direction = (direction + 1) % 4
            else:
                x, y = x + dx, y + dy
            self.states.append((x, y, direction))

    def legs(self) -> list[list[tuple[int, int, int]]]:
        """Her straight stretches, each as the states that she steps from."""
        moves = (state for state, after in pairwise(self.states) if state[2] == after[2])
        return [list(leg) for _, leg in groupby(moves, key=lambda state: state[2])]

    def traps(self) -> list[tuple[int, int]]:
        steps = sorted(self._area.first_steps().items())
        return [
            self._place(cell)
            for cell, step in steps
            if cell != self._area.start and self._loops(cell, step)
        ]

    def _loops(self, obstacle: int, step: int) -> bool:
        """With this obstacle, which she first meets by `step`."""
        area, seen = self._area, set()
        area.cells[obstacle] = "#"
        try:
            for state in area.walk(obstacle - step, step):
                if state in seen:
                    return True
                seen.add(state)
            return False
        finally:
            area.cells[obstacle] = "."

    def _place(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self._area.stride)
        return column, row - 1


def draw(text: str, part: str, lang: str) -> str:
    words, patrol = WORDS[lang], Patrol(text)
    trapping = patrol.traps() if part == "part_two" else None
    answer = len(patrol.visited if trapping is None else trapping)
    heading = words[part][answer != 1].format(answer)

    size = max(4, min(LARGEST_CELL, (WIDEST - 2 * MARGIN - 2 * AXIS) // patrol.columns))
    size = min(size, max(18, 480 // patrol.rows))
    is_numbered = trapping is None and size >= 36
    width = max(NARROWEST, patrol.columns * size + 2 * MARGIN + 2 * AXIS)
    left, top = (width - patrol.columns * size) // 2, 38 + AXIS
    bottom = top + patrol.rows * size + AXIS
    legend = _legend(words, trapping is not None, is_numbered)
    height = bottom + LINE * len(legend) + MARGIN
    entries = "".join(
        f'<g transform="translate({MARGIN + 20} {bottom + LINE * line + 12})">{sign}'
        f'<text x="22" y="5">{label}</text></g>'
        for line, (sign, label) in enumerate(legend)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="system-ui, sans-serif" font-size="14" fill="{INK}">'
        f"<title>{heading}. {_description(patrol, trapping, words)}</title>"
        f'<text x="{width // 2}" y="26" text-anchor="middle" font-size="16" font-weight="600">'
        f'{heading}</text><g transform="translate({left} {top})">'
        f"{_map(patrol, trapping, size, is_numbered)}</g>{entries}</svg>"
    )


def _description(patrol: Patrol, trapping: list[tuple[int, int]] | None, words: dict) -> str:
    def cell(place: tuple[int, int]) -> str:
        return words["cell"].format(place[1], place[0])

    def listed(items: list[str], separator: str) -> str:
        rest = len(items) - MOST_LISTED
        return separator.join(items[:MOST_LISTED] + [words["more"].format(rest)] * (rest > 0))

    legs = [f"{len(leg)} {words['directions'][leg[0][2]]}" for leg in patrol.legs()]
    sentences = [
        words["map"].format(patrol.rows, patrol.columns, cell(patrol.start)),
        words["walk"].format(listed(legs, ", ")),
    ]
    if trapping:
        sentences.append(words["traps"].format(listed(list(map(cell, trapping)), "; ")))
    return " ".join(sentences)


def _map(patrol: Patrol, trapping: list[tuple[int, int]] | None, size: int, numbered: bool) -> str:
    def centres(cells: Iterable[Point]) -> list[Point]:
        return [((x + 0.5) * size, (y + 0.5) * size) for x, y in cells]

    width, height = patrol.columns * size, patrol.rows * size
    grid = "".join(f"M{x} 0v{height}" for x in range(0, width + 1, size))
    grid += "".join(f"M0 {y}h{width}" for y in range(0, height + 1, size))
    marked = centres(patrol.visited if trapping is None else trapping)
    shapes = [
        f'<rect width="{width}" height="{height}" fill="{FLOOR}"/>',
        _squares(marked, size, VISITED if trapping is None else TRAP_FLOOR),
        f'<path d="{grid}" fill="none" stroke="{RULE}"/>',
        _axes(patrol, size),
        _obstacles(centres(patrol.obstacles), size),
        _walk(patrol, size),
        _crosses(marked, size) if trapping else "",
        _start(*centres([patrol.start]), size),
    ]
    if numbered:
        numbers = "".join(
            f'<text x="{x * size + 2}" y="{y * size + 11}">{number}</text>'
            for number, (x, y) in enumerate(patrol.visited, 1)
        )
        shapes.append(f'<g font-size="10">{numbers}</g>')
    return "".join(shapes)


def _axes(patrol: Patrol, size: int) -> str:
    """Row and column numbers, but none where she walks out."""
    every = 1 if size >= 24 else 5 if size >= 8 else 10
    places = [(x, -1, (x + 0.5) * size, -7, x) for x in range(0, patrol.columns, every)]
    places += [(-1, y, -12, (y + 0.5) * size + 4, y) for y in range(0, patrol.rows, every)]
    labels = "".join(
        f'<text x="{x:g}" y="{y:g}">{number}</text>'
        for column, row, x, y, number in places
        if (column, row) != patrol.states[-1][:2]
    )
    return f'<g font-size="11" text-anchor="middle" fill="{QUIET}">{labels}</g>'


def _walk(patrol: Patrol, size: int) -> str:
    """She keeps to the right within a cell, so that a way there and back shows as two lines."""
    sideways = size * 0.11

    def at(x: float, y: float, *directions: int) -> Point:
        return (
            (x + 0.5) * size - sideways * sum(STEPS[each][1] for each in directions),
            (y + 0.5) * size + sideways * sum(STEPS[each][0] for each in directions),
        )

    def ahead(x: int, y: int, direction: int, share: float) -> Point:
        dx, dy = STEPS[direction]
        return at(x + dx * share, y + dy * share, direction)

    end = ahead(*patrol.states[-2], 0.5 + min(0.4, 14 / size))
    turns = [at(*old, new[2]) for old, new in pairwise(patrol.states) if old[2] != new[2]]
    heads = [(end, patrol.states[-1][2])]
    for leg in patrol.legs():
        # In the middle of a short stretch, and at every fourth step of a long one.
        chosen = leg[(len(leg) - 1) % 4 // 2 :: 4]
        heads += [(ahead(*each, 0.5), each[2]) for each in chosen if each != patrol.states[-2]]
    return _line([at(*patrol.states[0]), *turns, end], heads, size)


def _line(points: list[Point], heads: list[tuple[Point, int]], size: int) -> str:
    half = max(2, round(size * 0.13), 3 * (size >= 14))
    arrows = ""
    for (x, y), direction in heads:
        dx, dy = (half * each for each in STEPS[direction])
        arrows += f"M{x + dx:.1f} {y + dy:.1f}l{-2 * dx - dy} {dx - 2 * dy} {2 * dy} {-2 * dx}z"
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return (
        f'<polyline points="{corners}" fill="none" stroke="{WALK}" '
        f'stroke-width="{max(1, size / 17):.1f}" stroke-linejoin="round"/>'
        f'<path d="{arrows}" fill="{WALK}"/>'
    )


def _squares(centres: list[Point], side: int, fill: str, more: str = "") -> str:
    outline = "".join(
        f"M{x - side / 2:g} {y - side / 2:g}h{side}v{side}h-{side}z" for x, y in centres
    )
    return f'<path d="{outline}" fill="{fill}"{more}/>' if centres else ""


def _obstacles(centres: list[Point], size: int) -> str:
    rounding = f' stroke="#3f4a5a" stroke-width="{size / 5:g}" stroke-linejoin="round"'
    return _squares(centres, round(size * 0.58), "#3f4a5a", rounding)


def _crosses(centres: list[Point], size: int) -> str:
    arm = max(1, round(size * 0.22))
    span = 2 * arm
    strokes = "".join(
        f"M{x - arm:g} {y - arm:g}l{span} {span}m0-{span}l-{span} {span}" for x, y in centres
    )
    return "".join(
        f'<path d="{strokes}" fill="none" stroke="{colour}" stroke-width="{size * share:.1f}" '
        'stroke-linecap="round"/>'
        for colour, share in ((TRAP_FLOOR, 0.24), (TRAP, 0.12))
    )


def _start(centre: Point, size: int) -> str:
    (x, y), unit = centre, size / 20
    return (
        f'<g transform="translate({x:g} {y:g}) scale({unit:g})">'
        '<circle r="6.6" fill="#15703d" stroke="#fff"/>'
        '<polyline points="-3,1.8 0,-2.6 3,1.8" fill="none" stroke="#fff" stroke-width="1.6" '
        'stroke-linecap="round" stroke-linejoin="round"/></g>'
    )


def _legend(words: dict, has_traps: bool, is_numbered: bool) -> list[tuple[str, str]]:
    here = [(0, 0)]
    line = _line([(-11, 0), (11, 0)], [((1, 0), 1)], 30)
    entries = [(_start((0, 0), 28), words["start"]), (_obstacles(here, 22), words["obstacle"])]
    if has_traps:
        trap = _squares(here, 20, TRAP_FLOOR) + _crosses(here, 20)
        return [*entries, (line, words["old_path"]), (trap, words["trap"])]
    visited = _squares(here, 20, VISITED, f' stroke="{RULE}"')
    if is_numbered:
        visited += '<text x="-8" y="1" font-size="10">1</text>'
    label = words["counted" if is_numbered else "visited"]
    return [*entries, (line, words["path"]), (visited, label)]
