"""Finds the version of Python that a source is written for, if ours does not compile it.

Each construct of another version is rewritten as ours would have it. Our own compiler then judges
the result, so a real mistake stays one, however lenient the parser that found the construct.
"""

from __future__ import annotations

import io
import tokenize
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from grader.languages.python.outline import outline
from grader.languages.python.tree import lenient_tree
from grader.languages.syntax import find, inside, text, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_ONLY_IN_2 = {"raw_input", "xrange", "iteritems", "itervalues", "has_key", "unichr", "basestring"}
_FIELDS = ("interpolation", "format_expression")
_DEEPEST = 20


class _Edit(NamedTuple):
    start: int
    end: int
    text: str
    version: str


class _Token(NamedTuple):
    text: str
    start: int
    end: int
    depth: int
    """How many brackets enclose it."""


@lru_cache(maxsize=64)
def syntax_version(source: str) -> str | None:
    """Returns the version that takes a source which ours refuses, or None if none does."""
    source = source.removeprefix("\ufeff")
    if _compiles(source):
        return None
    strings = list(_string_edits(lenient_tree(source), _DEEPEST))
    older = _edited_bytes(source, strings)
    statements = list(_statement_edits(older))
    if _compiles(_edited(older, statements)):
        return max(edit.version for edit in (*strings, *statements))
    return "2" if _is_python_2(source) else None


def _compiles(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _edited(source: str, edits: Sequence[_Edit]) -> str:
    pieces, done = [], 0
    for edit in sorted(edits):
        pieces += [source[done : edit.start], edit.text]
        done = edit.end
    return "".join(pieces) + source[done:]


def _edited_bytes(source: str, edits: Sequence[_Edit], offset: int = 0) -> str:
    """Returns the source after edits whose places count bytes, as tree-sitter does."""
    moved = [e._replace(start=e.start - offset, end=e.end - offset) for e in edits]
    bytewise = source.encode(errors="replace").decode("latin-1")
    return _edited(bytewise, moved).encode("latin-1").decode(errors="replace")


def _string_edits(top: Node, patience: int) -> Iterator[_Edit]:
    """Yields an empty string in place of each valid f-string or t-string that is too new."""
    for node in walk(top, closed=("string",)):
        if node.type != "string" or node.has_error or not patience:
            continue
        prefix = text(node.children[0]).rstrip("'\"").lower()
        if prefix in ("f", "fr", "rf", "t", "tr", "rt") and not _fits(text(node)):
            yield from _string_edit(node, prefix, patience)


def _string_edit(string: Node, prefix: str, patience: int) -> Iterator[_Edit]:
    opening = _Edit(
        string.start_byte, string.start_byte + len(prefix), prefix.replace("t", "f"), ""
    )
    versions, blanks = ["3.14" if "t" in prefix else "3.12"], [opening]
    for holder, expression in _fields(string):
        is_string = expression.type == "string"
        inner = list(_string_edits(holder if is_string else expression, patience - 1))
        inner = [edit for edit in inner if edit.end <= expression.end_byte]
        if not _fits(_edited_bytes(text(expression), inner, expression.start_byte)):
            return
        versions += [edit.version for edit in inner]
        blanks.append(_Edit(holder.start_byte, holder.end_byte, "{0}", ""))
    if _fits(_edited_bytes(text(string), _outermost(blanks), string.start_byte)):
        yield _Edit(string.start_byte, string.end_byte, '""', max(versions))


def _fields(string: Node) -> Iterator[tuple[Node, Node]]:
    """Yields each pair of braces in a string or its format, with the expression in it."""
    for node in walk(string, closed=("string",)):
        if node.type in _FIELDS and (expression := node.child_by_field_name("expression")):
            # In `{x:=5}`, the parser sees an assignment, and Python a format.
            yield (
                node,
                inside(expression)[0] if expression.type == "named_expression" else expression,
            )


def _outermost(edits: list[_Edit]) -> list[_Edit]:
    kept = edits[:1]
    for edit in edits[1:]:
        kept += [edit] if edit.start >= kept[-1].end else []
    return kept


def _fits(expression: str) -> bool:
    return _compiles(f"async def f(): ({expression}\n)")


def _statement_edits(source: str) -> Iterator[_Edit]:
    """Yields edits for type parameters, `type` statements, and `except` without brackets."""
    for row in _statements(source):
        row = row[row[0].text == "async" :]
        first, *rest = [token.text for token in row[:3]] + ["", ""]
        if first == "except":
            yield from _bracket_edits(row[1 + (rest[0] == "*") :])
        elif first in ("def", "class", "type") and rest[0].isidentifier():
            if first == "type" and rest[1] in ("=", "["):
                yield _Edit(row[0].start, row[1].start, "", "3.12")
            if rest[1] == "[":
                yield from _parameter_edits(row[2:])


def _bracket_edits(row: list[_Token]) -> Iterator[_Edit]:
    outer = [token.text for token in row if not token.depth]
    if ":" in outer and "," in (caught := outer[: outer.index(":")]) and "as" not in caught:
        colon = next(token for token in row if token.text == ":" and not token.depth)
        yield _Edit(row[0].start, row[0].start, "(", "3.14")
        yield _Edit(colon.start, colon.start, ")", "3.14")


def _parameter_edits(row: list[_Token]) -> Iterator[_Edit]:
    end = next((n for n, token in enumerate(row) if n and not token.depth), 0)
    words = [token.text for token in row[1:end] if token.depth == 1]
    if words and (words[0].isidentifier() or words[0] in ("*", "**")):
        yield _Edit(row[0].start, row[end].end, "", "3.13" if "=" in words else "3.12")


def _statements(source: str) -> Iterator[list[_Token]]:
    """Yields the tokens of each logical line, up to the first that cannot be read."""
    starts = [0, *accumulate(map(len, io.StringIO(source)))]
    row: list[_Token] = []
    depth = 0
    try:
        for kind, word, start, end, _ in tokenize.generate_tokens(io.StringIO(source).readline):
            if row and (kind == tokenize.NEWLINE or (kind, word) == (tokenize.OP, ";")):
                yield row
                row = []
            elif word.strip() and kind != tokenize.COMMENT:
                depth -= kind == tokenize.OP and word in ")]}"
                places = (starts[line - 1] + column for line, column in (start, end))
                row.append(_Token(word, next(places), next(places), depth))
                depth += kind == tokenize.OP and word in "([{"
    except (SyntaxError, ValueError, tokenize.TokenError):
        return


def _is_python_2(source: str) -> bool:
    """Returns whether more speaks for Python 2 than a `print` whose brackets were forgotten."""
    prints = find(lenient_tree(source), "print_statement")
    edits = [_Edit(node.start_byte, node.end_byte, "pass", "") for node in prints]
    first_line = source.partition("\n")[0]
    says_so = first_line.startswith("#!") and "python2" in first_line
    if not says_so and outline(source).identifiers.isdisjoint(_ONLY_IN_2):
        return False
    newer = _edited_bytes(source, edits)
    return bool(edits) and _compiles(_edited(newer, list(_statement_edits(newer))))
