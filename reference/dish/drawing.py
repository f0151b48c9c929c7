"""Parabolic Reflector Dish as SVG: the platform before and after, and how the load adds up."""

from itertools import pairwise

from solution import SPINS, Platform

INK, QUIET, RULE, FLOOR = "#1f2937", "#566070", "#d5dae1", "#f8fafc"
FIXED, ROUND, ROUND_EDGE, CYCLE, CYCLE_FLOOR = "#3f4a5a", "#f5b03e", "#96560a", "#1d5fc4", "#dceafd"
MARGIN, GAP, LINE, SUMS = 12, 30, 24, 128
NARROWEST, WIDEST, LARGEST_CELL, SMALLEST_CELL = 380, 640, 30, 16
MOST_BESIDE, FEWEST_SPINS_SHOWN = 10, 7

WORDS = {
    "en": {
        "load": "The load is {}",
        "before": "Before",
        "part_one": "Tilted north",
        "part_two": "After all spins",
        "tilted": "After one tilt north",
        "spun": "After 1,000,000,000 spins",
        "rows": "{}, the rows from the top are {}",
        "sum": "Round rocks times weight, row by row: {} = {}.",
        "cycle": "The cycle starts at spin {} and has length {}.",
        "remainder": "(1,000,000,000 − {}) mod {} = {}",
        "same": "So it ends as it is after spin {}.",
        "spin_row": "Spin",
        "load_row": "Load",
        "round": "Round rock",
        "fixed": "Fixed rock",
        "left": "A round rock was here",
        "sums": "Round rocks × weight = load of the row",
    },
    "de": {
        "load": "Die Last ist {}",
        "before": "Vorher",
        "part_one": "Nach Norden gekippt",
        "part_two": "Nach allen Runden",
        "tilted": "Nach dem Kippen nach Norden",
        "spun": "Nach 1 000 000 000 Runden",
        "rows": "{} lauten die Zeilen von oben {}",
        "sum": "Runde Steine mal Gewicht, Zeile für Zeile: {} = {}.",
        "cycle": "Der Zyklus beginnt bei Runde {}, Länge {}.",
        "remainder": "(1 000 000 000 − {}) mod {} = {}",
        "same": "Am Ende liegt alles wie nach Runde {}.",
        "spin_row": "Runde",
        "load_row": "Last",
        "round": "Runder Stein",
        "fixed": "Fester Stein",
        "left": "Hier lag ein runder Stein",
        "sums": "Runde Steine × Gewicht = Last der Zeile",
    },
}

Point = tuple[int, int]


class Cycle:
    def __init__(self, platform: Platform) -> None:
        self.states, self.start = platform.cycle()
        self.length = len(self.states) - self.start
        self.remainder = (SPINS - self.start) % self.length
        self.last = self.start + self.remainder

    def sentences(self, words: dict[str, str]) -> list[str]:
        return [
            words["cycle"].format(self.start, self.length),
            words["remainder"].format(self.start, self.length, self.remainder) + ".",
            words["same"].format(self.last),
        ]


