"""Compiles a student's file, and runs none of it."""

import _ast
import binascii
import marshal

from grader.execution.python.inside.failures import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FUTURE_ANNOTATIONS = 0x1000000


def compile_module(root: str, entry: str, source: bytes, functions: tuple[str, ...]) -> "Any":
    """The file in pieces: all up to the first graded function, then one statement each.

    A piece after the first may fail, like an unguarded `input()`, and the functions still count.
    """
    path = f"{root}/{entry}"
    try:
        tree: Any = compile(source, path, "exec", _ast.PyCF_ONLY_AST, True)
        # The whole file first: some errors, like a misplaced `global`, span statements.
        whole = compile(source, path, "exec", 0, True)
        defined = (getattr(statement, "name", None) in functions for statement in tree.body)
        head = next((index for index, found in enumerate(defined, 1) if found), len(tree.body))
        pieces = [whole]
        if head < len(tree.body):
            bodies = [tree.body[:head], *([statement] for statement in tree.body[head:])]
            flags = whole.co_flags & _FUTURE_ANNOTATIONS
            modules: list[Any] = [_ast.Module(body, []) for body in bodies]
            pieces = [compile(module, path, "exec", flags, True) for module in modules]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return {"values": [], "failure": describe(error, root)}
    code = binascii.b2a_base64(marshal.dumps(pieces)).decode()
    return {"code": code, "imports": sorted(_names(whole))}


def _names(code: "Any") -> set[str]:
    """All global names, among them the imported modules. That is close enough for preloading."""
    names = {name.partition(".")[0] for name in code.co_names}
    return names.union(*(_names(inner) for inner in code.co_consts if type(inner) is type(code)))
