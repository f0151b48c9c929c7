"""After the deadline: shows hidden cases as visible ones are shown."""

from collections.abc import Iterator
from dataclasses import replace

from grader.execution.model import Language, Role
from grader.judging.judge import clipped
from grader.judging.key import Case, Part
from grader.judging.marking import Marking
from grader.judging.reading import Reading
from grader.judging.results import CaseResult, Example, PartResult
from grader.judging.show import show
from grader.judging.snippets import snippet


def revealed(part: Part, result: PartResult, marking: Marking | None) -> PartResult:
    """Nothing runs again, and every verdict stays."""

    def opened(case: Case, closed: CaseResult) -> CaseResult:
        if closed.example or case.run.shown:
            return closed
        reading = marking and marking.readings.get(part.id)
        if marking and isinstance(reading, Reading) and case in marking.outcomes:
            shown = replace(case, run=case.run._replace(shown=True))
            again = marking.judge(part, shown, reading, marking.outcomes[case])
            if again.example and again.finding[:3] == closed.finding[:3]:
                return again
        return closed._replace(example=unanswered(case))

    groups = (
        replace(done, cases=tuple(map(opened, group.cases, done.cases)))
        for group, done in zip(part.groups, result.groups, strict=True)
    )
    return replace(result, groups=tuple(groups))


def unanswered(case: Case) -> Example:
    calls, console = case.run.calls, case.run.console
    text = case.text if case.is_text else console.text if console else ""
    call = snippet(calls, Language.PYTHON) if calls[0].function and not case.is_text else ""
    is_class = calls[0].role is Role.NEW
    return Example(
        "\n".join(_with_answers(call, case)) if is_class else call,
        clipped(text, 20_000) or None,
        None if is_class else _expected(case),
        None,
        "",
        files=tuple((name, clipped(data)) for name, data in (console.files if console else ())),
    )


def _with_answers(calls: str, case: Case) -> Iterator[str]:
    for step, (line, value) in enumerate(zip(calls.split("\n"), case.expected, strict=False)):
        if step in case.raised:
            yield f"{line}  # raise {case.raised[step]}"
        else:
            yield line if step in case.ignored else f"{line}  # {show(value)}"


def _expected(case: Case) -> str:
    if case.printed is not None or not case.run.calls[0].function:
        return clipped(case.printed or case.expected or "\n".join(map(str, case.files.values())))
    if 0 in case.raised:
        return f"raise {case.raised[0]}"
    changed = (value for place, value in case.arguments.items() if place not in case.kept)
    return (", ".join(map(show, changed)) if 0 in case.ignored else "") or show(case.expected)
