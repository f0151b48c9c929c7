"""Judges the cases that are more than one returned value: programs, classes and side effects."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from grader import values
from grader.execution.model import WHOLE_PROGRAM, Call, Language, Outcome, Role, Stop
from grader.execution.reply import Failure, Reply
from grader.judging import output
from grader.judging.compare import Comparison, first_difference, without_tuples
from grader.judging.exceptions import is_a, name_in_java
from grader.judging.failures import Sources, explain_failure
from grader.judging.judge import (
    clipped,
    explain_stop,
    failure_of,
    in_words_of,
    is_right,
    wrong_answer,
)
from grader.judging.key import Case
from grader.judging.results import CaseResult, Example, Finding, Verdict
from grader.judging.show import show
from grader.judging.snippets import snippet
from grader.wording import Message, message

Checker = Callable[[Case, Any], Finding]
"""Gives the teacher's verdict on an answer."""
_PASSED = Finding(Verdict.PASSED)


def program_ended_well(outcome: Outcome, reply: Reply | None) -> bool:
    """`System.exit` leaves no reply, and an exit status is no part of the answer."""
    if outcome.stop is not Stop.ENDED:
        return False
    if reply is None:
        return not outcome.reply and (outcome.status or 0) >= 0
    exited = reply.failure is not None and "SystemExit" in reply.failure.kinds
    return exited or bool(reply.values)


