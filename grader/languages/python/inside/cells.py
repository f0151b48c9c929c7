"""Compiles a notebook, and runs it as "run all" would if it went on after a cell's error."""

import _ast
import binascii
import builtins
import marshal
import sys

from grader.languages.python.inside.failures import describe
from grader.languages.python.inside.notebook import show_values
from grader.languages.python.inside.scene import Scene
from grader.languages.python.inside.trees import bound, is_guard, place_of, spelling, walk
from grader.languages.python.inside.trials import Roles
from grader.notebooks import cells_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

CELLS = "cells"
"""Stands first in the pieces of a notebook. Each other is a cell's number, code, and its need."""
ALL_DEFINED = "*"
_FLAGS = 0x1000000, _ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
"""For `from __future__ import annotations`, and for `await` outside a function."""
_COROUTINE = 0x80
_DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)
_REACH_FAR = {
    *("exec", "eval", "globals", "get_ipython", "sys", "os", "*"),
    *("open", "write_text", "to_csv", "savetxt", "set_option", "SyntaxError", "IndentationError"),
}
"""A statement with such a name may matter in a way that no global name shows."""
_MOST_TOLD = 20


class Notebook:
    def __init__(self, source: str, path: str, tree: "Any", annotates_ahead: bool) -> None:
        self._path, self._cell_ends = path, set[int]()
        self._flags = _FLAGS[1] | _FLAGS[0] * (annotates_ahead or "import annotations" in source)
        self._numbers: list[int] = []
        self._body: list[Any] = []
        self.codes: list[Any] = []
        cell_of = {line: number for number, _, lines in cells_of(source) for line in lines}
        cells: dict[int, list[Any]] = {}
        for top in tree.body:  # In a notebook, `__name__` is "__main__".
            cells.setdefault(cell_of[top.lineno], []).extend(top.body if is_guard(top) else [top])
        for number, statements in cells.items():
            self._add(number, statements)

    def script(self) -> "list[Any]":
        """Returns the pieces with which it runs as a program."""
        codes = list(self.codes)
        for n in self._cell_ends:
            codes[n] = self._compiled(*show_values([self._body[n]]))
        return [
            CELLS,
            *((cell, code, True) for cell, code in zip(self._numbers, codes, strict=True)),
        ]

    def loadings(self, wanted: set[str]) -> "list[Any]":
        """Returns the pieces that these names may depend on, and then all pieces."""
        graded = {name for each in self._body for node in walk(each) for name in bound(node)}
        if ALL_DEFINED in wanted:
            graded = {each.name for each in self._body if isinstance(each, _DEFINITIONS)}
        elif wanted:
            graded = {name for name in graded if spelling(name) in wanted}
        roles, everything = Roles(self._body, self.codes, graded), set(range(len(self._body)))
        ways = dict.fromkeys(
            map(frozenset, (self._kept(roles) if wanted else everything, everything))
        )
        return [self._pieces(way, roles.needed) for way in ways]

    def _kept(self, roles: Roles) -> set[int]:
        """Returns what is needed, and what could keep its cell from getting that far."""
        busy = {
            n for n, e in enumerate(self._body) if not isinstance(e, _DEFINITIONS)
        } - roles.trials
        kept = roles.with_needs({n for n in busy if _reaches_far(self._body[n])})
        busy = {n for n in busy if not isinstance(self._body[n], _ast.Import | _ast.ImportFrom)}
        while True:
            lasts = {self._numbers[n]: n for n in sorted(kept)}
            if not (more := {n for n in busy - kept if n < lasts.get(self._numbers[n], 0)}):
                return kept
            kept = roles.with_needs(kept | more)

    def _pieces(self, kept: "Iterable[int]", needed: set[int]) -> "list[Any]":
        def is_needed(n: int) -> bool:
            is_magic = "get_ipython" in self.codes[n].co_names
            return n in needed or (is_magic and isinstance(self._body[n], _ast.Expr))

        return [CELLS, *((self._numbers[n], self.codes[n], is_needed(n)) for n in sorted(kept))]

    def _add(self, number: int, statements: "list[Any]") -> None:
        try:
            codes = list(map(self._compiled, statements))
        except SyntaxError as error:  # Such as `return` outside a function.
            place = place_of(statements[0]) | dict.fromkeys(("lineno", "end_lineno"), error.lineno)
            place |= {"col_offset": 0, "end_col_offset": 0}
            name, text = (
                _ast.Name("SyntaxError", _ast.Load(), **place),
                _ast.Constant(error.msg, **place),
            )
            statements = [_ast.Raise(_ast.Call(name, [text], [], **place), None, **place)]
            codes = [self._compiled(*statements)]
        self._numbers += [number] * len(codes)
        self._body += statements
        self.codes += codes
        self._cell_ends.add(len(self._body) - 1)

    def _compiled(self, *statements: "Any") -> "Any":
        module: Any = _ast.Module(list(statements), [])
        return compile(module, self._path, "exec", self._flags, True)


def _reaches_far(statement: "Any") -> bool:
    names = (getattr(node, key, "") for node in walk(statement) for key in ("id", "attr", "name"))
    return not _REACH_FAR.isdisjoint(names)


def run_cells(
    pieces: "list[Any]", namespace: "dict[str, Any]", reply: "Any", is_script: bool
) -> None:
    """Notes each error in the reply. It ends its cell, unless that may have run on at home."""
    failed, has_lacked = 0, False
    for cell, code, is_needed in pieces[1:]:
        if cell == failed:
            if is_needed:
                reply.setdefault("spoilt", reply[CELLS][-1])
            continue
        Scene.is_muted = not is_needed
        try:
            _run(code, namespace)
        except BaseException as error:
            if isinstance(error, SystemExit if is_script else MemoryError) and is_needed:
                raise
            described = describe(error)
            is_lack = isinstance(error, ImportError | OSError) or bool(described["blocked"])
            is_lack |= isinstance(error, EOFError) and not is_script
            is_lack |= has_lacked and not isinstance(error, SyntaxError)  # It may follow from one.
            if is_needed:
                reply.setdefault("needed" if is_lack else "spoilt", described)
            if is_lack:
                has_lacked = True
                continue
            failed, reply[CELLS] = cell, [*reply.get(CELLS, [])[: _MOST_TOLD - 1], described]
            reply |= {"status": 1} if is_script else {}
        finally:
            Scene.is_muted = False


def _run(code: "Any", namespace: "dict[str, Any]") -> None:
    result = eval(code, namespace)
    if code.co_flags & _COROUTINE:
        __import__("asyncio").run(result)


def allow_imports() -> None:
    """Lets the module that stands in for a notebook run its cells."""

    def run(pieces: str) -> None:
        run_cells(marshal.loads(binascii.a2b_base64(pieces)), sys._getframe(1).f_globals, {}, False)

    vars(builtins)["__cells__"] = run
