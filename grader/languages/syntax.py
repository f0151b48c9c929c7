"""Syntax trees by tree-sitter, which also reads code that is broken, or too new for us."""

from __future__ import annotations

import time
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Parser

_PIECE = 256
_ALWAYS_QUICK = 4096
_SECONDS = 2


@lru_cache(maxsize=128)
def parse(grammar: str, source: str) -> Node:
    """Returns the root of the source's tree. The grammar is named by its module."""
    from tree_sitter import Parser

    data = source.removeprefix("\ufeff").encode(errors="replace")
    parser = Parser(_language(grammar))
    if len(data) > _ALWAYS_QUICK and not _is_quick(parser, data):
        data = data[:_ALWAYS_QUICK] + b"\n)"  # The start, marked as broken.
    return parser.parse(data).root_node


def _is_quick(parser: Parser, data: bytes) -> bool:
    """Returns whether parsing ends in time. On some nonsense it takes hours, never on code."""
    deadline = time.thread_time() + _SECONDS

    def read(start: int, point: object) -> bytes:
        return data[start : start + _PIECE] if time.thread_time() < deadline else b""

    parser.parse(read)
    return time.thread_time() < deadline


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


def tokens(top: Node) -> Iterator[Node]:
    """Yields the words and signs as they stand in the source, whatever the parser made of them."""
    waiting = [top]
    while waiting:
        node = waiting.pop()
        waiting += reversed(node.children)
        if not (node.child_count or node.is_missing or node.type.endswith("comment")):
            yield node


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
