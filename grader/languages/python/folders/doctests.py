"""Takes the examples out of a solution's docstrings, as a student's own must not be the tests."""

import ast
from collections.abc import Iterator

from grader.languages.python.folders.starter import assigned
from grader.languages.python.tree import DEFINITIONS
from grader.text import words_in


def doctest_files(tree: ast.Module, module: str) -> dict[str, str]:
    """Returns a text for each docstring with examples, under a name that pytest collects."""
    return {
        f"test_{name or 'module'}.txt": f"{''.join(_imports(tree, module, text))}\n{text}\n"
        for name, text in _docstrings(tree, "")
        if ">>>" in text
    }


def _imports(tree: ast.Module, module: str, text: str) -> Iterator[str]:
    """Yields the lines that give a docstring's examples the global names that they use."""
    code = (line for line in text.split("\n") if line.lstrip().startswith((">>>", "...")))
    words, own = words_in("\n".join(code)), list[str]()
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = {each.asname or each.name.partition(".")[0] for each in node.names}
            yield from [f">>> {ast.unparse(node)}\n"] if names & words else []
        own += [node.name] if isinstance(node, DEFINITIONS) else assigned(node)
    if used := [name for name in dict.fromkeys(own) if name in words]:
        yield f">>> from {module} import {', '.join(used)}\n"


def _docstrings(
    node: ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef, name: str
) -> Iterator[tuple[str, str]]:
    yield name, ast.get_docstring(node) or ""
    for each in node.body if isinstance(node, ast.Module | ast.ClassDef) else ():
        # Students need not have the solution's private helpers.
        if isinstance(each, DEFINITIONS) and (each.name.endswith("__") or each.name[0] != "_"):
            yield from _docstrings(each, f"{name}_{each.name}" if name else each.name)
