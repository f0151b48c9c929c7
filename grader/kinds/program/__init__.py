"""A program is judged by what it prints for the text that is typed into it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from grader.errors import Fault
from grader.execution.model import (
    KEPT_CONSOLE,
    WHOLE_PROGRAM,
    Call,
    Console,
    Limits,
    Outcome,
    Run,
    Stop,
)
from grader.execution.reply import Reply, read_reply
from grader.key.model import Case, Input, Part, Task
from grader.kinds import output
from grader.kinds.protocol import Declared, Fields, Kind, ReferenceCode
from grader.kinds.trial import NO_ANSWER, PASSED, Judgement, Output, Trial, judge_output
from grader.languages.protocol import Voice
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict


class WholeProgram(Kind):
    name = "program"
    needs_calls = False

    def is_declared(self, part: Declared) -> bool:
        return part.program

    def fits(self, task: Task, part: Part) -> bool:
        return part.function == WHOLE_PROGRAM

    def declared_fields(self, row: list[Any]) -> Fields:
        lines = (" ".join(map(str, value)) if type(value) is list else value for value in row)
        return {"input": "".join(f"{line}\n" for line in lines)}

    def check_input(self, given: Input) -> None:
        if given.calls or (given.args, given.keywords) != ("[]", "{}"):
            raise Fault("a program takes `input` and `files`, not arguments or calls")

    def unanswered(self, part: Declared, given: Input, limits: Limits) -> Case:
        console = Console(given.text or "", given.files, part.writes)
        run = Run((Call(WHOLE_PROGRAM, "[]"),), limits, console=console)
        return Case("", given, run, expected="", is_text=False, only_returns=False)

    def answered(
        self, part: Declared, case: Case, outcome: Outcome, reference: ReferenceCode
    ) -> Case:
        if not _ended_well(outcome, read_reply(outcome.reply)):
            reference.value(case.run, outcome)
        if len(outcome.printed.encode()) > KEPT_CONSOLE // 2:
            raise Fault(f"it prints more than the limit of {KEPT_CONSOLE >> 11} KiB")
        return replace(
            case, expected=output.without_prompts(outcome.printed, reference.prompts_apart)
        )

    def stated(self, expect: Any) -> str:
        return output.tidy(str(expect))

    def answer(self, trial: Trial) -> Any:
        has_ended = trial.outcome.stop is Stop.ENDED
        return output.without_prompts(trial.outcome.printed) if has_ended else NO_ANSWER

    def judge(self, trial: Trial) -> Judgement:
        outcome, reply, expected = trial.outcome, trial.reply, trial.case.expected
        # "Press Enter to exit" finds no more input, which is no fault once all is printed.
        ran_dry = reply and reply.failure and "EOFError" in reply.failure.types
        if ran_dry and outcome.stop is Stop.ENDED:
            judgement = judge_output(trial, expected)
            if judgement.finding == PASSED:
                return judgement
        if not _ended_well(outcome, reply):
            if reply and (reply.absent or reply.misfit):
                return Judgement(Finding(Verdict.MISSING, because(Cause.UNDEFINED, "no_main")))
            return Judgement(trial.failure(WHOLE_PROGRAM) or trial.stop(), Output(expected))
        if trial.checker:
            got = self.answer(trial)
            return Judgement(trial.checker(trial.case, got), Output(expected), Output(got))
        return judge_output(trial, expected)

    def question(self, case: Case, voice: Voice, limit: int) -> tuple[str, Any]:
        return "", Output(case.expected or "\n".join(map(str, case.files.values())))

    def own_case(self, like: Case, text: str, arguments: Callable[[], str]) -> Case:
        run = like.run._replace(console=Console(text))
        return Case("", Input(text=text), run, expected="", is_text=False, only_returns=False)


def _ended_well(outcome: Outcome, reply: Reply | None) -> bool:
    """Returns whether it ran to its end or left by an exit, which may leave no reply."""
    if outcome.stop is not Stop.ENDED:
        return False
    if reply is None:
        return not outcome.reply and (outcome.status or 0) >= 0
    exited = reply.failure is not None and "SystemExit" in reply.failure.types
    return exited or bool(reply.values)
