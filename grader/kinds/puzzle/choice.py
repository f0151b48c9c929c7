"""Decides, on the visible cases and once for all, how to read a program that takes a text."""

import re
from collections.abc import Sequence
from functools import partial

from grader.key.model import Part
from grader.kinds.function import without_answer
from grader.kinds.protocol import Unread
from grader.kinds.puzzle.candidates import Candidate, Candidates
from grader.kinds.puzzle.reading import Guess, Shape
from grader.kinds.puzzle.selection import Gap
from grader.kinds.puzzle.trials import Settled, download, has_failed, ignore_input
from grader.kinds.trial import Trial
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict

_TAKES_TEXT = r"\s*\(\s*(text|input\w*|eingabe|raw\w*|s|content|inhalt)\s*[,:)]"


def choose_readings(search: Candidates, parts: Sequence[Part]) -> list[Guess | Unread]:
    indices = [search.task.parts.index(part) for part in parts]
    own = [index for index in indices if search.examples[index]]
    try:
        search.collect(own)
        decided = {index: _best(search, index) or _unread(search, index, own) for index in own}
        blind = [index for index in indices if not search.examples[index]]
        decided |= _without_examples(search, blind, any(search.found.values()))
    except Settled as settled:
        decided = dict.fromkeys(indices, settled.args[0])
    return [decided.get(index, Guess()) for index in indices]


def _best(search: Candidates, index: int) -> Guess | None:
    found = search.found[index]
    proven = {_manner(c.reading) for cs in search.found.values() for c in cs if c.is_perfect}
    whole = [each.answers for each in found if each.is_whole and each.answered]
    name = search.task.parts[index].function
    takes_text = not search.solution.language.runs_top_level or re.search(
        re.escape(name) + _TAKES_TEXT, search.solution.source
    )

    def merit(each: Candidate) -> tuple[int, ...]:
        # A function that is given the wrong form can return nonsense without failing. What
        # the whole program prints shows how its author meant it to be called.
        meant = each.answers in whole or bool(takes_text and not each.is_whole)
        # One that asks for a text, and answers when it gets one, may still crash on others.
        fits = bool(takes_text and each.answered and each.reading.shape is None)
        return each.passed, fits, each.answered, _manner(each.reading) in proven, meant

    best = max(found, key=merit, default=None)
    if best is None or (not best.answered and _downloads(search, best.reading, index)):
        return None
    return best.reading


def _unread(search: Candidates, index: int, own: list[int]) -> Guess | Unread:
    part, tries = search.task.parts[index], search.first_whole
    others_found = any(search.found[other] for other in own if other != index)
    downloads = _downloads(search, Guess(), index) if search.found[index] else download(tries)
    if others_found and not downloads and index in search.misfits - search.gaps.keys():
        return Guess()
    is_blank = not re.search(r"(?m)^\s*[^\s#/*]", search.solution.source)
    if not downloads and (is_blank or (others_found and search.gaps.get(index) is not Gap.UNCLEAR)):
        reason = "no_answer_for_part" if search.gaps.get(index) else "no_function"
        missing = because(Cause.UNDEFINED, reason, function=part.function)
        return Unread(Finding(Verdict.MISSING, missing))
    return _unclear(search, index, tries, downloads)


def _unclear(search: Candidates, index: int, tries: list[Trial], downloads: bool) -> Unread:
    reason = "unread_output"
    if downloads:
        reason = "unread_download"
    elif not any(each.outcome.lines.strip() for each in tries):
        reason = "unread_silent"
    elif ignore_input(tries, True):
        reason = "unread_input"
    cases = {case.text: case for case in search.examples[index]}
    own = [each._replace(case=cases[each.case.text]) for each in tries if each.case.text in cases]
    findings = [without_answer(each).finding for each in own if has_failed(each)]
    trace = next((each.trace for each in findings if each.trace), None)
    unclear = partial(because, Cause.UNCLEAR_READING, file=search.program.entry)
    text = unclear(reason, function=search.task.parts[index].function)
    if reason == "unread_silent" and findings:
        text = unclear("unread_failed", cause=findings[0].reason)
    printed = {each.case.id: each.outcome.printed for each in own}
    return Unread(Finding(Verdict.NOT_GRADED, text, None, trace), printed)


def _without_examples(
    search: Candidates, blind: list[int], any_found: bool
) -> dict[int, Guess | Unread]:
    """Returns readings for parts without a visible case, where only a function can be read."""
    decided: dict[int, Guess | Unread] = {}
    for index in blind:
        part = search.task.parts[index]
        fed = Guess(Shape((part.function,), untouched=tuple(search.task.files)))
        [plain] = search.run(Guess(), part.cases[:1])
        if plain.reply and plain.reply.misfit:
            decided[index] = fed._replace(called=(part.function, 0))
        elif not search.mentions([part.function]):
            reason = because(
                Cause.UNCLEAR_READING,
                "unread_no_examples",
                file=search.program.entry,
                function=part.function,
            )
            decided[index] = Unread(Finding(Verdict.NOT_GRADED, reason))
    if any_found or sum(isinstance(each, Unread) for each in decided.values()) < len(blind):
        return {index: each for index, each in decided.items() if isinstance(each, Guess)}
    return decided


def _downloads(search: Candidates, reading: Guess, index: int) -> bool:
    return download(search.run(reading, search.examples[index]))


def _manner(reading: Guess) -> tuple[bool, str, bool]:
    shape = reading.shape or Shape(("plain",))
    return shape.is_whole, shape.form, shape.newline
