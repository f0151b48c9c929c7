"""Parses Java, and finds the types and names in it. Workers load this, too."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from grader.languages import syntax
from grader.languages.syntax import field, find, inside, text, tokens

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
_PARAMETERS = ("formal_parameter", "spread_parameter")
_TYPE_WORDS = ("class", "interface", "@interface", "enum", "record")


def java_tree(source: str) -> Node:
    return syntax.parse("tree_sitter_java", source)


@lru_cache(maxsize=512)
def identifiers(source: str) -> frozenset[str]:
    return frozenset(map(text, find(java_tree(source), "identifier", "type_identifier"))) - {""}


@lru_cache(maxsize=512)
def top_types(source: str) -> tuple[str, ...]:
    """Returns the names of the top-level types, even of one that a syntax error tore apart."""
    pairs = pairwise(tokens_at(source, depth=0))
    return tuple(text(name) for word, name in pairs if text(word) in _TYPE_WORDS and is_name(name))


def tokens_at(source: str, depth: int) -> Iterator[Node]:
    """Yields the tokens within so many braces, with the braces that lead further in."""
    level = 0
    for token in tokens(java_tree(source)):
        level -= token.type == "}"
        if level == depth:
            yield token
        level += token.type == "{"


def is_name(token: Node) -> bool:
    return token.type in ("identifier", "type_identifier")


def imported(source: str) -> Iterator[tuple[Node, str]]:
    return imported_by(java_tree(source))


def imported_by(root: Node) -> Iterator[tuple[Node, str]]:
    """Yields each import with what it names, such as `java.util.*`."""
    for node in members(root):
        if node.type == "import_declaration":
            yield node, ".".join("".join(text(each).split()) for each in inside(node))


def supertypes(declaration: Node) -> list[str]:
    """Returns the simple names of what a type extends or implements."""
    clauses = [each for each in inside(declaration) if each.type.endswith("interfaces")]
    listed = [each for clause in clauses for types in inside(clause) for each in inside(types)]
    return list(map(simple_name, (*inside(declaration, "superclass"), *listed)))


def simple_name(node: Node | None) -> str:
    """Returns `List` for the type `java.util.List<String>`."""
    return type_name(node).rpartition(".")[2]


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
