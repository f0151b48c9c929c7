"""Cuts Java down for a handout: a solution to its signatures, a helper to what tests need."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from grader.languages.java.tree import METHODS, TYPES, java_tree, members, modifiers, top_types
from grader.languages.suites import Files
from grader.languages.syntax import field, find, inside, text
from grader.text import words_in

if TYPE_CHECKING:
    from tree_sitter import Node

_UNWRITTEN = 'throw new UnsupportedOperationException("not written yet");'
_NOTHING = {"boolean_type": "false", "integral_type": "0", "floating_point_type": "0"}


def starter(source: str, wanted: Collection[str]) -> str | None:
    root = java_tree(source)
    if root.has_error:
        return None
    types = (each for each in members(root) if each.type in TYPES)
    heads = [
        text(e) for e in members(root) if e.type.endswith("declaration") and e.type not in TYPES
    ]
    kept = [_outline(each, wanted) for each in types if field(each, "name") in wanted]
    return "\n\n".join(filter(None, ("\n".join(heads), *kept))) + "\n" if kept else None


def _outline(declaration: Node, wanted: Collection[str]) -> str:
    own = members(declaration)
    constants = [field(each, "name") for each in own if each.type == "enum_constant"]
    pieces = [", ".join(constants) + ";"] if constants else []
    pieces += (piece for each in own for piece in _member(each, wanted))
    body = re.sub(r"(?m)^(?=.)", "    ", "\n\n".join(pieces))
    return f"{_head(declaration)} {{\n{body}\n}}"


def _member(node: Node, wanted: Collection[str]) -> Iterator[str]:
    is_constructor = node.type == "constructor_declaration"
    is_in_enum = node.parent is not None and node.parent.type.startswith("enum")
    if "private" in modifiers(node) or (is_constructor and is_in_enum):
        return
    if node.type in TYPES and field(node, "name") in wanted:
        yield _outline(node, wanted)
    elif node.type in METHODS and not node.child_by_field_name("body"):
        yield text(node)
    elif is_constructor or field(node, "name") in wanted or "@Override" in modifiers(node):
        calls = [
            text(e) for e in inside(node, "body") if e.type == "explicit_constructor_invocation"
        ]
        lines = (*(call for call in calls if call.startswith("super")), _UNWRITTEN)
        if node.type in METHODS:
            yield f"{_head(node)} {{\n" + "".join(f"    {line}\n" for line in lines) + "}"
    elif node.type in ("field_declaration", "constant_declaration"):
        kind = node.child_by_field_name("type")
        nothing = _NOTHING.get(kind.type if kind else "", "null")
        before = "".join(f"{text(e)} " for e in node.children if e.type == "modifiers")
        names = (field(each, "name") for each in node.children_by_field_name("declarator"))
        yield from (f"{before}{text(kind)} {n} = {nothing};" for n in names if n in wanted)


def _head(node: Node) -> str:
    body = node.child_by_field_name("body")
    size = (body.start_byte if body else node.end_byte) - node.start_byte
    return " ".join((node.text or b"")[:size].decode(errors="replace").split())


def needed(files: Files, tests: Sequence[str]) -> dict[str, bytes]:
    """Leaves out each method and field that the tests do not reach, as it may serve hidden ones."""
    sources = {n: data.decode(errors="replace") for n, data in files.items() if n.endswith(".java")}
    words = words_in("\n".join(sources[name] for name in tests if name in sources))
    while True:
        kept = {
            name: _cut(source, words)
            for name, source in sources.items()
            if name not in tests and not words.isdisjoint(top_types(source))
        }
        if (more := words | words_in("\n".join(kept.values()))) == words:
            break
        words = more
    whole = {name: data for name, data in files.items() if name in tests or name.endswith(".jar")}
    return whole | {name: source.encode() for name, source in kept.items()}


def _cut(source: str, words: set[str]) -> str:
    root = java_tree(source)
    unused = [
        node
        for node in find(root, "method_declaration", "field_declaration", *TYPES)
        if not any(word.startswith("@") for word in modifiers(node))
        and words.isdisjoint(_declared(node))
    ]
    return _without(source, [*unused, *find(root, "line_comment", "block_comment")])


def _declared(node: Node) -> list[str]:
    return [field(each, "name") for each in node.children_by_field_name("declarator") or [node]]


def _without(source: str, nodes: Iterable[Node]) -> str:
    data, pieces, end = source.removeprefix("\ufeff").encode(errors="replace"), [], 0
    for node in sorted(nodes, key=lambda each: each.start_byte):
        pieces.append(data[end : node.start_byte])
        end = max(end, node.end_byte)
    return (b" ".join((*pieces, data[end:]))).decode(errors="replace")
