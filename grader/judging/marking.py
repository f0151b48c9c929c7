"""Runs one program on the cases of some parts, and judges each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.execution.model import Outcome, Program, Run, Stop
from grader.execution.reply import Failure, read_reply
from grader.judging.compiling import explain_uncompiled
from grader.judging.deciding import Decision, Unread
from grader.judging.failures import Sources
from grader.judging.judge import judge
from grader.judging.key import Case, Group, Part, Task
from grader.judging.reading import Reading
from grader.judging.results import CaseResult, Finding, GroupResult, PartResult, Verdict
from grader.judging.runner import Runner
from grader.wording import message


@dataclass
class Marking:
    """The verdicts of one program, and what else its replies revealed."""

    runner: Runner
    program: Program
    sources: Sources
    task: Task
    skipped: Failure | None = None
    missing_modules: set[str] = field(default_factory=set)
    asked_while_loading: bool = False
    readings: dict[str, Reading | Unread] = field(default_factory=dict)
    _known: dict[Run, Outcome] = field(default_factory=dict)
    _results: dict[Case, CaseResult] = field(default_factory=dict)

    def decide(self, parts: Sequence[Part]) -> None:
        if self.runner.version(self.program.language) is None:
            unread = Unread(Finding(Verdict.NOT_GRADED, message("no_jdk")))
            self.readings = {part.id: unread for part in parts}
            return
        decision = Decision(self.runner, self.program, self.sources, self.task)
        self.readings = {p.id: r for p, r in zip(parts, decision.readings(parts), strict=True)}
        self._known = decision.outcomes

    def mark(self, parts: Sequence[Part]) -> list[PartResult]:
        self.decide(parts)
        # Visible cases together, since a JVM may not serve both kinds.
        groups = sorted(((p, g) for p in parts for g in p.groups), key=lambda e: not e[1].visible)
        first = [(part, case) for part, group in groups for case in group.cases[: _patience(group)]]
        self._results |= self.judged(first)
        for part, group in groups:
            if (patience := _patience(group)) is not None:
                self._finish(part, group.cases[:patience], group.cases[patience:])
        return [self._part_result(part) for part in parts]

    def judged(self, cases: Sequence[tuple[Part, Case]]) -> Iterator[tuple[Case, CaseResult]]:
        """In order and lazily, by the readings that `decide` fixed."""
        readings = [self.readings[part.id] for part, _ in cases]
        runs = [
            r.run(c) if isinstance(r, Reading) else None
            for r, (_, c) in zip(readings, cases, strict=True)
        ]
        fresh = self.runner.outcomes(self.program, [r for r in runs if r and r not in self._known])
        for (part, case), reading, run in zip(cases, readings, runs, strict=True):
            if isinstance(reading, Unread):
                yield (
                    case,
                    CaseResult(case.id, reading.finding, (reading.examples or {}).get(case.id)),
                )
            elif run:
                yield case, self._judge(part, case, reading, self._known.get(run) or next(fresh))

    def _judge(self, part: Part, case: Case, reading: Reading, outcome: Outcome) -> CaseResult:
        if outcome.stop is Stop.UNCOMPILED and (reply := read_reply(outcome.reply)):
            language, index = self.program.language, self.task.parts.index(part)
            version = (self.runner.version(language) or "").partition(" ")[0]
            finding = explain_uncompiled(
                reply, self.sources, language, version, index, self.task.functions
            )
            return CaseResult(case.id, finding)
        result, reply = judge(case, outcome, self.sources, self.program, reading)
        if reply:
            self.skipped = self.skipped or reply.skipped
            for failure in (reply.failure, reply.skipped):
                if failure and failure.module:
                    self.missing_modules.add(failure.module.partition(".")[0])
            if reply.loading and reply.failure and "EOFError" in reply.failure.kinds:
                self.asked_while_loading = True
        return result

    def _finish(self, part: Part, first: Sequence[Case], rest: Sequence[Case]) -> None:
        if all(self._results[case].finding.verdict is Verdict.TIMEOUT for case in first):
            finding = Finding(Verdict.SKIPPED, message("gave_up", count=len(first)))
            self._results |= {case: CaseResult(case.id, finding) for case in rest}
        else:
            self._results |= self.judged([(part, case) for case in rest])

    def _part_result(self, part: Part) -> PartResult:
        groups = (
            GroupResult(g.id, g.points, g.visible, tuple(self._results[case] for case in g.cases))
            for g in part.groups
        )
        reading = self.readings[part.id]
        described = reading.describe() if isinstance(reading, Reading) else ()
        return PartResult(part.id, part.title, tuple(groups), described)


def mark_all(part: Part, finding: Finding) -> PartResult:
    """The result of a part for which nothing could run."""
    groups = (
        GroupResult(g.id, g.points, g.visible, tuple(CaseResult(c.id, finding) for c in g.cases))
        for g in part.groups
    )
    return PartResult(part.id, part.title, tuple(groups))


def _patience(group: Group) -> int | None:
    return group.give_up_after or (None if group.points else 1)
