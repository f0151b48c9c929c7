"""Turns a failed attempt into a counterexample that a student can repeat."""

from typing import Any

from grader import values
from grader.execution.model import Language
from grader.feedback.attempts import Attempt, Solver
from grader.judging.explanation import Counterexample
from grader.judging.inputs import Input
from grader.judging.reading import NO_ANSWER
from grader.judging.snippets import snippet

_LARGEST_ANSWER = 100_000


def present(attempt: Attempt, given: Input, student: Solver, picture: str | None) -> Counterexample:
    assert attempt.result.example
    fields = given.fields
    data = {name: value for name, value in fields.items() if value or name in ("args", "input")}
    got = None if attempt.got is NO_ANSWER else values.encode(attempt.got)
    encoded: dict[str, Any] = {name: values.encode(value) for name, value in data.items()}
    encoded["expected"] = values.encode(attempt.case.expected)
    encoded["got"] = got if len(attempt.outcome.reply) <= _LARGEST_ANSWER else None
    code = _code(attempt, student)
    return Counterexample(attempt.result.finding, attempt.result.example, encoded, code, picture)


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
