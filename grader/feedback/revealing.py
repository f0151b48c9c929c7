"""After the deadline: shows hidden cases as visible ones are shown."""

from dataclasses import replace

from grader.execution.model import Language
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
        return closed._replace(example=_unanswered(case))

    groups = (
        replace(done, cases=tuple(map(opened, group.cases, done.cases)))
        for group, done in zip(part.groups, result.groups, strict=True)
    )
    return replace(result, groups=tuple(groups))


def _unanswered(case: Case) -> Example:
    calls, console = case.run.calls, case.run.console
    text = case.text if case.is_text else console.text if console else ""
    return Example(
        snippet(calls, Language.PYTHON) if calls[0].function and not case.is_text else "",
        clipped(text, 20_000) or None,
        show(case.expected) if calls[0].function else clipped(case.expected),
        None,
        "",
        files=tuple((name, clipped(data)) for name, data in (console.files if console else ())),
    )
