"""Parses Java, and finds the types and names in it. Workers load this, too."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from grader.languages import syntax
from grader.languages.syntax import field, find, inside, text

if TYPE_CHECKING:
    from tree_sitter import Node

TYPES = (
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
)
METHODS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")


def java_tree(source: str) -> Node:
    return syntax.parse("tree_sitter_java", source)


@lru_cache(maxsize=512)
def identifiers(source: str) -> frozenset[str]:
    return frozenset(map(text, find(java_tree(source), "identifier", "type_identifier"))) - {""}


def members(holder: Node) -> list[Node]:
    """Returns what a type or a file declares directly, even amid a syntax error."""
    found, waiting = [], inside(holder.child_by_field_name("body") or holder)[::-1]
    while waiting:
        node = waiting.pop()
        if node.type in ("ERROR", "enum_body_declarations"):
            waiting += inside(node)[::-1]
        else:
            found.append(node)
    return found


def modifiers(node: Node) -> set[str]:
    """Returns the keywords before a declaration, and its annotations with their `@`."""
    words = (word for each in node.children if each.type == "modifiers" for word in each.children)
    return {
        f"@{field(word, 'name').rpartition('.')[2]}" if word.is_named else word.type
        for word in words
    }


def parameters_of(method: Node) -> list[Node]:
    return [each for each in inside(method, "parameters") if each.type in _PARAMETERS]


def parameter_name(parameter: Node) -> str:
    return field(parameter, "name") or field(inside(parameter)[-1], "name")


def type_name(node: Node | None) -> str:
    """Returns a type without its type arguments: `java.util.List` for `java.util.List<String>`."""
    while node and node.type in ("generic_type", "superclass"):
        node = next(iter(inside(node)), None)
    return text(node)


_PARAMETERS = ("formal_parameter", "spread_parameter")
