"""Notes an `input()` that finds nobody while a module loads, even if the code catches the error."""

import builtins
import sys

from grader.languages.python.inside.failures import describe
from grader.languages.python.inside.scene import is_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ask = builtins.input
unanswered: "list[dict[str, object]]" = []
"""The first such error since the list was last emptied."""


def install() -> None:
    builtins.input = staticmethod(_input)


def _input(*prompt: object) -> str:
    try:
        return _ask(*prompt)
    except EOFError as error:
        if not unanswered and (frame := _loading_frame()):
            unanswered.append(describe(error, frame))
        raise


def _loading_frame() -> "Any":
    frame: Any = sys._getframe()
    while frame and not (frame.f_code.co_name == "<module>" and is_own(frame.f_code.co_filename)):
        frame = frame.f_back
    return frame
