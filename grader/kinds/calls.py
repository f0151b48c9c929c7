"""What the kinds that call functions or methods share."""

from collections.abc import Iterable, Sequence
from typing import Any

from grader.execution.model import Call, Console, Limits, Role, Run
from grader.execution.reply import Failure
from grader.key.model import Case, Input
from grader.kinds.protocol import Declared, Kind
from grader.kinds.trial import NO_ANSWER, PASSED, Code, Judgement, Trial, wrong
from grader.languages.protocol import Voice
from grader.reasons import Cause


def case_of_calls(
    part: Declared, given: Input, limits: Limits, role: Role, methods: Iterable[Call] = ()
) -> Case:
    first = Call(part.subject, given.arguments, keywords=given.keywords, role=role)
    console = Console("", given.files, part.writes) if given.files or part.writes else None
    run = Run((first, *methods), limits, console=console)
    return Case("", given, run, expected=None, is_text=given.text is not None, only_returns=False)


def never_answering(kind: Kind, cases: Sequence[Case]) -> set[str]:
    """Returns the functions and methods from which the reference never returns anything."""
    answers = [
        (call.function, value)
        for case in cases
        for call, value in zip(case.run.calls, kind.answers(case), strict=False)
    ]
    return {name for name, _ in answers} - {name for name, value in answers if value is not None}


def due(case: Case, step: int, expected: Any, voice: Voice) -> Any:
    """Returns what is shown as expected of a call."""
    if step in case.raised:
        return Code(voice.raising(case.raised[step]))
    return NO_ANSWER if step in case.ignored else expected


def judge_raised(trial: Trial, step: int, expected: Any, failure: Failure) -> Judgement:
    voice, declared = trial.solution.language.voice, trial.case.raised.get(step)
    shown = due(trial.case, step, expected, voice)
    if declared and voice.is_a(failure, declared):
        return Judgement(PASSED, shown, shown)
    return Judgement(trial.error(failure), shown)


def judge_returned(trial: Trial, step: int, expected: Any, got: Any) -> Judgement:
    case = trial.case
    shown = due(case, step, expected, trial.solution.language.voice)
    if step in case.raised:
        finding = wrong(Cause.NOT_RAISED, "should_raise")
    else:
        finding = PASSED if step in case.ignored else trial.judge_value(expected, got)
    return Judgement(finding, shown, NO_ANSWER if got is None and step in case.ignored else got)
