"""Judges one program on a part's cases, with its runs on the other cases as evidence."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from grader.execution.model import PROMPT_MARK, WHOLE_PROGRAM, Outcome, Stop
from grader.execution.reply import Reply, read_reply
from grader.key.model import Case
from grader.kinds.output import without_steering
from grader.kinds.program.dialogue import Dialogue
from grader.kinds.program.habits import Tally
from grader.kinds.program.screen import screen_of, without_prompts
from grader.kinds.program.script import Script
from grader.kinds.protocol import Reading
from grader.kinds.trial import NO_ANSWER, PASSED, Judgement, Output, Solution, Subject, Trial, wrong
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict

_CASES_READ = 40
"""So many other cases tell what the reference's messages are."""
_CASES_RUN = 8
"""On so many the program's own habits are watched."""
_UNCLEAR = Finding(Verdict.NOT_GRADED, because(Cause.UNCLEAR_READING, "prompt_or_message"))


class ProgramReading(Reading):
    def __init__(self, cases: Sequence[Case]) -> None:
        self._cases = sorted(cases, key=lambda case: not case.run.shown)
        self._tallies: dict[Case, Tally | None] = {}

    def answer(self, trial: Trial) -> Any:
        has_ended = trial.outcome.stop is Stop.ENDED
        return without_prompts(trial.outcome.printed) if has_ended else NO_ANSWER

    def judge(self, trial: Trial) -> Judgement:
        outcome, reply = trial.outcome, trial.reply
        if ended_well(outcome, reply):
            return _with_status(trial, self._judge_output(trial))
        if _may_be_done(outcome, reply) and not trial.case.status:
            judgement = self._judge_output(trial)
            if judgement.finding in (PASSED, _UNCLEAR):
                return judgement
        if reply and (reply.absent or reply.misfit):
            return Judgement(Finding(Verdict.MISSING, because(Cause.UNDEFINED, "no_main")))
        return Judgement(trial.failure(WHOLE_PROGRAM) or trial.stop(), Output(trial.case.expected))

    def _judge_output(self, trial: Trial) -> Judgement:
        case, printed = trial.case, trial.outcome.printed
        # Nothing of a hidden case may decide what a student sees of a visible one.
        others = [c for c in self._cases[:_CASES_READ] if c.run.shown or not case.run.shown]
        others = [each for each in others if each.given != case.given]
        tallies = partial(self._tallies_of, trial.solution, others[:_CASES_RUN])
        dialogue = Dialogue(_script(case), list(map(_script, others)), tallies)
        got, is_right = dialogue.hear(printed, case.comparison)
        if trial.checker:
            finding = trial.checker(case, got)
            # Another right answer need not look like any of the reference's messages.
            fuller = without_prompts(printed.replace(PROMPT_MARK, ""))
            if finding != PASSED and fuller != got and trial.checker(case, fuller) == PASSED:
                finding, got = PASSED, fuller
            elif finding.verdict is Verdict.WRONG_ANSWER and is_right is None:
                finding = _UNCLEAR
        elif is_right is False:
            lack = (Cause.WRONG_OUTPUT, "wrong_output") if got else (Cause.NO_OUTPUT, "no_output")
            finding = wrong(*lack)
        else:
            finding = PASSED if is_right else _UNCLEAR
        return Judgement(finding, Output(case.expected), Output(got))

    def _tallies_of(self, solution: Solution, cases: Sequence[Case]) -> list[Tally]:
        new = [case for case in cases if case not in self._tallies]
        for case, outcome in zip(new, solution.outcomes([c.run for c in new]), strict=True):
            reply = read_reply(outcome.reply)
            is_whole = ended_well(outcome, reply) or _may_be_done(outcome, reply)
            screen = screen_of(without_steering(outcome.printed))
            self._tallies[case] = Tally(screen, _script(case)) if is_whole else None
        return [tally for case in cases if (tally := self._tallies[case])]


def ended_well(outcome: Outcome, reply: Reply | None) -> bool:
    """Returns whether it ran to its end or left by an exit, which may leave no reply."""
    if outcome.stop is not Stop.ENDED:
        return False
    if reply is None:
        return not outcome.reply and (outcome.status or 0) >= 0
    exited = reply.failure is not None and "SystemExit" in reply.failure.types
    return exited or bool(reply.values)


def status_of(outcome: Outcome, reply: Reply | None) -> int:
    """Returns the exit status of a program that ended well, as a shell would see it."""
    return reply.status if reply and reply.status is not None else (outcome.status or 0) & 0xFF


def _with_status(trial: Trial, judgement: Judgement) -> Judgement:
    expected, got = trial.case.status, status_of(trial.outcome, trial.reply)
    if expected in (None, got) or judgement.finding not in (PASSED, _UNCLEAR):
        return judgement
    return Judgement(wrong(Cause.WRONG_STATUS, "wrong_status"), expected, got, Subject("status"))


def _may_be_done(outcome: Outcome, reply: Reply | None) -> bool:
    """Returns whether it failed for what is no fault once all is printed.

    "Press Enter to exit" finds no more input, and a closing dialog finds no desktop.
    """
    if outcome.stop is not Stop.ENDED or not reply or not reply.failure:
        return False
    return "EOFError" in reply.failure.types or reply.failure.blocked in ("window", "sound")


@lru_cache(maxsize=1024)
def _script(case: Case) -> Script:
    return Script(case.text, case.expected, case.screen)
