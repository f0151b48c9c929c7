"""Compiles a student's file, and runs none of it."""

import _ast
import binascii
import marshal

from grader.languages.python.inside.failures import describe
from grader.languages.python.inside.scene import Scene
from grader.languages.python.inside.trees import mentioned, names_in
from grader.languages.python.inside.trials import sort_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FUTURE_ANNOTATIONS = 0x1000000


def compile_module(entry: str, source: bytes, functions: tuple[str, ...]) -> "Any":
    """Returns the file compiled as a script, and in each way to load it for its functions.

    Each of these is a list of pieces, with whether the functions depend on them. The first piece
    reaches to the first graded function. Each later one is a statement that may fail, like an
    unguarded `input()`, while the functions still count.
    """
    path = f"{Scene.root}/{entry}"
    try:
        tree: Any = compile(source, path, "exec", _ast.PyCF_ONLY_AST, True)
        whole = compile(source, path, "exec", 0, True)
        ways = _ways_to_load(tree.body, whole, set(map(spelling, functions)))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return {"values": [], "failure": describe(error)}
    script, *loadings = (
        binascii.b2a_base64(marshal.dumps(each)).decode() for each in ([(whole, True)], *ways)
    )
    return {"script": script, "loadings": loadings, "imports": sorted(names_in(whole))}


def spelling(name: str) -> str:
    """Returns what `part_one` and `partOne` have in common."""
    return name.replace("_", "").lower()


def _ways_to_load(body: "list[Any]", whole: "Any", wanted: set[str]) -> "list[Any]":
    """Returns the pieces without needless trials, then with all trials, then with none.

    A trial could use up all the time, or leave something behind that spoils a case.
    """

    def compiled(*statements: "Any") -> "Any":
        module: Any = _ast.Module(list(statements), [])
        flags = whole.co_flags & _FUTURE_ANNOTATIONS
        return compile(module, whole.co_filename, "exec", flags, True)

    defined = [{name for name in _defined(each) if spelling(name) in wanted} for each in body]
    head = next((index + 1 for index, names in enumerate(defined) if names), len(body))
    if head == len(body):
        return [[(whole, True)]]
    codes, tail = list(map(compiled, body)), range(head, len(body))
    trials, needed = sort_out(body, codes, set().union(*defined))
    trials &= set(tail)
    first = (compiled(*body[:head]), True)
    return [
        [first]
        + [(compiled(_gap(body[n])), False) if n in out else (codes[n], n in needed) for n in tail]
        for out in dict.fromkeys(map(frozenset, (trials - needed, (), trials)))
    ]


def _gap(statement: "Any") -> "Any":
    """Returns a `raise` in a statement's line, so that the student is told of it."""
    line = statement.lineno
    place: Any = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
    return _ast.Raise(_ast.Name("SystemExit", _ast.Load(), **place), None, **place)


def _defined(statement: "Any") -> set[str]:
    if isinstance(statement, _ast.ImportFrom):
        return {each.asname or each.name for each in statement.names}
    if isinstance(statement, _ast.Assign) and isinstance(statement.value, _ast.Lambda | _ast.Name):
        return mentioned(statement, _ast.Store)
    return {getattr(statement, "name", "")}
