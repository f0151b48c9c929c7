"""After the deadline: shows hidden cases as visible ones are shown."""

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
    return Example(
        snippet(calls, Language.PYTHON) if calls[0].function and not case.is_text else "",
        clipped(text, 20_000) or None,
        _expected(case),
        None,
        "",
        files=tuple((name, clipped(data)) for name, data in (console.files if console else ())),
    )


def _expected(case: Case) -> str:
    calls = case.run.calls
    if not calls[0].function or case.printed is not None:
        return clipped(case.expected if case.printed is None else case.printed)
    if calls[0].role is not Role.NEW and 0 in case.ignored:
        return ", ".join(map(show, case.arguments.values())) or "\n".join(
            map(str, case.files.values())
        )
    answers = case.expected if calls[0].role is Role.NEW else [case.expected]
    lines = (
        f"raise {case.raised[n]}" if n in case.raised else show(v) for n, v in enumerate(answers)
    )
    return "\n".join(lines)
