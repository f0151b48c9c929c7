"""The methods and constructors of a Java file, whether it compiles or not."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from grader.languages.java.tree import (
    METHODS,
    TYPES,
    java_tree,
    members,
    modifiers,
    parameter_name,
    parameters_of,
    type_name,
)
from grader.languages.protocol import Routine
from grader.languages.syntax import field, first_line, inside, last_line, text, walk

if TYPE_CHECKING:
    from tree_sitter import Node


@lru_cache(maxsize=128)
def methods(source: str) -> tuple[tuple[Routine, Node], ...]:
    """Returns those of the top-level types, and those outside any, each with its node."""
    return tuple(
        (_routine(node, top if top.type in TYPES else None), node)
        for top in members(java_tree(source))
        for node in (members(top) if top.type in TYPES else [top])
        if node.type in METHODS
    )


def _routine(node: Node, owner: Node | None) -> Routine:
    parameters = [each for each in parameters_of(node) if each.type == "formal_parameter"]
    words, is_interface = modifiers(node), owner and owner.type == "interface_declaration"
    return Routine(
        name=field(node, "name"),
        owner=field(owner, "name") if owner else "",
        first_line=first_line(node.child_by_field_name("name") or node),
        last_line=last_line(node),
        parameters=tuple(map(parameter_name, parameters)),
        required=len(parameters),
        is_public="private" not in words if is_interface else "public" in words,
        calls=frozenset(_calls(node)),
    )


def _calls(method: Node) -> Iterator[str]:
    for node in walk(method):
        if node.type == "method_invocation":
            yield field(node, "name")
        elif node.type == "object_creation_expression":
            yield type_name(node.child_by_field_name("type")).rpartition(".")[2]
        elif node.type == "method_reference":
            yield text(inside(node)[-1])
