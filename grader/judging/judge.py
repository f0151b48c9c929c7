"""Gives one case its verdict, and decides what of it a student may see."""

from typing import Any

from grader import values
from grader.execution import scratch
from grader.execution.model import Limits, Outcome, Stop
from grader.execution.reply import Reply, read_reply
from grader.judging.compare import same
from grader.judging.failures import Sources, explain_failure, explain_syntax
from grader.judging.key import Case
from grader.judging.results import CaseResult, Example, Finding, Verdict
from grader.judging.show import show
from grader.text import shorten
from grader.wording import message

_PASSED = Finding(Verdict.PASSED)
_SHOWN_TEXT = 20_000
_SHOWN_OUTPUT = 3000
_SEGMENTATION_FAULT = -11


def judge(case: Case, outcome: Outcome, sources: Sources) -> tuple[CaseResult, Reply | None]:
    reply = read_reply(outcome.reply)
    if outcome.stop is Stop.UNCOMPILED and reply and reply.failure:
        # No input was involved, so even a hidden case may show all of this.
        return CaseResult(case.id, explain_syntax(reply.failure, sources)), None
    finding = _finding(case, outcome, reply, sources)
    if not case.run.shown or outcome.stop is Stop.FAILED or finding.verdict is Verdict.MISSING:
        return CaseResult(
            case.id, finding._replace(trace=None) if finding.trace else finding
        ), reply
    return CaseResult(case.id, finding, _example(case, outcome, reply)), reply


def explain_stop(outcome: Outcome, limits: Limits) -> Finding:
    """The finding for a child that handed back no answer."""
    match outcome.stop:
        case Stop.TIME:
            return Finding(Verdict.TIMEOUT, message("too_slow", limit=float(limits.time)))
        case Stop.WALL:
            return Finding(Verdict.TIMEOUT, message("waited", limit=float(limits.wall)))
        case Stop.MEMORY:
            return Finding(Verdict.MEMORY_LIMIT, message("too_much_memory", limit=limits.memory))
        case Stop.OUTPUT:
            return Finding(Verdict.OUTPUT_LIMIT, message("too_much_output"))
        case Stop.DISK:
            size = scratch.MAX_BYTES >> 20
            return Finding(Verdict.OUTPUT_LIMIT, message("blocked_disk", limit=size))
        case Stop.PROCESSES:
            return Finding(Verdict.ERROR, message("blocked_processes"))
        case Stop.FAILED:
            return Finding(Verdict.GRADER_ERROR, message("grader_failed", cause=outcome.printed))
    if outcome.reply:
        return Finding(Verdict.ERROR, message("garbled"))
    if outcome.status == _SEGMENTATION_FAULT:
        return Finding(Verdict.ERROR, message("crashed"))
    return Finding(Verdict.ERROR, message("ended_early"))


def _finding(case: Case, outcome: Outcome, reply: Reply | None, sources: Sources) -> Finding:
    call = case.run.calls[0]
    if outcome.stop is not Stop.ENDED or reply is None:
        return explain_stop(outcome, case.run.limits)
    if reply.failure:
        return explain_failure(reply.failure, reply.loading, case.run, sources)
    if reply.absent:
        return Finding(Verdict.MISSING, message("no_function", function=call.function))
    if reply.not_plain:
        reason, name = reply.not_plain
        reason = "generator" if name in ("generator", "map", "filter", "zip") else reason
        known = reason if reason in ("generator", "nesting", "size") else "type"
        limits = {"size": values.MAX_BYTES >> 20, "depth": values.MAX_DEPTH}
        return Finding(Verdict.WRONG_ANSWER, message(f"not_plain_{known}", **limits))
    if len(reply.values) != len(case.run.calls):
        return explain_stop(outcome, case.run.limits)
    [got] = reply.values
    if same(case.expected, got) or (case.is_text and _spells(got, case.expected)):
        return _PASSED
    return _wrong_answer(case.expected, got, outcome.printed)


def _spells(text: Any, expected: Any) -> bool:
    return type(text) is str and type(expected) in (int, float) and text.strip() == show(expected)


def _wrong_answer(expected: Any, got: Any, printed: str) -> Finding:
    numbers = {type(expected), type(got)} <= {int, float}
    if got is None:
        reason = message("printed_instead" if printed.strip() else "returned_nothing")
    elif type(got) is type(expected) or numbers:
        reason = message("wrong_value")
    else:
        kinds = (message(f"type_{type(value).__name__}") for value in (got, expected))
        reason = message("wrong_type", got=next(kinds), expected=next(kinds))
    return Finding(Verdict.WRONG_ANSWER, reason)


def _example(case: Case, outcome: Outcome, reply: Reply | None) -> Example:
    call = case.run.calls[0]
    arguments = values.loads(call.args)
    got = None
    if reply and reply.not_plain and reply.not_plain[0] == "type":
        got = f"<{shorten(reply.not_plain[1], 100)}>"
    elif reply and reply.values:
        got = show(reply.values[0])
    printed = outcome.printed
    if len(printed) > _SHOWN_OUTPUT:
        printed = f"{printed[: _SHOWN_OUTPUT // 2]}\n[...]\n{printed[-_SHOWN_OUTPUT // 2 :]}"
    return Example(
        f"{call.function}({'text' if case.is_text else show(arguments)[1:].removesuffix(']')})",
        shorten(arguments[0], _SHOWN_TEXT) if case.is_text else None,
        show(case.expected),
        got,
        printed,
    )
