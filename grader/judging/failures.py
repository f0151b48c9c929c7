"""Explains an exception in our own words. The child's words only choose among them."""

from collections.abc import Mapping

from grader.execution import scratch
from grader.execution.model import Limits
from grader.execution.reply import Failure
from grader.judging.results import Finding, Place, Trace, Verdict
from grader.text import shorten
from grader.wording import catalogue, message

Sources = Mapping[str, str]

_BLOCKED = ("file", "network", "action", "processes")
_MAX_PLACES = 40


def explain_failure(failure: Failure, loading: bool, limits: Limits, sources: Sources) -> Finding:
    verdict, reason = Verdict.ERROR, message("error_other")
    if "MemoryError" in failure.kinds:
        verdict, reason = Verdict.MEMORY_LIMIT, message("too_much_memory", limit=limits.memory)
    elif failure.blocked == "disk":
        verdict = Verdict.OUTPUT_LIMIT
        reason = message("blocked_disk", limit=scratch.MAX_BYTES >> 20)
    elif failure.blocked == "multiprocessing":
        verdict, reason = Verdict.NOT_GRADED, message("blocked_multiprocessing")
    elif failure.blocked in _BLOCKED:
        reason = message(f"blocked_{failure.blocked}")
    elif kind := next((k for k in failure.kinds if f"error_{k}" in catalogue("en")), None):
        reason = message(f"error_{kind}")
    if loading:
        reason = message("while_loading", reason=reason)
    return Finding(verdict, reason, last_place(failure, sources), trace_of(failure, sources))


def last_place(failure: Failure, sources: Sources) -> Place | None:
    return next(reversed(places(failure, sources)), None)


def trace_of(failure: Failure, sources: Sources) -> Trace:
    error = f"{failure.kinds[0]}: {failure.text}" if failure.text else failure.kinds[0]
    return Trace(shorten(error, 1000), places(failure, sources))


def places(failure: Failure, sources: Sources) -> tuple[Place, ...]:
    return tuple(
        Place(file, line)
        for file, line in failure.frames[-_MAX_PLACES:]
        if file in sources and 0 < line <= sources[file].count("\n") + 1
    )
