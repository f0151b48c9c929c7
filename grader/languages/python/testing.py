"""Recognises a file of tests for pytest or unittest, or of plain assertions."""

import ast
import sys
from collections.abc import Iterator

from grader.languages.python.outline import outline
from grader.languages.python.tree import FUNCTIONS, called_names, exact_tree, last_name
from grader.languages.testing import Member, has_no_work

_FRAMEWORKS = {"pytest", "unittest"}
_LOADERS = {"subprocess", "importlib", "runpy", "import_module", "run_path", "run_module"}
_TEST_TOOLS = _LOADERS | {"patch", "redirect_stdout", "monkeypatch", "capsys", "fixture"}
_FIXTURES = ("setup", "teardown")


def only_tests(source: str) -> bool:
    """Returns whether the file asserts things of code elsewhere, and does no work itself."""
    found, tree = outline(source), exact_tree(source)
    modules = {each.module.partition(".")[0] for each in found.imports}
    if not modules - sys.stdlib_module_names and modules.isdisjoint(_FRAMEWORKS | _LOADERS):
        return False
    if not tree:
        names = [each.name.casefold() for each in found.routines]
        return bool(names) and all(name.startswith(("test", *_FIXTURES)) for name in names)
    bodies = (top.body if isinstance(top, ast.ClassDef) else [top] for top in tree.body)
    functions = [node for body in bodies for node in body if isinstance(node, FUNCTIONS)]
    rest = [top for top in tree.body if not isinstance(top, (*FUNCTIONS, ast.ClassDef))]
    script = ast.Module(rest, [])
    tests = [node for node in functions if _is_named_test(node.name)]
    has_tests = any(map(_asserts, functions if tests else [script]))
    members = [*map(_member, functions), Member("", True, _names(script), _checked(script))]
    return has_tests and _only_runs_tests(script, functions) and has_no_work(members)


def _is_named_test(name: str) -> bool:
    return name.casefold().startswith("test") or name.endswith("_test")


def _only_runs_tests(
    script: ast.Module, functions: list[ast.FunctionDef | ast.AsyncFunctionDef]
) -> bool:
    """Returns whether the top level neither starts other work nor prints a result."""
    work = {node.name for node in functions if _gives_answers(node)} | {"input"}
    return called_names(script).isdisjoint(work) and not _prints_results(script)


def _gives_answers(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    is_test = _is_named_test(function.name) and _asserts(function)
    return not is_test and _prints_results(function) and not _runs_tests(function)


def _runs_tests(tree: ast.AST) -> bool:
    names = called_names(tree) - {"print"}
    is_framework = not _names(tree).isdisjoint(_FRAMEWORKS)
    return is_framework or (bool(names) and all(map(_is_named_test, names)))


def _prints_results(tree: ast.AST) -> bool:
    prints = (n for n in ast.walk(tree) if isinstance(n, ast.Call) and last_name(n.func) == "print")
    return any(_names(argument) for call in prints for argument in call.args)


def _member(node: ast.FunctionDef | ast.AsyncFunctionDef) -> Member:
    names = _names(node)
    is_test = _is_named_test(node.name) and (_asserts(node) or not _returns(node))
    is_fixture = node.name.casefold().startswith(_FIXTURES) or not names.isdisjoint(_TEST_TOOLS)
    return Member(node.name, is_test or is_fixture or _runs_tests(node), names, _checked(node))


def _returns(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Return) and node.value for node in ast.walk(tree))


def _names(tree: ast.AST) -> frozenset[str]:
    return frozenset(map(last_name, ast.walk(tree))) - {""}


def _asserts(tree: ast.AST) -> bool:
    return next(_asserted(tree), None) is not None


def _asserted(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert):
            test = node.test
            yield from (test.left, *test.comparators) if isinstance(test, ast.Compare) else [test]
        elif isinstance(node, ast.Call) and last_name(node.func).startswith(("assert", "raises")):
            yield from node.args


def _checked(tree: ast.AST) -> frozenset[str]:
    assignments = (node for node in ast.walk(tree) if isinstance(node, ast.Assign))
    held = {name: node.value for node in assignments for name in _names(node.targets[0])}
    values = (held.get(last_name(each), each) for each in _asserted(tree))
    return frozenset(last_name(each.func) for each in values if isinstance(each, ast.Call))
