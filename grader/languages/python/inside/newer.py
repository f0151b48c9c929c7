"""What a newer Python has, and a student may use at home."""

import _ast
import builtins

from grader.languages.python.inside.trees import bound, mentioned, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ADDED = {
    "3_12": "math.sumprod itertools.batched int.is_integer Fraction.is_integer typing.override "
    "random.binomialvariate PosixPath.walk calendar.Month calendar.Day",
    "3_13": "copy.replace math.fma statistics.kde warnings.deprecated typing.ReadOnly "
    "typing.TypeIs re.PatternError PosixPath.full_match",
    "3_14": "heapq.heapify_max heapq.heappush_max heapq.heappop_max heapq.heapreplace_max "
    "heapq.heappushpop_max functools.Placeholder date.strptime float.from_number "
    "operator.is_none operator.is_not_none PosixPath.copy PosixPath.move uuid.uuid7",
}


def version_needed(error: BaseException) -> str:
    """Returns a word such as `newer_3_12` if an error is about a later addition to the library."""
    if type(error) is AttributeError:
        owner = error.obj if isinstance(error.obj, type | type(_ast)) else type(error.obj)
        name = f"{getattr(owner, '__name__', '')}.{error.name}"
    elif type(error) is ImportError and "'" in str(error.msg):
        name = f"{error.name}." + str(error.msg).split("'")[1]
    else:
        return ""
    return next((f"newer_{v}" for v, names in _ADDED.items() if name in names.split()), "")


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
