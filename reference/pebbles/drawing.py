"""Plutonian Pebbles as SVG: what becomes of each stone in the first blinks, and the final count."""

from solution import change, count

INK, QUIET, RULE = "#1f2937", "#566070", "#d5dae1"
MARGIN, LABELS, COUNTS, LEVEL, LINE = 12, 46, 54, 46, 24
NARROWEST, WIDEST, COMFORTABLE = 360, 640, 480
FEWEST_BLINKS, MOST_BLINKS = 3, 6
BLINKS = {"part_one": 25, "part_two": 75}
CENTRED = 'text-anchor="middle"'
# The fill and edge of a stone by the rule that made it, and the dashes of the line to it.
LOOKS = {
    "given": ("#f1f3f6", "#566070", "none"),
    "zero": ("#dcf5e4", "#15703d", "1 4"),
    "split": ("#dceafd", "#1d5fc4", "none"),
    "times": ("#ffe9c7", "#96560a", "5 4"),
}

WORDS = {
    "en": {
        "result": "After {} blinks",
        "total": "{} stones",
        "given": "At the start: {}.",
        "row": "After blink {}: {}.",
        "blink": "Blink",
        "stones": "Stones",
        "so_far": "Stones in all, blink by blink:",
        "zero": "0 becomes 1",
        "split": "Even count of digits: it splits",
        "times": "Otherwise: times 2024",
    },
    "de": {
        "result": "Nach {}-mal Blinzeln",
        "total": "{} Steine",
        "given": "Am Anfang: {}.",
        "row": "Nach {}-mal Blinzeln: {}.",
        "blink": "Geblinzelt",
        "stones": "Steine",
        "so_far": "Steine insgesamt, Schritt für Schritt:",
        "zero": "Aus 0 wird 1",
        "split": "Gerade Anzahl von Ziffern: zerfällt",
        "times": "Sonst: mal 2024",
    },
}


