"""Explains an exception in our own words. The child's words only choose among them."""

import re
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
# What beginners meet most often, by the exception and a pattern in its text.
_COMMON = (
    ("ValueError", r"invalid literal for int\(\) with base \d+: '(\s|\\n)*'$", "empty_number"),
    ("ValueError", r"invalid literal for int|could not convert string to float", "not_a_number"),
    ("ValueError", r"values to unpack", "unpacking"),
    ("ValueError", r"empty (sequence|iterable)|iterable argument is empty", "empty_collection"),
    ("ValueError", r"not in list|substring not found", "not_found"),
    ("ValueError", r"math domain error", "math_domain"),
    ("IndexError", r"pop from (an )?empty", "empty_collection"),
    ("IndexError", r"assignment index out of range", "assigns_past_end"),
    ("TypeError", r"'NoneType'", "none_used"),
    ("AttributeError", r"'NoneType'", "none_used"),
    ("TypeError", r"does not support item assignment", "immutable"),
    ("TypeError", r"unhashable type", "unhashable"),
    ("TypeError", r"indices must be integers|cannot be interpreted as an integer", "not_an_index"),
    ("TypeError", r"concatenate str|'(int|float)' and 'str'|'str' and '(int|f)", "text_and_number"),
    ("TypeError", r"object is not callable", "not_callable"),
    ("TypeError", r"object is not (iterable|subscriptable)|has no len", "not_a_collection"),
    ("TypeError", r"positional argument", "argument_count"),
    ("RuntimeError", r"changed (size )?during iteration|mutated during", "changed_in_loop"),
    ("NumberFormatException", r'For input string: ""|empty String', "empty_number"),
    ("NumberFormatException", r'For input string: "-?\d{10,}"', "number_too_long"),
    ("UnsupportedOperationException", r"(?i)not written|implement|todo", "NotImplementedError"),
    ("EOFError", "", "EOFError"),
    ("ArithmeticException", r"overflow", "integer_overflow"),
)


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
    elif common := _common(failure):
        reason = message(f"error_{common}")
    elif kind := next((k for k in failure.kinds if f"error_{k}" in catalogue("en")), None):
        reason = message(f"error_{kind}")
    if loading:
        reason = message("while_loading", reason=reason)
    return Finding(verdict, reason, last_place(failure, sources), trace_of(failure, sources))


def is_stub(failure: Failure) -> bool:
    return "NotImplementedError" in (*failure.kinds, _common(failure))


def _common(failure: Failure) -> str | None:
    text = failure.text[:300]
    fitting = (
        key for kind, sign, key in _COMMON if kind in failure.kinds and re.search(sign, text)
    )
    return next(fitting, None)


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
