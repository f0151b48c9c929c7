"""The methods and constructors of a Java file, whether it compiles or not."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from grader.languages.java.tree import (
    METHODS,
    TYPES,
    is_name,
    java_tree,
    members,
    modifiers,
    parameter_name,
    parameters_of,
    simple_name,
    tokens_at,
)
from grader.languages.protocol import Routine
from grader.languages.syntax import field, find, first_line, inside, last_line, text, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_BEFORE_A_NAME = ("void", "int", "long", "double", "boolean", "char", "]", ">", "public")


class Declared(NamedTuple):
    """A parameter's type."""

    name: str
    dimensions: int


@lru_cache(maxsize=128)
def methods(source: str) -> tuple[tuple[Routine, Node], ...]:
    """Returns those of the top-level types, and those outside any, each with its node."""
    return tuple(
        (_routine(node, top if top.type in TYPES else None), node)
        for top in members(java_tree(source))
        for node in (members(top) if top.type in TYPES else [top])
        if node.type in METHODS
    )


def method_headers(source: str) -> list[tuple[int, str]]:
    """Returns the line and name of each method of a top-level type, even of a broken one."""
    found = {(routine.first_line, routine.name) for routine, _ in methods(source)}
    if not java_tree(source).has_error:
        return sorted(found)
    row = list(tokens_at(source, depth=1))
    for kind, name, bracket in zip(row, row[1:], row[2:], strict=False):
        is_type = is_name(kind) or text(kind) in _BEFORE_A_NAME
        if is_type and text(kind) != "new" and is_name(name) and bracket.type == "(":
            found.add((first_line(name), text(name)))
    return sorted(found)


def _routine(node: Node, owner: Node | None) -> Routine:
    parameters = [each for each in parameters_of(node) if each.type == "formal_parameter"]
    return Routine(
        name=field(node, "name"),
        owner=field(owner, "name") if owner else "",
        first_line=first_line(node.child_by_field_name("name") or node),
        last_line=last_line(node),
        parameters=tuple(map(parameter_name, parameters)),
        required=len(parameters),
        is_public="private" not in modifiers(node),
        calls=frozenset(_calls(node)),
    )


def _calls(method: Node) -> Iterator[str]:
    for node in walk(method):
        if node.type == "method_invocation":
            yield field(node, "name")
        elif node.type == "object_creation_expression":
            yield simple_name(node.child_by_field_name("type"))
        elif node.type == "method_reference":
            yield text(inside(node)[-1])


@lru_cache(maxsize=128)
def parameter_types(source: str, name: str) -> list[list[Declared]]:
    """Returns the types that each method or constructor of this name takes."""
    named = (each for each in find(java_tree(source), *METHODS) if field(each, "name") == name)
    return [list(map(_declared, parameters_of(each))) for each in named]


def _declared(parameter: Node) -> Declared:
    kind, brackets = parameter.child_by_field_name("type"), field(parameter, "dimensions")
    if kind and kind.type == "array_type":
        brackets += field(kind, "dimensions")
        kind = kind.child_by_field_name("element")
    return Declared(simple_name(kind), brackets.count("["))
