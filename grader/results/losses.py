"""A part's failed cases, gathered by their reason."""

from dataclasses import dataclass, field
from fractions import Fraction

from grader.reasons import Cause
from grader.results.model import UNDECIDED, CaseResult, Finding, PartResult, TaskResult, Verdict

_NOT_RUN = (Verdict.MISSING, Verdict.COMPILE_ERROR, Verdict.RULE_VIOLATION, *UNDECIDED)


@dataclass
class Loss:
    """The cases of a part that failed for one reason, and what that cost."""

    task: str
    part: str
    file: str
    finding: Finding
    bonus: bool
    points: Fraction = Fraction(0)
    count: int = 0
    groups: dict[str, str] = field(default_factory=dict)
    examples: list[CaseResult] = field(default_factory=list)
    hidden_tests: dict[str, None] = field(default_factory=dict)

    @property
    def tone(self) -> str:
        if self.finding.verdict in UNDECIDED:
            return "open"
        return "bad" if self.points and not self.bonus else "free"

    @property
    def is_hidden(self) -> bool:
        """Whether an input would help, and none may be shown."""
        needs_no_input = (Verdict.SKIPPED, *_NOT_RUN)
        has_no_input = self.finding.cause in (Cause.WRONG_TEST, Cause.NOT_CAUGHT)
        return not (self.examples or has_no_input) and self.finding.verdict not in needs_no_input


def losses(task: TaskResult, part: PartResult) -> list[Loss]:
    found: dict[object, Loss] = {}
    for group in part.groups:
        if group.passed == len(group.cases):
            continue
        share = group.worth / len(group.cases)
        for case in group.cases:
            if case.finding.verdict is Verdict.PASSED:
                continue
            ran = case.finding.verdict not in _NOT_RUN
            file = case.finding.place.file if case.finding.place else part.file
            new = Loss(task.id, part.id, file, finding=case.finding, bonus=group.bonus)
            loss = found.setdefault((*case.finding[:3], ran and not share, group.bonus), new)
            loss.points += share
            loss.count += 1
            loss.groups[group.id] = group.title or group.id
            loss.examples += [case] if case.example else []
            if case.test and not (group.visible or case.example) and ran:
                loss.hidden_tests[case.test] = None
    return sorted(
        found.values(),
        key=lambda loss: (not loss.points, loss.finding.verdict is Verdict.SKIPPED, loss.is_hidden),
    )
