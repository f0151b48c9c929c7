"""Questions about a syntax tree, without the `ast` module, which would slow every fork."""

import _ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def walk(root: "Any") -> "Iterator[Any]":
    nodes = [root]
    for node in nodes:
        yield node
        nodes += children(node)


def children(node: "Any") -> "Iterator[Any]":
    for field in node._fields:
        value = getattr(node, field, None)
        inner = value if isinstance(value, list) else [value]
        yield from (each for each in inner if isinstance(each, _ast.AST))


def mentioned(root: "Any", context: type = _ast.AST) -> set[str]:
    return {n.id for n in walk(root) if isinstance(n, _ast.Name) and isinstance(n.ctx, context)}


def bound(node: "Any") -> "Iterator[str]":
    """Yields the name that a node itself binds, if any."""
    if isinstance(node, _ast.Name) and not isinstance(node.ctx, _ast.Load):
        yield node.id
    elif isinstance(node, _ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(name := getattr(node, "name", None), str):
        yield name


def called(root: "Any") -> set[str]:
    return {getattr(node.func, "id", "") for node in walk(root) if isinstance(node, _ast.Call)}


def is_guard(node: "Any") -> bool:
    """Returns whether the node is an `if` that asks for `__name__`."""
    return isinstance(node, _ast.If) and "__name__" in mentioned(node.test)


def names_in(code: "Any") -> set[str]:
    """Returns all names that compiled code does not keep local: globals, attributes, imports."""
    names = {name.partition(".")[0] for name in code.co_names}
    return names.union(*(names_in(inner) for inner in code.co_consts if type(inner) is type(code)))


def place_of(node: "Any") -> "dict[str, Any]":
    """Returns the fields that put a new node into this one's first line."""
    return {"lineno": node.lineno, "end_lineno": node.lineno, "col_offset": 0, "end_col_offset": 0}


def spelling(name: str) -> str:
    """Returns what `part_one` and `partOne` have in common."""
    return name.replace("_", "").lower()
