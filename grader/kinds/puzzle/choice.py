"""Decides, on the visible cases and once for all, how to read a program that takes a text."""

import re
from collections.abc import Sequence
from functools import partial

from grader.key.model import Part
from grader.kinds.function.kind import without_answer
from grader.kinds.protocol import Unread
from grader.kinds.puzzle.candidates import Candidate, Candidates
from grader.kinds.puzzle.reading import Guess, Shape
from grader.kinds.puzzle.selection import Gap
from grader.kinds.puzzle.trials import Settled, Trials, download, has_failed, ignore_input
from grader.kinds.trial import Trial
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict

_TAKES_TEXT = r"\s*\(\s*(text|input\w*|eingabe|raw\w*|s|content|inhalt)\s*[,:)]"


class Choice:
    def __init__(self, trials: Trials) -> None:
        self._trials, self._solution = trials, trials.solution
        self._task, self._examples = trials.task, trials.examples
        self._candidates = Candidates(trials)

    def readings(self, parts: Sequence[Part]) -> list[Guess | Unread]:
        indices = [self._task.parts.index(part) for part in parts]
        own = [index for index in indices if self._examples[index]]
        try:
            self._candidates.run(own)
            decided = {index: self._best(index) or self._unread(index, own) for index in own}
            blind = [index for index in indices if not self._examples[index]]
            decided |= self._without_examples(blind, any(self._candidates.found.values()))
        except Settled as settled:
            decided = dict.fromkeys(indices, settled.args[0])
        return [decided.get(index, Guess()) for index in indices]

    def _best(self, index: int) -> Guess | None:
        found = self._candidates.found[index]
        proven = {
            _manner(c.reading) for cs in self._candidates.found.values() for c in cs if c.is_perfect
        }
        whole = [each.answers for each in found if each.is_whole and each.answered]
        name = self._task.parts[index].function
        takes_text = not self._solution.language.runs_top_level or re.search(
            re.escape(name) + _TAKES_TEXT, self._solution.source
        )

        def merit(each: Candidate) -> tuple[int, ...]:
            # A function that is given the wrong form can return nonsense without failing. What
            # the whole program prints shows how its author meant it to be called.
            meant = each.answers in whole or bool(takes_text and not each.is_whole)
            # One that asks for a text, and answers when it gets one, may still crash on others.
            fits = bool(takes_text and each.answered and each.reading.shape is None)
            return each.passed, fits, each.answered, _manner(each.reading) in proven, meant

        best = max(found, key=merit, default=None)
        if best is None or (not best.answered and self._downloads(best.reading, index)):
            return None
        return best.reading

    def _unread(self, index: int, own: list[int]) -> Guess | Unread:
        part, tries = self._task.parts[index], self._candidates.first_whole
        others_found = any(self._candidates.found[other] for other in own if other != index)
        downloads = (
            self._downloads(Guess(), index) if self._candidates.found[index] else download(tries)
        )
        if (
            others_found
            and not downloads
            and index in self._candidates.misfits - self._candidates.gaps.keys()
        ):
            return Guess()
        is_blank = not re.search(r"(?m)^\s*[^\s#/*]", self._solution.source)
        if not downloads and (
            is_blank or (others_found and self._candidates.gaps.get(index) is not Gap.UNCLEAR)
        ):
            reason = "no_answer_for_part" if self._candidates.gaps.get(index) else "no_function"
            missing = because(Cause.UNDEFINED, reason, function=part.function)
            return Unread(Finding(Verdict.MISSING, missing))
        return self._unclear(index, tries, downloads)

    def _unclear(self, index: int, tries: list[Trial], downloads: bool) -> Unread:
        reason = "unread_output"
        if downloads:
            reason = "unread_download"
        elif not any(each.outcome.lines.strip() for each in tries):
            reason = "unread_silent"
        elif ignore_input(tries, True):
            reason = "unread_input"
        cases = {case.text: case for case in self._examples[index]}
        own = [
            each._replace(case=cases[each.case.text]) for each in tries if each.case.text in cases
        ]
        findings = [without_answer(each).finding for each in own if has_failed(each)]
        trace = next((each.trace for each in findings if each.trace), None)
        unclear = partial(because, Cause.UNCLEAR_READING, file=self._solution.program.entry)
        text = unclear(reason, function=self._task.parts[index].function)
        if reason == "unread_silent" and findings:
            text = unclear("unread_failed", cause=findings[0].reason)
        printed = {each.case.id: each.outcome.printed for each in own}
        return Unread(Finding(Verdict.NOT_GRADED, text, None, trace), printed)

    def _without_examples(self, blind: list[int], any_found: bool) -> dict[int, Guess | Unread]:
        """With nothing to try shapes on, only a function that returns its answer can be read."""
        decided: dict[int, Guess | Unread] = {}
        for index in blind:
            part = self._task.parts[index]
            fed = Guess(Shape((part.function,), untouched=tuple(self._task.files)))
            [plain] = self._trials.run(Guess(), part.cases[:1])
            if plain.reply and plain.reply.misfit:
                decided[index] = fed._replace(called=(part.function, 0))
            elif not self._trials.mentions([part.function]):
                reason = because(
                    Cause.UNCLEAR_READING,
                    "unread_no_examples",
                    file=self._solution.program.entry,
                    function=part.function,
                )
                decided[index] = Unread(Finding(Verdict.NOT_GRADED, reason))
        if any_found or sum(isinstance(each, Unread) for each in decided.values()) < len(blind):
            return {index: each for index, each in decided.items() if isinstance(each, Guess)}
        return decided

    def _downloads(self, reading: Guess, index: int) -> bool:
        return download(self._trials.run(reading, self._examples[index]))


def _manner(reading: Guess) -> tuple[bool, str, bool]:
    shape = reading.shape or Shape(("plain",))
    return shape.is_whole, shape.form, shape.newline
