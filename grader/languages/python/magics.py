"""Turns a cell of IPython into as many lines of Python."""

import re
from itertools import takewhile

from grader.languages.python.tree import parsed
from grader.notebooks import rewritten

_RUN_THEIR_CODE = ("time", "prun", "capture")
_KEEP_NOTHING = ("timeit", "script", "bash", "sh", "python", "python3", "markdown", "html")
_BRING_CODE = ("run", "load", "store", "pylab", "aimport")
"""A function may depend on what these do."""
_SPECIAL = re.compile(
    r"(?P<indent>[ \t]*)(?:(?P<target>[\w.,\[\]() ]+?) *= *(?=[%!]))?"
    r"(?:% *(?P<magic>\w+) *(?P<rest>.*)|!.*|\?.*|[\w.*]+\?{1,2} *|(?:pip3?|conda|ls|cd) +[^=\s].*)"
)
_PROMPT = re.compile(r"^(>>>|\.\.\.)( |$)")
_MOST_STACKED = 5
_MOST_PARSED = 200_000
"""Each special line takes a parse of its cell. After so many characters, all are taken at once."""


def as_python(cell: str, depth: int = 0) -> list[str]:
    """Returns lines that parse. A cell that does not becomes a `raise` in the faulty line."""
    lines = _dedented(cell.split("\n"))
    if next((line for line in lines if line.strip()), "").startswith(">>>"):
        lines = [_PROMPT.sub("", line) for line in lines]
    start = len(list(takewhile(_is_remark, lines)))
    head, body = lines[:start], lines[start:]
    if not (body and body[0].startswith("%%")):
        return _without_specials(lines)
    name, _, rest = body[0][2:].strip().partition(" ")
    if name in _RUN_THEIR_CODE and depth < _MOST_STACKED:
        inner = as_python("\n".join(body[1:]), depth + 1) if body[1:] else []
        return [*head, rewritten(body[0]), *inner]
    code = ""
    text = "".join(f"{line}\n" for line in body[1:])
    may_define = name not in _KEEP_NOTHING and re.search(r"(?m)^\s*(c?p?def|class) ", text)
    if name in ("writefile", "file") or may_define:
        code = f"get_ipython().run_cell_magic({name!r}, {rest!r}, {text!r})"
    return [*head, rewritten(body[0], code), *map(rewritten, body[1:])]


def _is_remark(line: str) -> bool:
    return not line.strip() or line.startswith("#")


def _dedented(lines: list[str]) -> list[str]:
    """IPython takes the first line's indentation off all lines."""
    first = next((line for line in lines if line.strip()), "")
    indent = "" if first.lstrip().startswith("#") else first[: len(first) - len(first.lstrip())]
    return [line.removeprefix(indent) for line in lines]


def _without_specials(written: list[str]) -> list[str]:
    """Rewrites only where Python stumbles, as a line within a text may start with `%` too."""
    lines, effort = list(written), 0
    while isinstance(error := parsed(text := "\n".join(lines) + "\n"), Exception):
        index = min(max(getattr(error, "lineno", None) or 1, 1), len(lines)) - 1
        effort += len(text)
        places = [index] if effort < _MOST_PARSED else range(len(lines))
        if not [n for n in places if lines[n] == written[n] and _rewrite(lines, n)]:
            return _raising(written, index, error)
    return lines


def _rewrite(lines: list[str], index: int) -> bool:
    """Rewrites a special line and those that continue it. Returns whether it is one."""
    if not (found := _SPECIAL.fullmatch(lines[index][:1000])):
        return False
    end = index
    while lines[end].endswith("\\") and end + 1 < len(lines):
        end += 1
    rest = " ".join((found["rest"] or "", *lines[index + 1 : end + 1])).replace("\\ ", " ")
    code = found["indent"] + _statement(found["target"], found["magic"] or "", rest)
    lines[index : end + 1] = (
        rewritten(lines[index], code),
        *map(rewritten, lines[index + 1 : end + 1]),
    )
    return True


def _statement(target: str | None, magic: str, rest: str) -> str:
    assignment = f"{target} = " if target else ""
    if magic in _RUN_THEIR_CODE and rest and not isinstance(parsed(assignment + rest), Exception):
        return assignment + rest
    if target or magic in _BRING_CODE:
        return f"{assignment}get_ipython().run_line_magic({magic or 'sx'!r}, {rest!r})"
    return "pass"


def _raising(lines: list[str], index: int, error: Exception) -> list[str]:
    name = "IndentationError" if isinstance(error, IndentationError) else "SyntaxError"
    code = f"raise {name}({str(getattr(error, 'msg', error))!r})"
    return [rewritten(line, code * (n == index)) for n, line in enumerate(lines)]
