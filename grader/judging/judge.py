"""Gives one case its verdict, and decides what of it a student may see."""

from typing import Any

from grader import values
from grader.execution import scratch
from grader.execution.model import READ_MARK, Language, Limits, Outcome, Program, Role, Run, Stop
from grader.execution.printed import part_named
from grader.execution.reply import Reply, read_reply
from grader.judging.compare import first_difference, without_tuples
from grader.judging.failures import Sources, explain_failure, last_place, places
from grader.judging.key import Case
from grader.judging.reading import NO_ANSWER, Reading
from grader.judging.results import CaseResult, Example, Finding, Verdict
from grader.judging.show import show
from grader.judging.snippets import snippet
from grader.text import shorten
from grader.wording import Message, catalogue, message

_PASSED = Finding(Verdict.PASSED)
_SHOWN_TEXT = 20_000
_SHOWN_OUTPUT = 3000
_SEGMENTATION_FAULT = -11
EXHAUSTED = (Verdict.TIMEOUT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)


def judge(
    case: Case, outcome: Outcome, sources: Sources, program: Program, reading: Reading
) -> tuple[CaseResult, Reply | None]:
    reply = read_reply(outcome.reply)
    got = reading.answer(case, outcome, reply)
    if is_right(case, got, program.language):
        finding = _PASSED
    else:
        finding = _not_passed(case, got, outcome, reply, sources, reading)
        finding = in_words_of(program.language, finding)
    if not case.run.shown or outcome.stop is Stop.FAILED or finding.verdict is Verdict.MISSING:
        return CaseResult(
            case.id, finding._replace(trace=None) if finding.trace else finding
        ), reply
    return CaseResult(
        case.id, finding, _example(case, got, outcome, reply, reading, program, sources)
    ), reply


def is_right(
    case: Case, got: Any, language: Language, expected: Any = NO_ANSWER, in_order: bool = False
) -> bool:
    """`expected` is the case's answer, unless something else of the case is compared."""
    expected = case.expected if expected is NO_ANSWER else expected
    comparison = case.comparison._replace(ignore_order=False) if in_order else case.comparison
    if comparison.accepts(expected, got):
        return True
    if case.is_text and type(got) is str and type(expected) in (int, float, bool):
        return got.strip().lower() == show(expected).lower()
    return language is Language.JAVA and comparison.accepts(
        without_tuples(expected), without_tuples(got)
    )


def clipped(text: str, limit: int = _SHOWN_OUTPUT) -> str:
    text = text.replace(READ_MARK, "")
    return text if len(text) <= limit else f"{text[: limit // 2]}\n[...]\n{text[-limit // 2 :]}"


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


def _not_passed(
    case: Case, got: Any, outcome: Outcome, reply: Reply | None, sources: Sources, reading: Reading
) -> Finding:
    failure = failure_of(reading.run(case), outcome, reply, sources)
    if reading.selector is None:
        if failure or got is NO_ANSWER:
            return failure or explain_stop(outcome, case.run.limits)
        return wrong_answer(case.expected, got, outcome.printed)

    # A program may well end by `System.exit(0)`, or be stopped once it has answered.
    if outcome.stop is Stop.ENDED and not outcome.reply and outcome.status in (0, None):
        failure = None
    if failure and (got is NO_ANSWER or reading.selector.position < 0):
        later = _later_part_may_be_to_blame(case, failure, reply, sources, reading)
        return Finding(Verdict.NOT_GRADED, message("later_part_in_the_way")) if later else failure
    new = {item[2:] for item in reading.items(case, outcome) if not item.is_timing} - reading.known
    # A running count that never starts may well stand for 0.
    if reading.unseen or (got is NO_ANSWER and (new or reading.selector.position < 0)):
        return Finding(Verdict.NOT_GRADED, message("printed_differently"))
    return Finding(
        Verdict.WRONG_ANSWER, message("none_printed" if got is NO_ANSWER else "wrong_printed")
    )


