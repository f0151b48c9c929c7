"""Compares what programs print or write: without prompts, and forgiving invisible differences."""

import difflib
import re
from itertools import islice

from grader.execution.model import READ_MARK
from grader.judging.compare import Comparison, same
from grader.text import shorten

_PROMPT = re.compile(
    r"[:?>=]\s*$|\b(enter|type|input|please|bitte|gib|geben|\w*eingeben|eingabe)\b", re.IGNORECASE
)
_DECIMAL = re.compile(r"(-?\d{1,300}(?:\.\d+)?(?:[eE][-+]?\d+)?)")
_COMPARED_LINES = 300
_SHOWN_LINES = 40


def tidy(text: str) -> str:
    lines = text.replace("\r\n", "\n").split("\n")
    return "\n".join(line.rstrip() for line in lines).rstrip("\n")


def without_prompts(printed: str) -> list[str]:
    """The output as it may be meant, likeliest first. A prompt is what directly precedes a read."""
    *pieces, last = printed.split(READ_MARK)
    splits = []
    for piece in pieces:
        start = piece.removesuffix("\n").rfind("\n") + 1
        splits.append((piece[:start], piece[start:]))
    keeps = (
        lambda line: not _PROMPT.search(line),
        lambda line: line.endswith("\n"),
        lambda line: False,
        lambda line: True,
    )
    versions = ("".join(a + b * keep(b) for a, b in splits) + last for keep in keeps)
    return list(dict.fromkeys(map(tidy, versions)))


def same_text(expected: str, got: str, comparison: Comparison) -> bool:
    lines = [text.split("\n") for text in (expected, got)]
    if comparison.ignore_order:
        lines = [sorted(each) for each in lines]
    if comparison.tolerance is None:
        return lines[0] == lines[1]
    pieces = [
        [float(p) if n % 2 else p for n, p in enumerate(_DECIMAL.split("\n".join(each)))]
        for each in lines
    ]
    return same(pieces[0], pieces[1], comparison.tolerance)


def diff(expected: str, got: str) -> tuple[tuple[str, str], ...]:
    """Lines marked "-" (lacking), "+" (surplus) or " ", from just before the first difference."""
    old, new = (text.split("\n") if text else [] for text in (expected, got))
    equal = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
    start = max((min(len(old), len(new)) if equal is None else equal) - 2, 0)
    window = slice(start, start + _COMPARED_LINES)
    lines = difflib.unified_diff(old[window], new[window], n=2, lineterm="")
    return tuple(
        (" ", "…") if line.startswith("@@") else (line[0], _visible(line))
        for line in islice(lines, 3, 3 + _SHOWN_LINES)
    )


def _visible(line: str) -> str:
    text = shorten(line[1:], 300)
    if line[0] == " ":
        return text
    return text.replace(" ", "·").replace("\t", "→").replace("\xa0", "⍽") + "↵"
