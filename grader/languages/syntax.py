"""Syntax trees by tree-sitter, which also reads code that is broken, or too new for us."""

from __future__ import annotations

from collections.abc import Container, Iterator
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node


@lru_cache(maxsize=128)
def parse(grammar: str, source: str) -> Node:
    """Returns the root of the source's tree. The grammar is named by its module."""
    from tree_sitter import Parser

    data = source.removeprefix("\ufeff").encode(errors="replace")
    return Parser(_language(grammar)).parse(data).root_node


@cache
def _language(grammar: str) -> Language:
    from tree_sitter import Language

    return Language(import_module(grammar).language())


def walk(top: Node, closed: Container[str] = ()) -> Iterator[Node]:
    """Yields a node and all named ones in it, in order, but none inside one of a closed type."""
    waiting = [top]
    while waiting:
        yield (node := waiting.pop())
        if node is top or node.type not in closed:
            waiting += reversed(node.named_children)


def find(top: Node, *types: str) -> Iterator[Node]:
    return (node for node in walk(top) if node.type in types)


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node, name: str) -> str:
    """Returns the text of a node's field, or nothing."""
    return text(node.child_by_field_name(name))


def inside(node: Node | None, name: str = "") -> list[Node]:
    """Returns the named children of a node, or of its field, without comments."""
    node = node.child_by_field_name(name) if node and name else node
    return [e for e in node.named_children if not e.type.endswith("comment")] if node else []


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    return node.end_point[0] + 1
