"""Tells an exception that comes only from our Python being older than the student's."""

import ast
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from grader.execution.reply import Failure
from grader.languages.python.newer_syntax import syntax_version
from grader.languages.python.outline import outline
from grader.languages.python.tree import exact_tree

_LAZY_ANNOTATIONS = "3.14"
# Python's messages for a lacking member or keyword, with the owner and the name.
_LACKING = (
    r"(?:module |type object )?'(?P<owner>[\w.]+)' (?:object )?has no attribute '(?P<name>\w+)'",
    r"cannot import name '(?P<name>\w+)' from '(?P<owner>[\w.]+)'",
    r"(?P<owner>[\w.]+)\(\) got an unexpected keyword argument '(?P<name>\w+)'",
    r"'(?P<name>\w+)' is an invalid keyword argument for (?P<owner>[\w.]+)\(\)",
    r"unsupported format string passed to (?P<owner>\w+)\.(?P<name>__format__)",
)


@lru_cache(maxsize=256)
def later_version(failure: Failure, source: str, line: int) -> str | None:
    """Returns the version in which the line would have worked, if that is a later one."""
    if "SyntaxError" in failure.types:  # Of a module that the program imports.
        return version if (version := syntax_version(source)) != "2" else None
    known = (_since().get(name) for name in _lacking(failure, source))
    version = next(filter(None, known), None)
    return version or (_LAZY_ANNOTATIONS if _is_in_annotation(failure, source, line) else None)


@cache
def _since() -> dict[str, str]:
    """Returns the version that brought each name, which is given with its owner's last name."""
    rows = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    cells = (row.split() for row in rows if not row.startswith("#"))
    return {f"{owner}.{name}": version for version, owner, *names in cells for name in names}


def _lacking(failure: Failure, source: str) -> Iterator[str]:
    """Yields the names that the failure may be missing."""
    words, found = failure.text[:300], outline(source)
    for pattern in _LACKING:
        if lack := re.match(pattern, words):
            yield f"{lack['owner'].removesuffix('.__init__').rpartition('.')[2]}.{lack['name']}"
    if lack := re.match(r"No module named '([\w.]+)'", words):
        yield f"import.{lack[1]}"
    if lack := re.match(r"(?:\w+\.)*(\w+)\(\) takes no keyword arguments", words):
        yield from (f"{lack[1]}.{name}" for name in sorted(found.identifiers))
    if name := _undefined(failure):
        starred = (each.module.rpartition(".")[2] for each in found.imports if each.member == "*")
        yield from (f"{module}.{name}" for module in ("builtins", *starred))


def _undefined(failure: Failure) -> str | None:
    found = re.match(r"name '(\w+)' is not defined", failure.text[:300])
    return found[1] if found and "NameError" in failure.types else None


def _is_in_annotation(failure: Failure, source: str, line: int) -> bool:
    """Returns whether nothing but an annotation can have raised it in that line."""
    nodes: list[ast.AST] = [tree] if (tree := exact_tree(source)) else []
    hints: list[ast.AST] = []
    for node in nodes:
        own = (getattr(node, "annotation", None), getattr(node, "returns", None))
        hints += [part for hint in own if hint for part in ast.walk(hint)]
        nodes += [inner for inner in ast.iter_child_nodes(node) if inner not in own]
    hinted, others = ([e for e in group if _is_read_in(e, line)] for group in (hints, nodes))
    if name := _undefined(failure):
        return name in _ids(hinted) - _ids(others)
    is_of_a_hint = not {"TypeError", "AttributeError"}.isdisjoint(failure.types)
    can_fail = any(not isinstance(each, ast.Name) for each in hinted)
    return is_of_a_hint and can_fail and not others


def _is_read_in(node: ast.AST, line: int) -> bool:
    if not isinstance(node, ast.expr) or isinstance(node, ast.Constant):
        return False
    return node.lineno == line and not isinstance(getattr(node, "ctx", None), ast.Store)


def _ids(nodes: list[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name)}
