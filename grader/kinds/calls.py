"""What the kinds that call functions or methods share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from grader.execution.model import Call, Console, Limits, Role, Run
from grader.execution.reply import Failure
from grader.key.model import Case, Input
from grader.kinds.failures import last_place
from grader.kinds.output import tidy
from grader.kinds.protocol import Declared, Kind, ReferenceCode
from grader.kinds.trial import NO_ANSWER, PASSED, Code, Judgement, Trial, wrong
from grader.kinds.unfolding import WHOLE
from grader.languages.protocol import Voice
from grader.reasons import Cause


def case_of_calls(
    part: Declared, given: Input, limits: Limits, role: Role, methods: Iterable[Call] = ()
) -> Case:
    first = Call(part.subject, given.arguments, keywords=given.keywords, role=role)
    calls = tuple(call._replace(takes=part.first or WHOLE) for call in (first, *methods))
    console = Console("", given.files, part.writes) if given.files or part.writes else None
    run = Run(calls, limits, console=console)
    return Case("", given, run, expected=None, is_text=given.text is not None, only_returns=False)


def never_answering(kind: Kind, cases: Sequence[Case]) -> set[str]:
    """Returns the functions and methods from which the reference never returns anything."""
    answers = [
        (call.function, value)
        for case in cases
        for call, value in zip(case.run.calls, kind.answers(case), strict=False)
        if call.role is Role.NEW or not call.kept_as
    ]
    return {name for name, _ in answers} - {name for name, value in answers if value is not None}


def with_raised(
    part: Declared, case: Case, failures: Mapping[int, Failure], reference: ReferenceCode
) -> Case:
    """Returns the case with the exceptions that the reference raised in these calls."""
    raised = {step: reference.declared(each, part.raises) for step, each in failures.items()}
    messages = {step: _message(each) for step, each in failures.items() if part.messages}
    return replace(case, raised=raised, messages=messages)


def _message(failure: Failure) -> str:
    """Returns an exception's text without what is invisible, or the quotes around a key."""
    text = tidy(normalize("NFC", failure.text))
    is_quoted = "KeyError" in failure.types and len(text) > 1 and text[0] == text[-1] in "'\""
    return text[1:-1] if is_quoted else text


def due(case: Case, step: int, expected: Any, voice: Voice) -> Any:
    """Returns what is shown as expected of a call."""
    if step in case.raised:
        return Code(voice.raising(case.raised[step], case.messages.get(step)))
    return NO_ANSWER if step in case.ignored or case.run.calls[step].kept_as else expected


def judge_raised(trial: Trial, step: int, expected: Any, failure: Failure) -> Judgement:
    voice, declared = trial.solution.language.voice, trial.case.raised.get(step)
    shown = due(trial.case, step, expected, voice)
    if declared and voice.is_a(failure, declared):
        if trial.case.messages.get(step, text := _message(failure)) == text:
            return Judgement(PASSED, shown, shown)
        place = last_place(failure, trial.solution.sources)
        finding = wrong(Cause.WRONG_MESSAGE, "wrong_message")._replace(place=place)
        return Judgement(finding, shown, Code(voice.raising(declared, text)))
    return Judgement(trial.error(failure), shown)


def judge_returned(trial: Trial, step: int, expected: Any, got: Any) -> Judgement:
    case = trial.case
    shown = due(case, step, expected, trial.solution.language.voice)
    if step in case.raised:
        finding = wrong(Cause.NOT_RAISED, "should_raise")
    elif case.run.calls[step].kept_as:  # Its answer is only whether there is a result.
        is_lacking = expected and not got
        return Judgement(wrong(Cause.NO_VALUE, "returned_nothing") if is_lacking else PASSED)
    else:
        finding = PASSED if step in case.ignored else trial.judge_value(expected, got)
    return Judgement(finding, shown, NO_ANSWER if got is None and step in case.ignored else got)
