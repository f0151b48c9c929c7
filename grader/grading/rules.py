"""Holds a part's rules against the code that answers it."""

from grader.execution.model import WHOLE_PROGRAM, Role
from grader.key.model import Part
from grader.kinds.protocol import Reading, Unread
from grader.kinds.trial import Solution
from grader.languages.protocol import Target
from grader.languages.usage import UNREADABLE
from grader.results.model import Finding


def rule_finding(solution: Solution, part: Part, reading: Reading | Unread) -> Finding | None:
    """Returns the rule that the code breaks, or with the verdict NOT_GRADED, that it may break."""
    if not (part.rules and part.cases):
        return None
    others = [each for each in solution.task.parts if each.groups and each.rules != part.rules]
    target, entry = _target(part, reading, is_alone=not others), solution.program.entry
    found = solution.language.reader.violation(part.rules, target, entry, solution.sources)
    # One run of a program answers several parts, and any line may be for another of them.
    is_shared = bool(part.function) and not target.names
    # So may any method of a class that the tests of several parts use.
    is_shared |= any(set(each.landmarks) & set(part.landmarks) for each in others)
    return UNREADABLE if found and is_shared and others else found


def _target(part: Part, reading: Reading | Unread, is_alone: bool) -> Target:
    """`is_alone` says that no part has other rules, so that all which tests may call counts."""
    case = part.cases[0]
    has_neighbours = case.run.session is not None and bool(case.run.session.suite.neighbours)
    if part.landmarks and not (is_alone and has_neighbours):
        return Target(part.landmarks, is_class=True)
    calls = (case.run if isinstance(reading, Unread) else reading.run(case)).calls
    call = next((each for each in calls if each.role is Role.NEW), calls[-1])
    if call.function == WHOLE_PROGRAM:
        return Target(tested=case.run.session.suite.neighbours if case.run.session else None)
    return Target((call.function, *call.aliases), is_class=call.role is Role.NEW)
