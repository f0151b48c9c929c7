"""Turns a failed attempt into a counterexample that a student can repeat."""

from grader import values
from grader.feedback.attempts import Attempt
from grader.grading.disclosure import Judged
from grader.kinds.trial import NO_ANSWER, Output
from grader.results.model import Counterexample
from grader.values.show import SHOWN_LENGTH

LARGEST_SHOWN = 2500
_LARGEST_ANSWER = 100_000


def counterexample(attempt: Attempt, picture: str | None) -> Counterexample:
    case, judgement, example = attempt.case, attempt.judged.judgement, attempt.result.example
    assert example
    fields = case.given.fields.items()
    data = {name: values.encode(v) for name, v in fields if v or name in ("args", "input")}
    expected, got = case.expected, attempt.judged.got
    if judgement.about:
        is_text = isinstance(judgement.got, Output)  # Which may be very long.
        expected, got = (example.expected, example.got) if is_text else judgement[1:3]
    is_shown = got is not NO_ANSWER and len(attempt.outcome.reply) <= _LARGEST_ANSWER
    data |= {"expected": values.encode(expected), "got": values.encode(got) if is_shown else None}
    if judgement.about:
        data["compared"] = "{} {}".format(*judgement.about).strip()
    if case.raised:
        data["raises"] = {str(step): name for step, name in case.raised.items()}
    code = _code(attempt.judged)
    return Counterexample(attempt.result.finding, example, data, reproduce=code, picture=picture)


def _code(judged: Judged) -> str:
    """Returns code that gives the solution a text, unless it reads its input by itself."""
    if not (
        judged.trial and judged.reading and (call := judged.reading.call_to_repeat(judged.case))
    ):
        return ""
    voice = judged.trial.solution.language.voice
    code = voice.snippet([call], "", SHOWN_LENGTH)
    return "" if "…" in code else voice.printing(code)