def draw(text: str, part: str, lang: str) -> str:
    words, platform = WORDS[lang], Platform(text)
    cycle = Cycle(platform) if part == "part_two" else None
    rocks = cycle.states[cycle.last] if cycle else platform.tilt(platform.rocks, platform.north)
    heading = words["load"].format(platform.load(rocks))

    columns = platform.stride - 1
    is_beside = columns <= MOST_BESIDE
    room = WIDEST - 2 * MARGIN - SUMS
    size = ((room - GAP) // 2 if is_beside else room) // columns
    size = max(4, min(size, LARGEST_CELL, max(SMALLEST_CELL, 360 // platform.height)))
    # A narrow platform still needs room for its caption.
    slot, tall = max(columns * size, 56), platform.height * size
    shift = (slot + GAP, 0) if is_beside else (0, tall + 38)
    used = shift[0] + slot + SUMS
    width = max(NARROWEST, used + 2 * MARGIN)
    left, top = (width - used) // 2, 64
    shapes = [
        _text(width // 2, 26, heading, 'text-anchor="middle" font-size="16" font-weight="600"'),
        _moved(left, top, _text(0, -9, words["before"]), _platform(platform, platform.rocks, size)),
        _moved(
            left + shift[0],
            top + shift[1],
            _text(0, -9, words[part]),
            _platform(platform, rocks, size, 0 if cycle else platform.rocks & ~rocks),
            _moved(columns * size, 0, _sums(platform, rocks, size)),
        ),
    ]
    if is_beside:
        arrow = f'<path d="M-8 0H8m-6-6 6 6-6 6" fill="none" stroke="{QUIET}" stroke-width="2"/>'
        shapes.append(_moved(left + (columns * size + shift[0]) // 2, top + tall // 2, arrow))
    y = top + shift[1] + tall + 34
    if cycle:
        shapes.append(_moved(MARGIN, y, _timeline(platform, cycle, words, width - 2 * MARGIN)))
        y += 66
        for sentence in cycle.sentences(words):
            y += 21
            shapes.append(_text(MARGIN, y - 7, sentence))
        y += 12
    for sign, label in _legend(words, has_left=not cycle):
        shapes.append(_moved(MARGIN + 10, y + 10, sign, _text(20, 5, label)))
        y += LINE
    height = y + MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="system-ui, sans-serif" font-size="14" fill="{INK}">'
        f"<title>{heading}. {_description(platform, rocks, cycle, words)}</title>"
        f"{''.join(shapes)}</svg>"
    )


def _description(platform: Platform, rocks: int, cycle: Cycle | None, words: dict[str, str]) -> str:
    rows = [["#"] * (platform.stride - 1) for _ in range(platform.height)]
    for sign, cells in ((".", platform.floor), ("O", rocks)):
        for column, row in _cells(platform, cells):
            rows[row][column] = sign
    terms = (f"{n} × {platform.height - row}" for row, n in enumerate(platform.counts(rocks)))
    shown = " / ".join(map("".join, rows))
    return " ".join(
        [
            *(cycle.sentences(words) if cycle else ()),
            words["rows"].format(words["spun" if cycle else "tilted"], f"({shown})."),
            words["sum"].format(" + ".join(terms), platform.load(rocks)),
        ]
    )


def _cells(platform: Platform, bits: int) -> list[Point]:
    """The column and row of each set bit."""
    return [
        (column, row)
        for row in range(platform.height)
        for column in range(platform.stride - 1)
        if bits >> row * platform.stride + column & 1
    ]


def _platform(platform: Platform, rocks: int, size: int, vacated: int = 0) -> str:
    def centres(bits: int) -> list[Point]:
        return [(x * size + size // 2, y * size + size // 2) for x, y in _cells(platform, bits)]

    width, height = (platform.stride - 1) * size, platform.height * size
    grid = "".join(f"M{x} 0v{height}" for x in range(0, width + 1, size))
    grid += "".join(f"M0 {y}h{width}" for y in range(0, height + 1, size))
    centring = size % 2 / 2
    return (
        f'<rect width="{width}" height="{height}" fill="{FLOOR}"/>'
        f'<path d="{grid}" fill="none" stroke="{RULE}"/>'
    ) + _moved(
        centring,
        centring,
        _fixed(centres(~platform.floor), size),
        _vacated(centres(vacated), size),
        _round(centres(rocks), size),
    )


def _dots(centres: list[Point], *layers: tuple[str, float], cap: str = "round") -> str:
    """Each is the cap of a very short line, which takes a third of the bytes of a <circle>."""
    strokes = "".join(f"M{x} {y}h.1" for x, y in centres)
    return "".join(
        f'<path d="{strokes}" stroke="{colour}" stroke-width="{side:.1f}" stroke-linecap="{cap}"/>'
        for colour, side in layers
        if centres
    )


def _round(centres: list[Point], size: int) -> str:
    return _dots(centres, (ROUND_EDGE, size * 0.76), (ROUND, size * 0.66))


def _fixed(centres: list[Point], size: int) -> str:
    return _dots(centres, (FIXED, size * 0.8), cap="square")


def _vacated(centres: list[Point], size: int) -> str:
    return _dots(centres, (ROUND_EDGE, size * 0.3), (FLOOR, size * 0.2))


def _sums(platform: Platform, rocks: int, size: int) -> str:
    """Beside each row its share of the load, and their sum below."""
    end, bottom = SUMS - 6, platform.height * size
    lines = []
    for row, count in enumerate(platform.counts(rocks) if size >= 12 else ()):
        weight, y = platform.height - row, row * size + size // 2 + 5
        lines.append(_text(end - 36, y, f"{count} × {weight} =", f'fill="{QUIET}"'))
        lines.append(_text(end, y, count * weight))
    total = _text(end, bottom + 19, platform.load(rocks), 'font-size="15" font-weight="700"')
    rule = f'<path d="M{end - 40} {bottom + 2}h42" stroke="{INK}"/>'
    return f'<g text-anchor="end" font-size="13">{"".join(lines)}{rule}{total}</g>'


def _timeline(platform: Platform, cycle: Cycle, words: dict[str, str], width: int) -> str:
    """The load spin by spin up to the first repeat, from which an arrow leads back."""
    repeat, label = len(cycle.states), 52
    most = max(FEWEST_SPINS_SHOWN, (width - label) // 46)
    spins: list[int | None] = list(range(repeat + 1))
    if len(spins) > most:
        spins = [0]
        for before, spin in pairwise(sorted({0, cycle.start, cycle.last, repeat})):
            spins += [spin] if spin == before + 1 else [None, spin]
    step = min(56, (width - label) // len(spins))
    middles = {spin: label + step * index + step // 2 for index, spin in enumerate(spins)}
    boxes = []
    for index, spin in enumerate(spins):
        x = label + step * index + step // 2
        if spin is None:
            boxes.append(_text(x, 34, "…"))
            continue
        fill = CYCLE_FLOOR if spin >= cycle.start else FLOOR
        edge = f'stroke="{INK}" stroke-width="2"' if spin == cycle.last else f'stroke="{RULE}"'
        load = platform.load(cycle.states[cycle.start if spin == repeat else spin])
        boxes += [
            _text(x, 11, spin, f'fill="{QUIET}"'),
            f'<rect x="{x - step // 2 + 2}" y="18" width="{step - 4}" height="24" rx="5" '
            f'fill="{fill}" {edge}/>',
            _text(x, 35, load, 'font-weight="700"' * (spin == cycle.last)),
        ]
    back = (
        f'<path d="M{middles[repeat]} 44v12H{middles[cycle.start]}V45m-4 5 4-5 4 5" fill="none" '
        f'stroke="{CYCLE}" stroke-width="1.8" stroke-linejoin="round"/>'
    )
    labels = _text(0, 11, words["spin_row"]) + _text(0, 35, words["load_row"])
    return f'<g font-size="13">{labels}<g text-anchor="middle">{"".join(boxes)}</g>{back}</g>'


def _legend(words: dict[str, str], has_left: bool) -> list[tuple[str, str]]:
    here = [(0, 0)]
    return [
        (_round(here, 22), words["round"]),
        (_fixed(here, 20), words["fixed"]),
        *[(_vacated(here, 28), words["left"])] * has_left,
        (_text(0, 5, "×", f'text-anchor="middle" fill="{QUIET}"'), words["sums"]),
    ]


def _text(x: int, y: int, content: object, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}'.rstrip() + f">{content}</text>"


def _moved(x: float, y: float, *shapes: str) -> str:
    return f'<g transform="translate({x:g} {y:g})">{"".join(shapes)}</g>'
