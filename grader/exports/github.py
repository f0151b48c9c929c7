"""A step summary and annotations for GitHub Actions."""

import re
from collections.abc import Iterator, Sequence

from grader.exports.ci_items import Item
from grader.text import printable, shorten

_MOST_ANNOTATIONS, _LONGEST_ANNOTATION = 10, 4000
_LARGEST_SUMMARY = 1 << 20
"""GitHub drops a larger one whole."""


def annotations(items: Sequence[Item]) -> Iterator[str]:
    """Yields the commands that show failures beside the code."""
    for item in _distinct(items)[:_MOST_ANNOTATIONS]:
        where = {"file": item.file, "line": item.file and item.line, "title": _title(item)}
        properties = ",".join(f"{k}={_property(str(v))}" for k, v in where.items() if v)
        level = "error" if item.status == "failed" else "warning"
        head = f"::{level} {properties}::"
        text = _data("\n".join(item.lines))[: _LONGEST_ANNOTATION - len(head)]
        yield head + re.sub(r"%.?$", "", text)


def step_summary(
    heading: str, table: Sequence[Sequence[str]], items: Sequence[Item], used: int
) -> bytes:
    """Returns Markdown that fits after `used` bytes. The table begins with its header."""
    rows = ["| " + " | ".join(map(_markdown, row)) + " |\n" for row in table]
    rows[1:1] = ["|---" * len(table[0]) + "|\n"] if table else []
    blocks = [f"## {_markdown(heading)}\n\n", *rows, "\n", *map(_details, _distinct(items))]
    summary, room = bytearray(), _LARGEST_SUMMARY - used - 16
    for block in map(str.encode, blocks):
        if len(summary) + len(block) > room:
            return bytes(summary) + "\n…\n".encode() * (room > 0)
        summary += block
    return bytes(summary)


def _distinct(items: Sequence[Item]) -> list[Item]:
    """Returns the failures, with only the first of the groups that share an explanation."""
    firsts: dict[object, Item] = {}
    for item in items:
        if item.status in ("failed", "undecided"):
            explanation = item.lines[:-1] or item.lines
            firsts.setdefault((item.suite, item.file, item.line, explanation), item)
    return list(firsts.values())


def _title(item: Item) -> str:
    return shorten(f"{item.suite} {item.name}", 200)


def _details(item: Item) -> str:
    text = printable("\n".join(item.lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"**{_markdown(_title(item))}**\n\n{fence}text\n{text}\n{fence}\n\n"


def _markdown(text: str) -> str:
    line = " ".join(printable(text).split())
    return re.sub(r"[^\w\s,/]|_", lambda sign: f"&#{ord(sign[0])};", line)


def _data(text: str) -> str:
    return printable(text).replace("##[", "## [").replace("%", "%25").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