def failure_of(run: Run, outcome: Outcome, reply: Reply | None, sources: Sources) -> Finding | None:
    """What kept the run from returning plain data, if anything did."""
    function = run.calls[0 if run.calls[0].role is Role.NEW else -1].function
    if outcome.stop is not Stop.ENDED or reply is None:
        stuck_at = reply and reply.failure and last_place(reply.failure, sources)
        return explain_stop(outcome, run.limits)._replace(place=stuck_at or None)
    if reply.failure:
        finding = explain_failure(reply.failure, reply.loading, run.limits, sources)
        if not reply.misfit:
            return finding
        return finding._replace(reason=message("wrong_signature", function=function))
    if reply.misfit:
        return Finding(Verdict.ERROR, message("wrong_signature", function=function))
    if reply.absent:
        return Finding(Verdict.MISSING, message("no_function", function=function))
    if reply.not_plain:
        reason, name = reply.not_plain
        reason = "generator" if name in ("generator", "map", "filter", "zip") else reason
        known = reason if reason in ("generator", "nesting", "size") else "type"
        limits = {"size": values.MAX_BYTES >> 20, "depth": values.MAX_DEPTH}
        return Finding(Verdict.WRONG_ANSWER, message(f"not_plain_{known}", **limits))
    return None


def _later_part_may_be_to_blame(
    case: Case, failure: Finding, reply: Reply | None, sources: Sources, reading: Reading
) -> bool:
    if not reading.later or failure.verdict is Verdict.GRADER_ERROR:
        return False
    if failure.verdict in EXHAUSTED and len(case.text) > reading.later_size:
        return True
    frames = places(reply.failure, sources) if reply and reply.failure else ()
    named = [part_named(sources[file].split("\n")[line - 1]) for file, line in frames]
    # The innermost line that names any part tells whose code was running.
    return bool(next((parts for parts in reversed(named) if parts), set()) & reading.later)


def in_words_of(language: Language, finding: Finding) -> Finding:
    reason = finding.reason
    if language is Language.JAVA and reason and f"{reason.key}_java" in catalogue("en"):
        return finding._replace(reason=Message(f"{reason.key}_java", reason.fields))
    return finding


def wrong_answer(expected: Any, got: Any, printed: str) -> Finding:
    numbers = {type(expected), type(got)} <= {int, float}
    if got is None:
        reason = message("printed_instead" if printed.strip() else "returned_nothing")
    elif type(got) is type(expected) or numbers:
        reason = message("wrong_value")
    else:
        kinds = (message(f"type_{type(value).__name__}") for value in (got, expected))
        reason = message("wrong_type", got=next(kinds), expected=next(kinds))
    return Finding(Verdict.WRONG_ANSWER, reason)


def _example(
    case: Case,
    got: Any,
    outcome: Outcome,
    reply: Reply | None,
    reading: Reading,
    program: Program,
    sources: Sources,
) -> Example:
    calls, language = case.run.calls, program.language
    source = sources.get(program.entry, "")
    call = f"{calls[0].function}(text)" if case.is_text else snippet(calls, language, source)
    shown = difference = None
    if reply and reply.not_plain and reply.not_plain[0] == "type":
        shown = f"<{shorten(reply.not_plain[1], 100)}>"
    elif got is not NO_ANSWER and not reading.unseen:
        shown = show(got)
        if not is_right(case, got, language):
            expected = without_tuples(case.expected) if language is Language.JAVA else case.expected
            difference = first_difference(expected, got, case.comparison)
    files = case.run.console.files if case.run.console else ()
    return Example(
        "" if reading.shape else call,
        shorten(case.text, _SHOWN_TEXT) if case.is_text else None,
        show(case.expected),
        shown,
        clipped(outcome.printed),
        difference,
        files=tuple((name, clipped(text)) for name, text in files),
    )
