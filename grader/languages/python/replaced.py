"""Finds the definitions in a notebook that later ones replace."""

import ast

from grader.languages.python.tree import DEFINITIONS, exact_tree
from grader.notebooks import cells_of

_NEVER_END_A_CELL = (ast.Import, ast.ImportFrom, ast.Pass)


def without_replaced(source: str, surely: bool) -> str:
    """Returns the source with their lines blank. With `surely`, no error can keep one alive."""
    body = tree.body if (tree := exact_tree(source)) else []
    starts = {line: own.start for _, _, own in cells_of(source) for line in own}
    lines, risky = source.split("\n"), set[int]()
    latest: dict[str, ast.stmt] = {}
    for node in body:
        for name in _passed_on(node):
            latest.pop(name, None)
        if _may_fail(node):
            risky.add(starts[node.lineno])
        if isinstance(node, DEFINITIONS):
            if (old := latest.get(node.name)) and not (surely and starts[node.lineno] in risky):
                first = min(each.lineno for each in (old, *getattr(old, "decorator_list", ())))
                lines[first - 1 : old.end_lineno] = [""] * len(lines[first - 1 : old.end_lineno])
            latest[node.name] = node
    return "\n".join(lines)


def _may_fail(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        return any(
            isinstance(each, ast.Name) for part in _run_at_once(node) for each in ast.walk(part)
        )
    is_constant = isinstance(getattr(node, "value", None), ast.Constant)
    return not (is_constant or isinstance(node, _NEVER_END_A_CELL))


def _run_at_once(node: ast.stmt) -> list[ast.AST]:
    if not isinstance(node, ast.FunctionDef):
        return [node]
    return [*node.decorator_list, *node.args.defaults, *filter(None, node.args.kw_defaults)]


def _passed_on(node: ast.stmt) -> set[str]:
    """Returns the names that a statement may keep under another, as it does not only call them."""
    nodes = [each for part in _run_at_once(node) for each in ast.walk(part)]
    called = {each.func for each in nodes if isinstance(each, ast.Call)}
    return {each.id for each in nodes if isinstance(each, ast.Name) and each not in called}
