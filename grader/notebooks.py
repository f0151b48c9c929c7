"""The one text as which a notebook is run, read and shown: its cells, each below a comment.

Every line of a cell is one line there. A line that had to be rewritten ends in a comment with what
was written. The child has this module too.
"""

MARK = "#\ufdd0"
"""Starts our comments. Unicode keeps this character out of all text."""
CODE, TEXT = "code", "text"


def heading(number: int, sort: str) -> str:
    return f"{MARK}{sort} {number}"


def rewritten(line: str, code: str = "") -> str:
    """Returns code that stands in place of a line."""
    return f"{code}{MARK} {line}"


def is_notebook(source: str) -> bool:
    return _heading_in(source.partition("\n")[0]) is not None


def as_written(line: str) -> str:
    return line.rpartition(f"{MARK} ")[2]


def cells_of(source: str) -> list[tuple[int, str, range]]:
    """Returns each cell's number, its sort, and its lines in the source, counted from 1."""
    lines = source.removesuffix("\n").split("\n") if is_notebook(source) else []
    starts = [(n, found) for n, line in enumerate(lines, 1) if (found := _heading_in(line))]
    ends = [*(n for n, _ in starts[1:]), len(lines) + 1]
    return [(*found, range(n + 1, end)) for (n, found), end in zip(starts, ends, strict=False)]


def located(source: str, line: int) -> tuple[int, int] | None:
    """Returns the cell that has a line, and the line's number in it. None if it is in no cell."""
    found = ((number, line - own.start + 1) for number, _, own in cells_of(source) if line in own)
    return next(found, None)


def cell_around(source: str, line: int) -> str:
    """Returns the cell that has a line, as it was written."""
    own = next((own for _, _, own in cells_of(source) if line in own), range(1, 1))
    return "\n".join(map(as_written, source.split("\n")[own.start - 1 : own.stop - 1]))


def _heading_in(line: str) -> tuple[int, str] | None:
    sort, _, number = line[len(MARK) :].partition(" ") if line.startswith(MARK) else ("", "", "")
    is_heading = sort in (CODE, TEXT) and number.isdecimal() and len(number) < 10
    return (int(number), sort) if is_heading else None
