"""Parses Python: by `ast` if our version can, and else by tree-sitter."""

from __future__ import annotations

import ast
import threading
import warnings
from functools import lru_cache
from typing import TYPE_CHECKING

from grader.languages import syntax

if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
_PARSING = threading.Lock()
"""Python 3.11 keeps one count of depth for all threads that build a tree, and fails if they mix."""


@lru_cache(maxsize=128)
def exact_tree(source: str) -> ast.Module | None:
    """Returns the tree, if our version of Python takes the source."""
    tree = parsed(source)
    return tree if isinstance(tree, ast.Module) else None


def parsed(source: str, version: tuple[int, int] | None = None) -> ast.Module | Exception:
    """Returns the tree, or what keeps Python from making one."""
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return ast.parse(source.removeprefix("\ufeff"), feature_version=version)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error


def lenient_tree(source: str) -> Node:
    return syntax.parse("tree_sitter_python", source)


def last_name(node: ast.AST) -> str:
    """Returns `c` for `c` and for `a.b.c`, and nothing for any other expression."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def called_names(tree: ast.AST) -> frozenset[str]:
    return frozenset(last_name(n.func) for n in ast.walk(tree) if isinstance(n, ast.Call)) - {""}


def is_main_guard(node: ast.AST) -> bool:
    if not (isinstance(node, ast.If) and isinstance(test := node.test, ast.Compare)):
        return False
    is_equality = isinstance(test.ops[0], ast.Eq | ast.In | ast.Is)
    return is_equality and "__name__" in map(last_name, (test.left, *test.comparators))
