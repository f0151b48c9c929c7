"""What a newer Python has, and a student may use at home."""

import builtins

from grader.languages.python.inside.trees import bound, mentioned, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def annotates_ahead(body: "list[Any]") -> bool:
    """Returns whether an annotation names something too early, which Python 3.14 allows."""
    known = set(vars(builtins))
    for statement in body:
        nodes = list(walk(statement))
        hints = (getattr(node, "annotation", getattr(node, "returns", None)) for node in nodes)
        if any(mentioned(hint) - known for hint in hints if hint):
            return True
        known.update(name for node in nodes for name in bound(node))
    return False
