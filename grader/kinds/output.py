"""Compares what programs print or write: without prompts, and forgiving invisible differences."""

import difflib
import re
from itertools import islice

from grader.execution.model import READ_MARK
from grader.text import shorten
from grader.values.compare import Comparison
from grader.values.lines import same_line, same_lines

_PROMPT = re.compile(r"[:?>=]\s*$|^\s*(please\s+)?(enter|type|bitte|gib|geben)\b", re.IGNORECASE)
_MAX_WAYS = 200
_COMPARED_LINES = 300
_SHOWN_LINES = 40


def clipped(text: str, limit: int) -> str:
    """Returns a text for showing, without its middle if it is longer than the limit."""
    text = text.replace(READ_MARK, "")
    return text if len(text) <= limit else f"{text[: limit // 2]}\n[...]\n{text[-limit // 2 :]}"


def tidy(text: str) -> str:
    lines = text.replace("\r\n", "\n").split("\n")
    return "\n".join(line.rstrip() for line in lines).rstrip("\n")


def without_prompts(printed: str, keeps_lines: bool = False) -> str:
    """Returns the output without likely prompts. `keeps_lines` drops only unfinished lines."""
    pieces = (
        text if maybe and _is_prompt(maybe, keeps_lines) else text + maybe
        for text, maybe in _pieces(printed)
    )
    return tidy("".join(pieces))


def matching_output(expected: str, printed: str, comparison: Comparison) -> str | None:
    """Returns the output without some possible prompts, if that makes it right."""
    pieces = _pieces(printed)
    versions = (
        without_prompts(printed),
        *(tidy("".join(a + b * n for a, b in pieces)) for n in (0, 1)),
    )
    if found := [each for each in versions if same_text(expected, each, comparison)]:
        return found[0]
    lines = expected.split("\n")
    # Each way to read it so far: how many lines were right, and the unfinished one.
    ways = {(0, "")}
    for text, maybe in (*pieces, ("\n", "")):
        tried = (
            _advance(way, text + more, lines, comparison) for way in ways for more in {"", maybe}
        )
        ways = set(sorted(filter(None, tried))[-_MAX_WAYS:])
    return expected if any(count >= len(lines) for count, _ in ways) else None


def _pieces(printed: str) -> list[tuple[str, str]]:
    """Returns what is output for sure, each with the next line if a read follows that."""
    *pieces, last = printed.split(READ_MARK)
    starts = (piece.rstrip().rfind("\n") + 1 for piece in pieces)
    return [*((p[:start], p[start:]) for p, start in zip(pieces, starts, strict=True)), (last, "")]


def _is_prompt(line: str, keeps_lines: bool) -> bool:
    return bool(_PROMPT.search(line)) and not (keeps_lines and line.endswith("\n"))


def _advance(
    way: tuple[int, str], text: str, lines: list[str], comparison: Comparison
) -> tuple[int, str] | None:
    *finished, rest = (way[1] + text).split("\n")
    for number, line in enumerate(finished, way[0]):
        due = lines[number] if number < len(lines) else ""
        if not same_line(due, line.rstrip(), comparison.tolerance):
            return None
    return way[0] + len(finished), rest


def same_text(expected: str, got: str, comparison: Comparison) -> bool:
    return same_lines(expected.split("\n"), got.split("\n"), comparison)


def diff(expected: str, got: str) -> tuple[tuple[str, str], ...]:
    """Returns lines marked "-" (lacking), "+" (surplus) or " ", near the first difference."""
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
