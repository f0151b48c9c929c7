"""Compiles a student's file, and runs none of it."""

import _ast
import binascii
import marshal

from grader.languages.python.inside.failures import describe
from grader.languages.python.inside.newer import annotates_ahead
from grader.languages.python.inside.scene import Scene
from grader.languages.python.inside.trees import is_guard, mentioned, names_in
from grader.languages.python.inside.trials import Roles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FUTURE_ANNOTATIONS = 0x1000000
_LACKS = ("EOFError", "OSError", "ImportError")
"""At home there is a keyboard, and there are other files."""


def compile_module(
    entry: str, source: bytes, functions: tuple[str, ...], is_notebook: bool
) -> "Any":
    """Returns the file compiled as a script, and in each way to load it for its functions.

    Each of these is a list of pieces. The first piece must succeed. Each later one is a statement
    that may fail, like an unguarded `input()`, while the functions still count. It comes with the
    exceptions that would not be the student's fault, if the functions depend on it.
    """
    path = f"{Scene.root}/{entry}"
    try:
        tree = _parsed(source, path, is_notebook)
        flags = _FUTURE_ANNOTATIONS if annotates_ahead(tree.body) else 0
        whole = compile(tree, path, "exec", flags, True)
        ways = _ways_to_load(tree.body, whole, set(map(spelling, functions)))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return {"values": [], "failure": describe(error)}
    script, *loadings = (
        binascii.b2a_base64(marshal.dumps(each)).decode() for each in ([(whole, ())], *ways)
    )
    return {"script": script, "loadings": loadings, "imports": sorted(names_in(whole))}


def spelling(name: str) -> str:
    """Returns what `part_one` and `partOne` have in common."""
    return name.replace("_", "").lower()


def _parsed(source: bytes, path: str, is_notebook: bool) -> "Any":
    """Returns the tree. In a notebook, a line such as `%time f()` becomes the call that it is."""
    while True:
        try:
            return compile(source, path, "exec", _ast.PyCF_ONLY_AST, True)
        except SyntaxError as error:
            lines, index = source.split(b"\n"), (error.lineno or 1) - 1
            line = b"".join(lines[index : index + 1]).rstrip()
            code = line.lstrip()
            if not (is_notebook and code.startswith((b"%", b"!"))):
                raise
        method = "magic" if code.startswith(b"%") else "system"
        call = f"get_ipython().{method}({code[1:].decode(errors='replace')!r})"
        lines[index] = line.removesuffix(code) + call.encode()
        source = b"\n".join(lines)


def _ways_to_load(body: "list[Any]", whole: "Any", wanted: set[str]) -> "list[Any]":
    """Returns the pieces without needless trials, then with all trials, then with none.

    A trial could use up all the time, or leave something behind that spoils a case. If the
    functions may depend on what stands under `if __name__`, a last way runs that too.
    """
    if len(body) < 2 and not any(map(is_guard, body)):
        return [[(whole, ())]]
    ways = _Loading(body, whole, wanted, head=len(body)).ways()
    inner = [(e, is_guard(top)) for top in body for e in (top.body if is_guard(top) else [top])]
    if guarded := {n for n, (_, is_guarded) in enumerate(inner) if is_guarded}:
        opened = _Loading([each for each, _ in inner], whole, wanted, head=min(guarded))
        if guarded & opened.roles.needed:
            ways += opened.ways()[:1]
    return ways


class _Loading:
    def __init__(self, body: "list[Any]", whole: "Any", wanted: set[str], head: int) -> None:
        self._body, self._whole = body, whole
        defined = [{name for name in _defined(each) if spelling(name) in wanted} for each in body]
        graded = set[str]().union(*defined)
        # The first piece reaches to the first graded function, unless something asks before it.
        first = next((index + 1 for index, names in enumerate(defined) if names), len(body))
        self._codes = list(map(self._compiled, body))
        self.roles = Roles(body, self._codes, graded)
        self._head = min(first, head, *(self.roles.asking if graded else ()))

    def ways(self) -> "list[Any]":
        tail = range(self._head, len(self._body))
        if not tail:
            return [[(self._whole, ())]]
        trials = self.roles.trials & set(tail)
        first = (self._compiled(*self._body[: self._head]), ())
        return [
            [first, *(self._piece(index, is_left_out=index in out) for index in tail)]
            for out in dict.fromkeys(map(frozenset, (trials - self.roles.needed, (), trials)))
        ]

    def _piece(self, index: int, is_left_out: bool) -> "tuple[Any, tuple[str, ...]]":
        if is_left_out:
            return self._compiled(_gap(self._body[index])), ()
        excuses = ("BaseException",) if index in self.roles.asking else _LACKS
        return self._codes[index], excuses if index in self.roles.needed else ()

    def _compiled(self, *statements: "Any") -> "Any":
        module: Any = _ast.Module(list(statements), [])
        flags = self._whole.co_flags & _FUTURE_ANNOTATIONS
        return compile(module, self._whole.co_filename, "exec", flags, True)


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
