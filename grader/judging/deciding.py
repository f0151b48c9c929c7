"""Decides, on the visible cases and once for all, how to read a program that takes a text."""

import re
from collections.abc import Sequence

from grader.execution.model import Language
from grader.judging.judge import judge
from grader.judging.key import Part
from grader.judging.reading import Reading, Shape
from grader.judging.results import Finding, Verdict
from grader.judging.searching import Candidate, Search
from grader.judging.selecting import Gap
from grader.judging.trials import (
    Settled,
    Trials,
    Unread,
    download,
    has_failed,
    ignore_input,
)
from grader.wording import message

_TAKES_TEXT = r"\s*\(\s*(text|input\w*|eingabe|raw\w*|s|content|inhalt)\s*[,:)]"


class Decision:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._search = Search(trials)

    def readings(self, parts: Sequence[Part]) -> list[Reading | Unread]:
        indices = [self._trials.task.parts.index(part) for part in parts]
        own = [index for index in indices if self._trials.examples.get(index)]
        try:
            self._search.run(own)
            decided = {index: self._best(index) or self._unread(index, own) for index in own}
            blind = [index for index in indices if self._trials.examples.get(index) == []]
            decided |= self._without_examples(blind, any(self._search.found.values()))
        except Settled as settled:
            decided = dict.fromkeys(indices, settled.args[0])
        return [decided.get(index, Reading()) for index in indices]

    def _best(self, index: int) -> Reading | None:
        found = self._search.found[index]
        proven = {
            _manner(c.reading) for cs in self._search.found.values() for c in cs if c.is_perfect
        }
        whole = [each.answers for each in found if each.is_whole and each.answered]
        name = self._trials.task.parts[index].function
        takes_text = self._trials.program.language is Language.JAVA or re.search(
            re.escape(name) + _TAKES_TEXT, self._trials.sources[self._trials.program.entry]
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

    def _unread(self, index: int, own: list[int]) -> Reading | Unread:
        part, tries = self._trials.task.parts[index], self._search.first_whole
        others_found = any(self._search.found[other] for other in own if other != index)
        downloads = (
            self._downloads(Reading(), index) if self._search.found[index] else download(tries)
        )
        if (
            others_found
            and not downloads
            and index in self._search.misfits - self._search.gaps.keys()
        ):
            return Reading()
        is_blank = not re.search(
            r"(?m)^\s*[^\s#/*]", self._trials.sources[self._trials.program.entry]
        )
        if not downloads and (
            is_blank or (others_found and self._search.gaps.get(index) is not Gap.UNCLEAR)
        ):
            reason = "no_answer_for_part" if self._search.gaps.get(index) else "no_function"
            java = self._trials.program.language is Language.JAVA and reason == "no_function"
            reason_text = message(reason + "_java" * java, function=part.function)
            return Unread(Finding(Verdict.MISSING, reason_text))
        reason = "unread_output"
        if downloads:
            reason = "unread_download"
        elif not any(each.outcome.lines.strip() for each in tries):
            reason = "unread_silent"
        elif ignore_input(tries, True):
            reason = "unread_input"
        cases = {case.text: case for case in self._trials.examples[index]}
        shown = [
            judge(
                cases[each.case.text],
                each.outcome,
                self._trials.sources,
                self._trials.program,
                Reading(),
            )[0]
            for each in tries
            if each.case.text in cases
        ]
        trace = next((each.finding.trace for each in shown if each.finding.trace), None)
        examples = {e.id: e.example._replace(call="", got=None) for e in shown if e.example}
        failed = [
            each.finding for each in shown if each.finding.verdict is not Verdict.WRONG_ANSWER
        ]
        text = message(reason, file=self._trials.program.entry, function=part.function)
        if reason == "unread_silent" and failed and any(has_failed(each) for each in tries):
            text = message("unread_failed", file=self._trials.program.entry, cause=failed[0].reason)
        return Unread(Finding(Verdict.NOT_GRADED, text, None, trace), examples)

    def _without_examples(self, blind: list[int], any_found: bool) -> dict[int, Reading | Unread]:
        """With nothing to try shapes on, only a function that returns its answer can be read."""
        decided: dict[int, Reading | Unread] = {}
        for index in blind:
            part = self._trials.task.parts[index]
            fed = Reading(Shape((part.function,), untouched=tuple(self._trials.task.files)))
            [plain] = self._trials.run(Reading(), part.cases[:1])
            if plain.reply and plain.reply.misfit:
                decided[index] = fed._replace(called=(part.function, 0))
            elif not self._trials.mentions([part.function]):
                reason = message(
                    "unread_no_examples", file=self._trials.program.entry, function=part.function
                )
                decided[index] = Unread(Finding(Verdict.NOT_GRADED, reason))
        if any_found or sum(isinstance(each, Unread) for each in decided.values()) < len(blind):
            return {index: each for index, each in decided.items() if isinstance(each, Reading)}
        return decided

    def _downloads(self, reading: Reading, index: int) -> bool:
        return download(self._trials.run(reading, self._trials.examples[index]))


def _manner(reading: Reading) -> tuple[bool, str, bool]:
    shape = reading.shape or Shape(("plain",))
    return shape.is_whole, shape.form, shape.newline
