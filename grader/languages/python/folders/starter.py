"""Makes the file that students start from: a solution's public signatures, and none of its work."""

import ast
import builtins
from collections.abc import Collection, Iterator

from grader.languages.python.tree import FUNCTIONS, exact_tree, last_name

_UNWRITTEN = "raise NotImplementedError"
_KEPT_DECORATORS = ("property", "setter", "staticmethod", "classmethod")


def starter(source: str, wanted: Collection[str]) -> str | None:
    if (tree := exact_tree(source)) is None:
        return None
    pieces: dict[str, str] = {}
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name in wanted:
            pieces[node.name] = _class(node, wanted, pieces)
        elif isinstance(node, FUNCTIONS) and node.name in wanted:
            pieces[node.name] = _function(node, "")
        pieces |= {n: f"{n} = None" for n in _assigned(node) if n in wanted and n.isupper()}
    public = [text for name, text in pieces.items() if not name.startswith("_")]
    return "\n\n\n".join(public or [_UNWRITTEN]) + "\n"


def _assigned(node: ast.stmt) -> Iterator[str]:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        yield from (target.id for target in targets if isinstance(target, ast.Name))


def _class(node: ast.ClassDef, wanted: Collection[str], known: Collection[str]) -> str:
    names = (base.id for base in node.bases if isinstance(base, ast.Name))
    bases = ", ".join(name for name in names if name in known or hasattr(builtins, name))
    methods = [
        _function(each, "    ")
        for each in node.body
        if isinstance(each, FUNCTIONS) and _is_public(each.name, wanted)
    ]
    head = f"class {node.name}({bases}):" if bases else f"class {node.name}:"
    return head + "\n" + ("\n\n".join(methods) or "    pass")


def _is_public(method: str, wanted: Collection[str]) -> bool:
    if method.startswith("__") and method.endswith("__"):
        return method != "__post_init__"
    return method in wanted and not method.startswith("_")


def _function(node: ast.FunctionDef | ast.AsyncFunctionDef, indent: str) -> str:
    marks = (each for each in node.decorator_list if last_name(each) in _KEPT_DECORATORS)
    word = "async def" if isinstance(node, ast.AsyncFunctionDef) else "def"
    lines = [f"@{ast.unparse(each)}" for each in marks]
    lines += [f"{word} {node.name}({_parameters(node.args)}):", f"    {_UNWRITTEN}"]
    return "\n".join(indent + line for line in lines)


def _parameters(given: ast.arguments) -> str:
    """Leaves out annotations and all but plain defaults, since those may need the solution."""

    def bare(names: list[ast.arg]) -> list[ast.arg]:
        return [ast.arg(each.arg) for each in names]

    def plain(default: ast.expr) -> ast.expr:
        is_plain = not any(isinstance(each, ast.Name | ast.Lambda) for each in ast.walk(default))
        return default if is_plain else ast.Constant(None)

    arguments = ast.arguments(
        posonlyargs=bare(given.posonlyargs),
        args=bare(given.args),
        vararg=given.vararg and ast.arg(given.vararg.arg),
        kwonlyargs=bare(given.kwonlyargs),
        kw_defaults=[each and plain(each) for each in given.kw_defaults],
        kwarg=given.kwarg and ast.arg(given.kwarg.arg),
        defaults=list(map(plain, given.defaults)),
    )
    return ast.unparse(arguments)
