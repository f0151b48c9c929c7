"""What a notebook offers without an import, also one that was saved as a script."""

import _ast
import builtins
import os
import sys

from grader.languages.python.inside.feeding import Feed
from grader.languages.python.inside.scene import lack
from grader.languages.python.inside.trees import place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RUN_THEIR_CODE = ("time", "prun", "capture")
_CHANGE_NOTHING = ("timeit", "load_ext", "reload_ext", "autoreload", "matplotlib", "config", "pip")


class _Shell:
    def run_line_magic(self, name: str, line: str) -> "Any":
        file = next((word for word in line.split() if not word.startswith("-")), "")
        file = file.strip("'\"").removesuffix(".py") + ".py"
        if name != "run" or not os.path.isfile(file):
            return _magic(name, line)
        with open(file, "rb") as stream:
            code = compile(stream.read(), os.path.abspath(file), "exec")
        return exec(code, sys._getframe(1).f_globals)

    def run_cell_magic(self, name: str, line: str, cell: str) -> "Any":
        if name not in ("writefile", "file"):
            return _magic(name, cell)
        *options, file = line.split()
        with open(file, "a" if options else "w", encoding="utf-8") as stream:
            stream.write(cell)
        return None

    def magic(self, line: str) -> "Any":
        return _magic(*line.lstrip("%").partition(" ")[::2])

    def system(self, command: str) -> None:
        if "pip" not in command.split():
            lack("program")

    def __getattr__(self, name: str) -> "Any":
        lack("notebook")
        raise AttributeError(name)


def install() -> None:
    vars(builtins).update(get_ipython=_Shell, display=_display, __cell_value__=_cell_value)


def show_values(body: "list[Any]") -> "list[Any]":
    """Returns the statements, with each bare value shown. Not every export marks a cell's end."""

    def shown(statement: "Any") -> "Any":
        place = place_of(statement)
        show = _ast.Name("__cell_value__", _ast.Load(), **place)
        return _ast.Expr(_ast.Call(show, [statement.value], [], **place), **place)

    return [shown(each) if _is_bare_value(each) else each for each in body]


def _is_bare_value(statement: "Any") -> bool:
    return isinstance(statement, _ast.Expr) and not isinstance(statement.value, _ast.Constant)


def _cell_value(value: object) -> None:
    if value is None:
        return
    if Feed.path:  # The answer is picked from what is printed, so more does no harm.
        print(value)
    else:
        lack("cell_value")


def notebook_module(name: str) -> "Any":
    """Returns a stand-in for IPython, as far as it only shows things, or None."""
    if name not in ("IPython", "IPython.display", "IPython.core.display"):
        return None
    module: Any = type(sys)(name)
    module.get_ipython, module.clear_output = _Shell, lambda wait=False: None
    module.HTML = module.Markdown = module.Latex = module.Math = str
    module.display = notebook_module("IPython.display") if name == "IPython" else _display
    return module


def _display(*values: object, **_: object) -> None:
    for value in values:
        print(repr(value))


def _magic(name: str, code: str) -> "Any":
    if name not in _RUN_THEIR_CODE:
        return None if name in _CHANGE_NOTHING else lack("notebook")
    frame = sys._getframe(2)
    try:
        compiled = compile(code, "<cell>", "eval")
    except SyntaxError:
        compiled = compile(code, "<cell>", "exec")
    return eval(compiled, frame.f_globals, frame.f_locals)