def draw(text: str, part: str, lang: str) -> str:
    words, stones = WORDS[lang], [int(word) for word in text.split()]
    result = words["result"].format(BLINKS[part])
    total = words["total"].format(count(text, BLINKS[part]))

    frame = 2 * MARGIN + LABELS + COUNTS
    blinks = max(
        (n for n in range(MOST_BLINKS + 1) if _width(stones, n) <= COMFORTABLE - frame), default=0
    )
    blinks = max(blinks, FEWEST_BLINKS)
    bands = _bands(stones, blinks, WIDEST - frame)
    is_whole = len(bands) == 1
    width = max(NARROWEST, _width(stones, blinks) + frame) if is_whole else WIDEST

    shapes = [_text(MARGIN, 22, words["blink"], f'font-size="12" fill="{QUIET}"')]
    if is_whole:
        look = f'font-size="12" text-anchor="end" fill="{QUIET}"'
        shapes.append(_text(width - MARGIN, 22, words["stones"], look))
    y = 48
    for band in bands:
        shapes.append(_moved(0, y, _band(band, blinks, width, is_whole)))
        y += (blinks + 1) * LEVEL + 14
    y -= 28
    if not is_whole:
        counts = " → ".join(str(count(text, n)) for n in range(blinks + 1))
        shapes.append(_text(width // 2, y + 8, f"{words['so_far']} {counts}", CENTRED))
        y += LINE
    shapes += [
        _dots(width // 2, y),
        f'<rect x="{MARGIN}" y="{y + 22}" width="{width - 2 * MARGIN}" height="56" rx="8" '
        f'fill="#f8fafc" stroke="{RULE}"/>',
        _text(width // 2, y + 44, result, f'{CENTRED} fill="{QUIET}"'),
        _text(width // 2, y + 66, total, f'{CENTRED} font-size="17" font-weight="600"'),
    ]
    y += 102
    for rule in ("zero", "split", "times"):
        strokes = "M0 0l26-6M0 0l26 6" if rule == "split" else "M0 0h26"
        shapes.append(_moved(MARGIN + 2, y, _link(strokes, rule), _text(38, 5, words[rule])))
        y += LINE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {y}" width="{width}" '
        f'height="{y}" font-family="system-ui, sans-serif" font-size="14" fill="{INK}">'
        f"<title>{result}: {total}. {_description(stones, blinks, words)}</title>"
        f"{''.join(shapes)}</svg>"
    )


def _description(stones: list[int], blinks: int, words: dict[str, str]) -> str:
    sentences = [words["given"].format(", ".join(map(str, stones)))]
    for blink in range(1, blinks + 1):
        stones = [new for stone in stones for new in change(stone)]
        sentences.append(words["row"].format(blink, ", ".join(map(str, stones))))
    return " ".join(sentences)


def _pill(stone: int) -> int:
    return max(26, 9 * len(str(stone)) + 12)


def _width(stones: list[int] | tuple[int, ...], blinks: int) -> int:
    """The room that these stones need, with all that becomes of them."""
    return sum(
        max(_pill(stone) + 6, _width(change(stone), blinks - 1) if blinks else 0)
        for stone in stones
    )


def _bands(stones: list[int], blinks: int, room: int) -> list[list[int]]:
    """Stones do not affect each other, so a long row can be wrapped like a text."""
    bands = [stones[:1]]
    for stone in stones[1:]:
        if _width([*bands[-1], stone], blinks) > room:
            bands.append([])
        bands[-1].append(stone)
    return bands


def _band(stones: list[int], blinks: int, width: int, with_counts: bool) -> str:
    shapes = []
    for blink in range(blinks + 1):
        y = blink * LEVEL
        if blink % 2 == 0:
            shapes.append(
                f'<rect x="{MARGIN - 4}" y="{y - 18}" width="{width - 2 * MARGIN + 8}" height="36" '
                'rx="6" fill="#f6f8fa"/>'
            )
        shapes.append(_text(MARGIN + 4, y + 5, blink, f'fill="{QUIET}"'))
        if with_counts:
            amount = count(" ".join(map(str, stones)), blink)
            shapes.append(_text(width - MARGIN - 4, y + 5, amount, 'text-anchor="end"'))
    trees = _trees(stones, "given", (width + LABELS - COUNTS) // 2, 0, blinks)
    return f"{''.join(shapes)}<g {CENTRED}>{trees}</g>"


def _trees(stones: list[int] | tuple[int, ...], rule: str, middle: int, y: int, blinks: int) -> str:
    """Stones that `rule` made from one above `middle`, and below them what they become."""
    shapes, left = [], middle - _width(stones, blinks) // 2
    fill, edge, _ = LOOKS[rule]
    for stone in stones:
        room, pill = _width([stone], blinks), _pill(stone)
        x, left = left + room // 2, left + room
        if rule != "given":
            shapes.append(_link(f"M{middle} {y - LEVEL + 13}L{x} {y - 13}", rule))
        if blinks:
            new = change(stone)
            next_rule = "zero" if stone == 0 else "split" if len(new) == 2 else "times"
            shapes.append(_trees(new, next_rule, x, y + LEVEL, blinks - 1))
        shapes.append(
            f'<rect x="{x - pill / 2:g}" y="{y - 13}" width="{pill}" height="26" rx="13" '
            f'fill="{fill}" stroke="{edge}"/>{_text(x, y + 5, stone)}'
        )
    return "".join(shapes)


def _link(strokes: str, rule: str) -> str:
    _, colour, dashes = LOOKS[rule]
    return (
        f'<path d="{strokes}" fill="none" stroke="{colour}" stroke-width="1.8" '
        f'stroke-linecap="round" stroke-dasharray="{dashes}"/>'
    )


def _dots(x: int, y: int) -> str:
    return "".join(f'<circle cx="{x}" cy="{y + n}" r="1.6" fill="{QUIET}"/>' for n in (0, 6, 12))


def _text(x: int, y: int, content: object, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}'.rstrip() + f">{content}</text>"


def _moved(x: int, y: int, *shapes: str) -> str:
    return f'<g transform="translate({x} {y})">{"".join(shapes)}</g>'
