"""Runs one program on the cases of some parts, and judges each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from grader.execution.model import Language, Outcome, Program, Run, Stop
from grader.execution.reply import Failure, read_reply
from grader.judging.checking import ask_checker
from grader.judging.compiling import explain_uncompiled
from grader.judging.deciding import Decision
from grader.judging.exercises import Exercise
from grader.judging.failures import Sources
from grader.judging.judge import EXHAUSTED, judge
from grader.judging.key import Case, Group, Part, Task
from grader.judging.reading import Reading
from grader.judging.results import CaseResult, Finding, GroupResult, PartResult, Verdict
from grader.judging.rules import violation
from grader.judging.runner import Runner
from grader.judging.trials import Trials, Unread
from grader.wording import Message, message

_ERRORS_IN_A_ROW = 4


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
    outcomes: dict[Case, Outcome] = field(default_factory=dict)
    _known: dict[Run, Outcome] = field(default_factory=dict)
    _results: dict[Case, CaseResult] = field(default_factory=dict)

    def decide(self, parts: Sequence[Part]) -> None:
        if self.runner.version(self.program.language) is None:
            unread = Unread(Finding(Verdict.NOT_GRADED, message("no_jdk")))
            self.readings = {part.id: unread for part in parts}
            return
        trials = Trials(self.runner, self.program, self.sources, self.task)
        decision = Decision(trials)
        self.readings = {p.id: r for p, r in zip(parts, decision.readings(parts), strict=True)}
        self._known = trials.outcomes
        for part in parts:
            if part.rules and self.program.language is Language.PYTHON:
                reading = self.readings[part.id]
                is_plain = not isinstance(reading, Reading) or reading.shape is None
                subject = part.function if is_plain else ""
                if broken := violation(part.rules, subject, self.program.entry, self.sources):
                    self.readings[part.id] = Unread(broken)

    def mark(self, parts: Sequence[Part]) -> list[PartResult]:
        self.decide(parts)
        if parts[0].impatient:
            return list(map(self._impatiently, parts))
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
                outcome = self.outcomes[case] = self._known.get(run) or next(fresh)
                yield case, self.judge(part, case, reading, outcome)

    def judge(self, part: Part, case: Case, reading: Reading, outcome: Outcome) -> CaseResult:
        if outcome.stop is Stop.UNCOMPILED and (reply := read_reply(outcome.reply)):
            language, index = self.program.language, self.task.parts.index(part)
            version = (self.runner.version(language) or "").partition(" ")[0]
            finding = explain_uncompiled(
                reply, self.sources, language, version, index, self.task.functions
            )
            return CaseResult(case.id, finding)
        if case.is_simple:
            result, reply = judge(case, outcome, self.sources, self.program, reading)
        else:
            reply, checker = read_reply(outcome.reply), None
            if part.checker and self.task.checker:
                checker = partial(ask_checker, self.runner, self.task.checker, part.checker)
            result = Exercise(
                case, outcome, reply, self.sources, self.program.language, checker
            ).result()
        if reply:
            self.skipped = self.skipped or reply.skipped
            for failure in (reply.failure, reply.skipped):
                if failure and failure.module:
                    self.missing_modules.add(failure.module.partition(".")[0])
            if reply.loading and reply.failure and "EOFError" in reply.failure.kinds:
                self.asked_while_loading = True
        return result

    def _impatiently(self, part: Part) -> PartResult:
        """Short inputs first, and none after a timeout or a row of errors in Java."""
        cases = sorted(part.cases, key=lambda case: (not case.run.shown, len(repr(case.given))))
        errors, is_java = 0, self.program.language is Language.JAVA
        for case, result in self.judged([(part, case) for case in cases]):
            self._results[case] = result
            ended_a_jvm = is_java and result.finding.verdict is Verdict.ERROR
            errors = errors + 1 if ended_a_jvm else 0
            if result.finding.verdict in EXHAUSTED or errors == _ERRORS_IN_A_ROW:
                break
        skipped = Finding(Verdict.SKIPPED, message("gave_up_early"))
        for case in cases:
            self._results.setdefault(case, CaseResult(case.id, skipped))
        return self._part_result(part)

    def _finish(self, part: Part, first: Sequence[Case], rest: Sequence[Case]) -> None:
        if all(self._results[case].finding.verdict is Verdict.TIMEOUT for case in first):
            finding = Finding(Verdict.SKIPPED, message("gave_up", count=len(first)))
            self._results |= {case: CaseResult(case.id, finding) for case in rest}
        else:
            self._results |= self.judged([(part, case) for case in rest])

    def _part_result(self, part: Part) -> PartResult:
        reading = self.readings[part.id]
        described = reading.describe() if isinstance(reading, Reading) else ()
        return _part_result(part, self._results.__getitem__, described)


def mark_all(part: Part, finding: Finding) -> PartResult:
    """The result of a part for which nothing could run."""
    return _part_result(part, lambda case: CaseResult(case.id, finding), ())


def _part_result(
    part: Part, result_of: Callable[[Case], CaseResult], reading: tuple[Message, ...]
) -> PartResult:
    groups = (
        GroupResult(g.id, g.points, g.visible, tuple(map(result_of, g.cases)), g.bonus, g.title)
        for g in part.groups
    )
    return PartResult(part.id, part.title, tuple(groups), reading, part.manual_points, part.bonus)


def _patience(group: Group) -> int | None:
    return group.give_up_after or (None if group.points else 1)
