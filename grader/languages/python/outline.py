"""What a Python file defines, imports and names, whether it compiles or not."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from grader.languages.protocol import Routine
from grader.languages.python.tree import (
    DEFINITIONS,
    FUNCTIONS,
    called_names,
    exact_tree,
    last_name,
    lenient_tree,
)
from grader.languages.syntax import field, find, first_line, inside, last_line, text, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_NAMING_FIELDS = ("id", "attr", "name", "asname", "arg", "module", "rest")


class Import(NamedTuple):
    line: int
    module: str
    """With a dot in front for each level of a relative import."""
    member: str
    """What `from` takes out of the module."""
    alias: str
    is_top_level: bool


class Outline(NamedTuple):
    definitions: tuple[tuple[int, str], ...]
    """The line and name of each top-level function and class."""
    routines: tuple[Routine, ...]
    imports: tuple[Import, ...]
    identifiers: frozenset[str]


@lru_cache(maxsize=512)
def outline(source: str) -> Outline:
    tree = exact_tree(source)
    return _exact_outline(tree) if tree else _lenient_outline(lenient_tree(source))


def _exact_outline(tree: ast.Module) -> Outline:
    nodes, top = list(ast.walk(tree)), set(tree.body)
    named = (getattr(node, key) for node in nodes for key in node._fields if key in _NAMING_FIELDS)
    return Outline(
        definitions=tuple((n.lineno, n.name) for n in tree.body if isinstance(n, DEFINITIONS)),
        routines=tuple(_exact_routines(tree)),
        imports=tuple(sorted(each for n in nodes for each in imports_of(n, n in top))),
        identifiers=frozenset(
            word for name in named if isinstance(name, str) for word in name.split(".")
        )
        - {"*"},
    )


def imports_of(node: ast.AST, is_top_level: bool = False) -> Iterator[Import]:
    """Yields what one statement imports."""
    if isinstance(node, ast.Import):
        for each in node.names:
            yield Import(node.lineno, each.name, "", each.asname or "", is_top_level)
    elif isinstance(node, ast.ImportFrom):
        module = "." * node.level + (node.module or "")
        for each in node.names:
            yield Import(node.lineno, module, each.name, each.asname or "", is_top_level)


def _exact_routines(tree: ast.Module) -> Iterator[Routine]:
    for top in tree.body:
        owner, members = (top.name, top.body) if isinstance(top, ast.ClassDef) else ("", [top])
        for node in (each for each in members if isinstance(each, FUNCTIONS)):
            has_self = bool(owner) and "staticmethod" not in map(last_name, node.decorator_list)
            names = [each.arg for each in (*node.args.posonlyargs, *node.args.args)][has_self:]
            yield Routine(
                name=node.name,
                owner=owner,
                first_line=node.lineno,
                last_line=node.end_lineno or node.lineno,
                parameters=tuple(names),
                required=max(len(names) - len(node.args.defaults), 0),
                is_public=_is_public(node.name),
                calls=called_names(node),
            )


def _is_public(name: str) -> bool:
    return not name.startswith("_") or name.endswith("__")


def _lenient_outline(root: Node) -> Outline:
    nodes = list(walk(root))
    return Outline(
        definitions=tuple(_lenient_definitions(nodes)),
        routines=tuple(_lenient_routines(root)),
        imports=tuple(each for node in nodes for each in _lenient_imports(node)),
        identifiers=frozenset(text(node) for node in nodes if node.type == "identifier") - {""},
    )


def _lenient_definitions(nodes: list[Node]) -> Iterator[tuple[int, str]]:
    """Yields the name after each `def` or `class` that begins a line, even in a broken header."""
    for node in nodes:
        if node.type in ("function_definition", "class_definition", "ERROR"):
            tokens = node.children
            for n, (keyword, name) in enumerate(pairwise(tokens)):
                start = tokens[n - 1] if n and tokens[n - 1].type == "async" else keyword
                is_header = keyword.type in ("def", "class") and name.type == "identifier"
                if is_header and start.start_point[1] == 0:
                    yield first_line(keyword), text(name)


def _members(body: Node | None) -> Iterator[tuple[Node, list[str]]]:
    """Yields the statements of a body, each with its decorators."""
    for node in inside(body):
        for each in inside(node) if node.type == "ERROR" else [node]:
            *decorators, last = inside(each) if each.type == "decorated_definition" else [each]
            yield last, list(map(text, decorators))


def _lenient_routines(root: Node) -> Iterator[Routine]:
    for top, _ in _members(root):
        if top.type == "function_definition":
            yield _lenient_routine(top, "", has_self=False)
        elif top.type == "class_definition":
            for node, decorators in _members(top.child_by_field_name("body")):
                if node.type == "function_definition":
                    has_self = "@staticmethod" not in decorators
                    yield _lenient_routine(node, field(top, "name"), has_self)


def _lenient_routine(node: Node, owner: str, has_self: bool) -> Routine:
    parameters = []
    for each in inside(node, "parameters"):
        if text(each).startswith("*"):
            break
        if name := next(find(each, "identifier"), None):
            parameters.append((text(name), "default" not in each.type))
    callees = (call.child_by_field_name("function") for call in find(node, "call"))
    names = (text(e) if e.type == "identifier" else field(e, "attribute") for e in callees if e)
    return Routine(
        name=field(node, "name"),
        owner=owner,
        first_line=first_line(node),
        last_line=last_line(node),
        parameters=tuple(name for name, _ in parameters[has_self:]),
        required=sum(is_required for _, is_required in parameters[has_self:]),
        is_public=_is_public(field(node, "name")),
        calls=frozenset(names) - {""},
    )


def _lenient_imports(node: Node) -> Iterator[Import]:
    if node.type not in ("import_statement", "import_from_statement"):
        return
    line, origin, is_top = first_line(node), field(node, "module_name"), node.start_point[1] == 0
    stars = [each for each in inside(node) if each.type == "wildcard_import"]
    for each in (*node.children_by_field_name("name"), *stars):
        name = field(each, "name") or text(each)
        yield Import(line, origin or name, origin and name, field(each, "alias"), is_top)
