"""Reads the decorators of gradescope-utils: each test's points, number and visibility."""

import ast
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from grader.languages.python.folders.tree import Function, Tree, tests_in
from grader.languages.python.tree import last_name
from grader.languages.suites import Selection
from grader.wording import told

UTILS = "gradescope_utils"
_Marks = dict[str, ast.expr | None]


def stand_in() -> dict[str, bytes]:
    """Returns the package that the tests import, to lie beside them."""
    inner, files = f"{UTILS}/autograder_utils", Path(__file__).with_name("files")
    own = {f"{inner}/{file.stem}.py": file.read_bytes() for file in files.glob("*.txt")}
    return {f"{UTILS}/__init__.py": b"", f"{inner}/__init__.py": b"", **own}


def is_visible_by_default(tree: Tree) -> bool:
    """Returns what the runner is told of tests that say nothing themselves."""
    calls = (n for each in tree.trees.values() for n in ast.walk(each) if isinstance(n, ast.Call))
    given = (k for c in calls if last_name(c.func) == "JSONTestRunner" for k in c.keywords)
    values = (getattr(each.value, "value", "") for each in given if each.arg == "visibility")
    return all(value in (None, "visible") for value in values)


def in_order(groups: list[Selection]) -> list[Selection]:
    """Returns the groups by their numbers, and those without one last."""

    def number(group: Selection) -> tuple[bool, list[int]]:
        is_numbered = group.name[0].isdigit()
        return not is_numbered, list(map(int, re.findall("[0-9]+", group.name) * is_numbered))

    return sorted(groups, key=number)


def weighed(tree: Tree, path: str, place: str, notes: list[str]) -> Iterator[Selection]:
    """Yields a group for each test of a file, which is to lie at `place` among the tests."""
    constants = {
        last_name(node.targets[0]): node.value
        for node in tree.trees[path].body
        if isinstance(node, ast.Assign)
    }
    by_default = is_visible_by_default(tree)
    for owner, function in tests_in(tree.trees[path]):
        marks, where = _marks(function), f"{path}:{function.lineno}"
        if "leaderboard" in marks or "skip" in marks or (owner and "skip" in _marks(owner)):
            notes.append(told("move_uncounted", place=where, test=function.name))
            continue
        if "partial_credit" in marks:
            notes.append(told("move_partial", place=where, test=function.name))
        weight = marks.get("weight") or marks.get("partial_credit")
        if (points := _number(weight, constants) if weight else Fraction(0)) is None or points < 0:
            notes.append(told("move_weight", place=where, test=function.name))
            points = Fraction(1)
        visible = by_default
        if "visibility" in marks:
            visible = _value(marks["visibility"], constants) == "visible"
        visible &= "hide_errors" not in marks
        number = str(_value(marks.get("number"), constants) or "")
        # A title is shown even for a hidden test, and its docstring may give it away.
        remark = (ast.get_docstring(function) or "").partition("\n")[0] if visible else ""
        yield Selection(
            name=number or function.name,
            title=f"{number} {remark or function.name}".strip(),
            tests="::".join((place, *([owner.name] if owner else []), function.name)),
            points=points.limit_denominator(100_000),
            visible=visible,
        )


def _marks(node: Function | ast.ClassDef) -> _Marks:
    """Returns each decorator's first argument. The outermost of two alike holds."""
    marks: _Marks = {}
    for each in reversed(node.decorator_list):
        given = (
            (*each.args, *(k.value for k in each.keywords)) if isinstance(each, ast.Call) else ()
        )
        marks[last_name(getattr(each, "func", each))] = next(iter(given), None)
    return marks


def _value(node: ast.expr | None, constants: dict[str, ast.expr]) -> object:
    node = constants.get(node.id) if isinstance(node, ast.Name) else node
    return node.value if isinstance(node, ast.Constant) else None


def _number(node: ast.expr, constants: dict[str, ast.expr]) -> Fraction | None:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.Mult):
        left, right = _number(node.left, constants), _number(node.right, constants)
        if left is None or not right:
            return None
        return left / right if isinstance(node.op, ast.Div) else left * right
    value = _value(node, constants)
    is_number = isinstance(value, int | float) and not isinstance(value, bool) and value < 1e6
    return Fraction(str(value)) if is_number else None