@dataclass
class Exercise:
    """One case's outcome on its way to a verdict."""

    case: Case
    outcome: Outcome
    reply: Reply | None
    sources: Sources
    language: Language
    checker: Checker | None

    def result(self) -> CaseResult:
        case, calls = self.case, self.case.run.calls
        given = case.run.console
        self._example = Example(
            "" if calls[0].function == WHOLE_PROGRAM else self._snippet(calls),
            clipped(given.text, 20_000) if given and given.text else None,
            None,
            None,
            clipped(self.outcome.printed),
            files=tuple((name, clipped(text)) for name, text in (given.files if given else ())),
        )
        if calls[0].function == WHOLE_PROGRAM:
            finding = self._program()
        else:
            finding = self._class() if calls[0].role is Role.NEW else self._function()
        if finding == _PASSED:
            finding = self._files()
        if finding == _PASSED and case.printed is not None:
            self._show(about=message("about_printed"))
            finding = self._printed(case.printed)
        finding = in_words_of(self.language, finding)
        if not case.run.shown or self.outcome.stop is Stop.FAILED:
            return CaseResult(case.id, finding._replace(trace=None))
        is_missing = finding.verdict is Verdict.MISSING
        return CaseResult(case.id, finding, None if is_missing else self._example)

    def _snippet(self, calls: Sequence[Call]) -> str:
        return snippet(calls, self.language, "\n".join(self.sources.values()))

    def _show(self, **fields: Any) -> None:
        self._example = self._example._replace(**fields)

    def _failure(self) -> Finding | None:
        return failure_of(self.case.run, self.outcome, self.reply, self.sources)

    def _program(self) -> Finding:
        expected, comparison = self.case.expected, self.case.comparison
        self._show(expected=clipped(expected))
        printed, failure = self.outcome.printed, self.reply and self.reply.failure
        # "Press Enter to exit" finds no more input, which is no fault once all is printed.
        ran_dry = self.outcome.stop is Stop.ENDED and failure and "EOFError" in failure.kinds
        if ran_dry and output.matching_output(expected, printed, comparison) is not None:
            return self._printed(expected)
        if not program_ended_well(self.outcome, self.reply):
            if self.reply and (self.reply.absent or self.reply.misfit):
                return Finding(Verdict.MISSING, message("no_main"))
            return self._failure() or explain_stop(self.outcome, self.case.run.limits)
        if not self.checker:
            return self._printed(expected)
        self._show(printed="", got=clipped(output.without_prompts(printed)))
        return self.checker(self.case, output.without_prompts(printed))

    def _printed(self, expected: str) -> Finding:
        right = output.matching_output(expected, self.outcome.printed, self.case.comparison)
        got = output.without_prompts(self.outcome.printed) if right is None else right
        self._show(printed="", expected=clipped(expected), got=clipped(got))
        if right is not None:
            return _PASSED
        self._show(diff=output.diff(expected, got))
        return Finding(Verdict.WRONG_ANSWER, message("wrong_output" if got else "no_output"))

    def _function(self) -> Finding:
        reply, declared = self.reply, self.case.raised.get(0)
        if declared or 0 not in self.case.ignored:
            self._show(expected=self._expected(self.case.expected, declared))
        if declared and reply and reply.failure and not reply.loading and not reply.misfit:
            return self._raised(reply.failure, declared)
        ignored = 0 in self.case.ignored and bool(reply and reply.not_plain)
        if not ignored and (failure := self._failure()):
            return failure
        if reply is None or len(reply.values) != (0 if ignored else 1):
            return explain_stop(self.outcome, self.case.run.limits)
        finding = _PASSED if ignored else self._returned(0, self.case.expected, reply.values[0])
        return self._arguments(reply) if finding == _PASSED else finding

    def _class(self) -> Finding:
        reply, calls = self.reply, self.case.run.calls
        if self.outcome.stop is not Stop.ENDED or reply is None:
            return explain_stop(self.outcome, self.case.run.limits)
        for step, expected in enumerate(self.case.expected):
            declared = self.case.raised.get(step)
            if step in reply.raised:
                finding = self._raised(reply.raised[step], declared)
            elif step in reply.opaque and step not in self.case.ignored:
                finding = Finding(Verdict.WRONG_ANSWER, message("not_plain_type"))
            elif step < len(reply.values):
                finding = self._returned(step, expected, reply.values[step])
            elif reply.absent:
                # Which method a hidden case calls is a part of its input.
                name = calls[step].function
                absent = (
                    message("no_method", name=name)
                    if self.case.run.shown
                    else message("no_method_hidden")
                )
                verdict = Verdict.ERROR if step else Verdict.MISSING
                finding = Finding(verdict, absent if step else message("no_class", name=name))
            elif reply.misfit:
                finding = Finding(Verdict.ERROR, message("wrong_parameters"))
            else:
                finding = self._failure() or explain_stop(self.outcome, self.case.run.limits)
            if finding != _PASSED:
                shown = (
                    None
                    if step in self.case.ignored and not declared
                    else self._expected(expected, declared)
                )
                self._show(call=self._snippet(calls[: step + 1]), expected=shown)
                return finding
            self._show(got=None)
        return _PASSED

    def _expected(self, value: Any, declared: str | None) -> str:
        if not declared:
            return show(value)
        return (
            f"throw {name_in_java(declared)}"
            if self.language is Language.JAVA
            else f"raise {declared}"
        )

    def _raised(self, failure: Failure, declared: str | None) -> Finding:
        if declared and is_a(failure.kinds, declared):
            self._show(got=self._expected(None, declared))
            return _PASSED
        return explain_failure(failure, False, self.case.run.limits, self.sources)

    def _returned(self, step: int, expected: Any, got: Any) -> Finding:
        self._show(got=None if got is None and step in self.case.ignored else show(got))
        if step in self.case.raised:
            return Finding(Verdict.WRONG_ANSWER, message("should_raise"))
        if step in self.case.ignored:
            return _PASSED
        if self.checker:
            return self.checker(self.case, got)
        if is_right(self.case, got, self.language, expected):
            return _PASSED
        self._show(difference=self._difference(expected, got, self.case.comparison))
        return wrong_answer(expected, got, self.outcome.printed)

    def _arguments(self, reply: Reply) -> Finding:
        before = values.loads(self.case.run.calls[0].args)
        for index, expected in self.case.arguments.items():
            got = reply.arguments[index] if index < len(reply.arguments) else None
            if not is_right(self.case, got, self.language, expected, in_order=True):
                changed = not is_right(self.case, got, self.language, before[index], in_order=True)
                reason = "argument_wrong" if changed else "argument_unchanged"
                reason = "argument_changed" if index in self.case.kept else reason
                difference = self._difference(
                    expected, got, Comparison(self.case.comparison.tolerance)
                )
                about = message("about_argument", number=index + 1)
                self._show(
                    about=about, expected=show(expected), got=show(got), difference=difference
                )
                return Finding(Verdict.WRONG_ANSWER, message(reason, number=index + 1))
        return _PASSED

    def _files(self) -> Finding:
        written = json.loads(self.outcome.files or "{}")
        for name, expected in self.case.files.items():
            got = written.get(name)
            if expected is None and got is None:
                continue
            tidied = output.tidy(got or "")
            if None in (expected, got) or not output.same_text(
                expected or "", tidied, self.case.comparison
            ):
                about, changes = (
                    message("about_file", file=name),
                    output.diff(expected or "", tidied),
                )
                self._show(
                    about=about, expected=clipped(expected or ""), got=clipped(tidied), diff=changes
                )
                reason = "file_not_written" if got is None else "wrong_file"
                return Finding(Verdict.WRONG_ANSWER, message(reason, file=name))
        return _PASSED

    def _difference(self, expected: Any, got: Any, comparison: Comparison) -> Message | None:
        if self.language is Language.JAVA:
            expected, got = without_tuples(expected), without_tuples(got)
        return first_difference(expected, got, comparison)
