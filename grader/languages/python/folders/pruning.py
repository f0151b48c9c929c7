"""Cuts `conftest.py` and helpers down to what some test files need.

A fixture or a table that only other tests use may hold what those tests hide.
"""

import ast
import posixpath
from collections.abc import Iterator, Sequence

from grader.languages.python.tree import DEFINITIONS, exact_tree, is_main_guard
from grader.languages.suites import Files
from grader.text import stem_of, words_in

_SETTINGS = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
_Statements = list[ast.stmt]


def needed(files: Files, tests: Sequence[str]) -> dict[str, bytes]:
    texts = {name: data.decode(errors="replace") for name, data in files.items()}
    trees = {n: tree for n in texts if n.endswith(".py") and (tree := exact_tree(texts[n]))}
    words = set().union(*(_words(trees[n]) if n in trees else words_in(texts[n]) for n in tests))
    others = {name: _statements(tree) for name, tree in trees.items() if name not in tests}
    while True:
        kept = {
            name: [each for each in body if _is_needed(each, body, words)]
            for name, body in others.items()
            if _is_loaded(name, tests, words)
        }
        more = words.union(*(_words(each) for body in kept.values() for each in body))
        if more == words:
            break
        words = more
    whole = {name: files[name] for name in (*tests, *_SETTINGS) if name in files}
    return whole | {n: "".join(f"{ast.unparse(e)}\n" for e in b).encode() for n, b in kept.items()}


def _is_loaded(path: str, tests: Sequence[str], words: set[str]) -> bool:
    folder, stem = posixpath.dirname(path), stem_of(path)
    is_above = any(f"/{test}".startswith(f"/{folder}/" if folder else "/") for test in tests)
    if stem == "__init__":
        return is_above or posixpath.basename(folder) in words
    return is_above if stem == "conftest" else stem in words


def _statements(tree: ast.Module) -> _Statements:
    """Returns a module's statements, with one import for each name, and without its remarks."""
    body: _Statements = []
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            body += (ast.ImportFrom(node.module, [each], node.level) for each in node.names)
        elif isinstance(node, ast.Import):
            body += (ast.Import([each]) for each in node.names)
        elif not (_is_remark(node) or is_main_guard(node)):
            body.append(node)
    return body


def _is_remark(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_needed(node: ast.stmt, body: _Statements, words: set[str]) -> bool:
    """Returns whether a statement makes or fills a used name, or acts without being asked."""
    if isinstance(node, ast.ImportFrom) and (
        node.module == "__future__" or node.names[0].name == "*"
    ):
        return True
    if isinstance(node, DEFINITIONS):
        marks = set().union(*map(_words, node.decorator_list))
        given = (k.value for d in node.decorator_list for k in getattr(d, "keywords", ()))
        names = {node.name, *(each.value for each in given if isinstance(each, ast.Constant))}
        return "autouse" in marks or node.name.startswith("pytest_") or bool(names & words)
    if isinstance(node, ast.Import | ast.ImportFrom):
        return (node.names[0].asname or node.names[0].name.partition(".")[0]) in words
    variables = {name for each in body for name in _stored(each)}
    touched = set(_stored(node)) or {e.id for e in ast.walk(node) if isinstance(e, ast.Name)}
    touched = (touched | set(_filled(node))) & variables
    return not touched or any(name in words or name.startswith("pytest") for name in touched)


def _stored(node: ast.stmt) -> Iterator[str]:
    for each in () if isinstance(node, DEFINITIONS) else ast.walk(node):
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
            yield each.id


def _filled(node: ast.stmt) -> Iterator[str]:
    """Yields `x` for each `x.append(...)` or `x[key] = ...` within a statement."""
    for each in ast.walk(node):
        target = getattr(each.value, "func", None) if isinstance(each, ast.Expr) else None
        if isinstance(each, ast.Subscript | ast.Attribute) and isinstance(each.ctx, ast.Store):
            target = each
        if isinstance(owner := getattr(target, "value", None), ast.Name):
            yield owner.id


def _words(tree: ast.AST) -> set[str]:
    """Returns all names in code, and the words in its strings, by which fixtures are asked for."""
    remarks = {e.value for e in ast.walk(tree) if isinstance(e, ast.Expr) and _is_remark(e)}
    fields = (v for n in ast.walk(tree) if n not in remarks for _, v in ast.iter_fields(n))
    return words_in(" ".join(each for each in fields if isinstance(each, str)))
