"""Takes the examples out of a solution's docstrings, as a student's own must not be the tests."""

import ast
from collections.abc import Iterator

from grader.languages.python.tree import DEFINITIONS


def doctest_files(tree: ast.Module, module: str) -> dict[str, str]:
    """Returns a text for each docstring with examples, under a name that pytest collects."""
    return {
        f"test_{name or 'module'}.txt": f">>> from {module} import *\n\n{text}\n"
        for name, text in _docstrings(tree, "")
        if ">>>" in text
    }


def _docstrings(
    node: ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef, name: str
) -> Iterator[tuple[str, str]]:
    yield name, ast.get_docstring(node) or ""
    for each in node.body if isinstance(node, ast.Module | ast.ClassDef) else ():
        # Students need not have the solution's private helpers.
        if isinstance(each, DEFINITIONS) and (each.name.endswith("__") or each.name[0] != "_"):
            yield from _docstrings(each, f"{name}_{each.name}" if name else each.name)
