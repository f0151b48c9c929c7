"""Compiles a student's file, and runs none of it."""

import _ast
import binascii
import marshal

from grader.languages.python.inside.failures import describe
from grader.languages.python.inside.surroundings import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_FUTURE_ANNOTATIONS = 0x1000000
_DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)


def compile_module(entry: str, source: bytes, functions: tuple[str, ...]) -> "Any":
    """Returns the file compiled whole, as a script, and in pieces, to load for its functions.

    The first piece reaches to the first graded function. Each later one is a statement that may
    fail, like an unguarded `input()`, while the functions still count.
    """
    path = f"{Scene.root}/{entry}"
    try:
        tree: Any = compile(source, path, "exec", _ast.PyCF_ONLY_AST, True)
        whole = compile(source, path, "exec", 0, True)
        wanted = set(map(spelling, functions))
        graded = [each for each in tree.body if wanted & set(map(spelling, _defined(each)))]
        head = tree.body.index(graded[0]) + 1 if graded else len(tree.body)
        pieces = [whole]
        if head < len(tree.body):
            names = {name for each in graded for name in _defined(each) if spelling(name) in wanted}
            rest = _without_trials(tree.body, head, names)
            flags = whole.co_flags & _FUTURE_ANNOTATIONS
            modules: list[Any] = [_ast.Module(body, []) for body in (tree.body[:head], *rest)]
            pieces = [compile(module, path, "exec", flags, True) for module in modules]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return {"values": [], "failure": describe(error)}
    script, loaded = (binascii.b2a_base64(marshal.dumps(c)).decode() for c in ([whole], pieces))
    return {"script": script, "pieces": loaded, "imports": sorted(_names(whole))}


def spelling(name: str) -> str:
    """Returns what `part_one` and `partOne` have in common."""
    return name.replace("_", "").lower()


def _without_trials(body: "list[Any]", head: int, graded: set[str]) -> "Iterator[list[Any]]":
    """Yields the statements after the head, with a `raise` for each that only tries functions out.

    Those could use up all the time. One is kept if it changes a name that a definition uses.
    """
    definitions = {each.name: each for each in body if isinstance(each, _DEFINITIONS)}
    callers = {"input", *graded}
    callers |= {name for name, each in definitions.items() if called(each) & graded}
    needed = set().union(*(_globals_of(each) for each in definitions.values())) - set(definitions)
    for statement in body[head:]:
        is_trial = not isinstance(statement, _DEFINITIONS) and called(statement) & callers
        if is_guard(statement) or not is_trial or _changed(statement) & (needed | graded):
            yield [statement]
        else:
            line = statement.lineno
            place: Any = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
            yield [_ast.Raise(_ast.Name("SystemExit", _ast.Load(), **place), None, **place)]


def _defined(statement: "Any") -> set[str]:
    if isinstance(statement, _ast.ImportFrom):
        return {each.asname or each.name for each in statement.names}
    if isinstance(statement, _ast.Assign) and isinstance(statement.value, _ast.Lambda | _ast.Name):
        return mentioned(statement, _ast.Store)
    return {getattr(statement, "name", "")}


def _walk(root: "Any") -> "Iterator[Any]":
    nodes = [root]
    for node in nodes:
        yield node
        for field in node._fields:
            value = getattr(node, field, None)
            inner = value if isinstance(value, list) else [value]
            nodes += [each for each in inner if isinstance(each, _ast.AST)]


def mentioned(root: "Any", context: type = _ast.AST) -> set[str]:
    return {n.id for n in _walk(root) if isinstance(n, _ast.Name) and isinstance(n.ctx, context)}


def called(root: "Any") -> set[str]:
    return {getattr(node.func, "id", "") for node in _walk(root) if isinstance(node, _ast.Call)}


def is_guard(node: "Any") -> bool:
    """Returns whether the node is an `if` that asks for `__name__`."""
    return isinstance(node, _ast.If) and "__name__" in mentioned(node.test)


def _changed(root: "Any") -> set[str]:
    """Returns the names that a statement assigns, or may change through an index or a method."""
    holders = (n.value for n in _walk(root) if isinstance(n, _ast.Attribute | _ast.Subscript))
    return mentioned(root, _ast.Store) | {getattr(holder, "id", "") for holder in holders}


def _globals_of(definition: "Any") -> set[str]:
    nodes = list(_walk(definition))
    local = mentioned(definition, _ast.Store) | {n.arg for n in nodes if isinstance(n, _ast.arg)}
    declared = {name for node in nodes if isinstance(node, _ast.Global) for name in node.names}
    return (mentioned(definition) - local - {"sys", "time", "os"}) | declared


def _names(code: "Any") -> set[str]:
    """Returns all global names, among them the imported modules: close enough for preloading."""
    names = {name.partition(".")[0] for name in code.co_names}
    return names.union(*(_names(inner) for inner in code.co_consts if type(inner) is type(code)))
