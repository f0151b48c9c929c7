"""Runs one program on the cases of some parts, and judges each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.execution.model import Program
from grader.execution.reply import Failure
from grader.judging.failures import Sources
from grader.judging.judge import judge
from grader.judging.key import Case, Group, Part
from grader.judging.results import CaseResult, Finding, GroupResult, PartResult, Verdict
from grader.judging.runner import Runner
from grader.wording import message


@dataclass
class Marking:
    """The verdicts of one program, and what else its replies revealed."""

    runner: Runner
    program: Program
    sources: Sources
    skipped: Failure | None = None
    missing_modules: set[str] = field(default_factory=set)
    _results: dict[int, CaseResult] = field(default_factory=dict)

    def mark(self, parts: Sequence[Part]) -> list[PartResult]:
        groups = [group for part in parts for group in part.groups]
        self._run([case for group in groups for case in group.cases[: _patience(group)]])
        for group in groups:
            if (patience := _patience(group)) is not None:
                self._finish(group.cases[:patience], group.cases[patience:])
        return [
            PartResult(part.id, part.title, tuple(map(self._group_result, part.groups)))
            for part in parts
        ]

    def _finish(self, first: Sequence[Case], rest: Sequence[Case]) -> None:
        if all(self._results[id(case)].finding.verdict is Verdict.TIMEOUT for case in first):
            finding = Finding(Verdict.SKIPPED, message("gave_up", count=len(first)))
            self._results |= {id(case): CaseResult(case.id, finding) for case in rest}
        else:
            self._run(rest)

    def _run(self, cases: Sequence[Case]) -> None:
        outcomes = self.runner.outcomes(self.program, [case.run for case in cases])
        for case, outcome in zip(cases, outcomes, strict=False):
            self._results[id(case)], reply = judge(case, outcome, self.sources)
            if reply:
                self.skipped = self.skipped or reply.skipped
                if reply.failure and reply.failure.module:
                    self.missing_modules.add(reply.failure.module.partition(".")[0])

    def _group_result(self, group: Group) -> GroupResult:
        cases = tuple(self._results[id(case)] for case in group.cases)
        return GroupResult(group.id, group.points, group.visible, cases)


def mark_all(part: Part, finding: Finding) -> PartResult:
    """The result of a part for which nothing could run."""
    groups = (
        GroupResult(g.id, g.points, g.visible, tuple(CaseResult(c.id, finding) for c in g.cases))
        for g in part.groups
    )
    return PartResult(part.id, part.title, tuple(groups))


def _patience(group: Group) -> int | None:
    return group.give_up_after or (None if group.points else 1)
