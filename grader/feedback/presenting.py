"""Turns a failed attempt into a counterexample that a student can repeat."""

from typing import Any

from grader import values
from grader.execution.model import Language
from grader.execution.reply import read_reply
from grader.feedback.attempts import Attempt, Solver
from grader.judging.explanation import Counterexample
from grader.judging.reading import NO_ANSWER
from grader.judging.snippets import snippet

LARGEST_SHOWN = 2500
_LARGEST_ANSWER = 100_000


def present(attempt: Attempt, student: Solver, picture: str | None) -> Counterexample:
    assert attempt.result.example
    fields = attempt.case.given.fields
    data = {name: value for name, value in fields.items() if value or name in ("args", "input")}
    encoded: dict[str, Any] = {name: values.encode(value) for name, value in data.items()}
    expected, got = _compared(attempt)
    encoded["expected"] = values.encode(expected)
    is_shown = got is not NO_ANSWER and len(attempt.outcome.reply) <= _LARGEST_ANSWER
    encoded["got"] = values.encode(got) if is_shown else None
    if about := attempt.result.example.about:
        encoded["compared"] = " ".join(
            (about.key.removeprefix("about_"), *(str(v) for _, v in about.fields))
        )
    if attempt.case.raised:
        encoded["raises"] = {str(step): name for step, name in attempt.case.raised.items()}
    code = _code(attempt, student)
    return Counterexample(attempt.result.finding, attempt.result.example, encoded, code, picture)


def _compared(attempt: Attempt) -> tuple[Any, Any]:
    case, example, reply = attempt.case, attempt.result.example, read_reply(attempt.outcome.reply)
    if not (example and example.about):
        return case.expected, attempt.got
    if example.about.key != "about_argument" or not reply:
        return example.expected, example.got
    place = int(str(dict(example.about.fields)["number"])) - 1
    return case.arguments[place], next(iter(reply.arguments[place:]), NO_ANSWER)


def _code(attempt: Attempt, student: Solver) -> str:
    """Empty where the code reads its input by itself, or the example's call says all."""
    reading, language = student.reading, student.marking.program.language
    shape, called = reading.shape, reading.called
    if not attempt.case.is_text or (shape and (shape.is_whole or shape.form == "path")):
        return ""
    if called and not called[1]:
        return ""
    call = reading.run(attempt.case).calls[-1]
    code = snippet([call._replace(function=called[0] if called else call.function)], language)
    if "…" in code:
        return ""
    return f"System.out.println({code});" if language is Language.JAVA else f"print({code})"
