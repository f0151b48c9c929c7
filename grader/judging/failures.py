"""Explains an exception in our own words. The child's words only choose among them."""

import re
import unicodedata
from collections.abc import Mapping

from grader.execution import scratch
from grader.execution.model import Run
from grader.execution.reply import Failure
from grader.judging.results import Finding, Place, Trace, Verdict
from grader.text import shorten
from grader.wording import catalogue, message

Sources = Mapping[str, str]

_BLOCKED = ("file", "network", "action", "processes")
_PASTED = re.compile(r"invalid (non-printable )?character.*U\+([0-9A-F]{4,5})")
_MAX_PLACES = 40


def explain_failure(failure: Failure, loading: bool, run: Run, sources: Sources) -> Finding:
    verdict, reason = Verdict.ERROR, message("error_other")
    if "MemoryError" in failure.kinds:
        verdict, reason = Verdict.MEMORY_LIMIT, message("too_much_memory", limit=run.limits.memory)
    elif failure.blocked == "disk":
        verdict = Verdict.OUTPUT_LIMIT
        reason = message("blocked_disk", limit=scratch.MAX_BYTES >> 20)
    elif failure.blocked == "multiprocessing":
        verdict, reason = Verdict.NOT_GRADED, message("blocked_multiprocessing")
    elif failure.blocked in _BLOCKED:
        reason = message(f"blocked_{failure.blocked}")
    elif "Signature" in failure.kinds and run.calls:
        reason = message("wrong_signature", function=run.calls[0].function)
    elif kind := next((k for k in failure.kinds if f"error_{k}" in catalogue("en")), None):
        reason = message(f"error_{kind}")
    if loading:
        reason = message("while_loading", reason=reason)
    return Finding(verdict, reason, last_place(failure, sources), _trace(failure, sources))


def explain_syntax(failure: Failure, sources: Sources) -> Finding:
    if pasted := _PASTED.search(failure.text):
        name = unicodedata.name(chr(int(pasted[2], 16)), "?").lower()
        reason = message("pasted_character", name=name, code=pasted[2])
    elif "IndentationError" in failure.kinds:
        reason = message("error_IndentationError")
    else:
        reason = message("error_SyntaxError")
    place = last_place(failure, sources)
    return Finding(Verdict.COMPILE_ERROR, reason, place, _trace(failure, sources))


def last_place(failure: Failure, sources: Sources) -> Place | None:
    return next(reversed(_places(failure, sources)), None)


def _trace(failure: Failure, sources: Sources) -> Trace:
    error = f"{failure.kinds[0]}: {failure.text}" if failure.text else failure.kinds[0]
    return Trace(shorten(error, 1000), _places(failure, sources))


def _places(failure: Failure, sources: Sources) -> tuple[Place, ...]:
    return tuple(
        Place(file, line)
        for file, line in failure.frames[-_MAX_PLACES:]
        if file in sources and 0 < line <= sources[file].count("\n") + 1
    )
