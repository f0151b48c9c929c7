"""Tries a student's tests on the right solutions, and then judges what they do with a mistake."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from grader.execution.model import Outcome, Run, Stop, Tested
from grader.execution.reply import Failure, read_reply
from grader.key.model import Case, Part
from grader.kinds.failures import explain_lack, explain_stop, last_place, trace_of
from grader.kinds.protocol import Reading, Unread
from grader.kinds.trial import NO_ANSWER, PASSED, Judgement, Solution, Trial, wrong
from grader.languages.registry import is_source, language_of
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict
from grader.text import stem_of
from grader.wording import Translated, message

_PASSED, _FAILED, _UNLOADED, _UNCROSSED = "passed", "failed", "unloaded", "uncrossed"
_UNSTEADY = Finding(Verdict.NOT_GRADED, because(Cause.CHANCE, "own_tests_unsteady"))
_APART = Finding(Verdict.NOT_GRADED, because(Cause.UNSUPPORTED, "own_tests_apart"))
_STARTS = re.compile(r"\b(subprocess|runpy)\b")
_CHANGES_A_LIBRARY = re.compile(r"\b(seed|setenv|(patch[.\w]*|setattr)(?!.*(input|std|print)))\(")
"""The solution's process would not notice that."""


class _Report(NamedTuple):
    """What the tests' process says. None of it need be true."""

    state: str = _FAILED
    test: str = ""
    calls: int = 0
    failure: Failure | None = None

    @classmethod
    def of(cls, outcome: Outcome) -> "_Report":
        reply = read_reply(outcome.reply) if outcome.stop is Stop.ENDED else None
        match reply and reply.values:
            case (str(state), str(test), int(calls)) if reply:
                return cls(state, test[:200], calls, reply.failure)
        return cls()


@dataclass(frozen=True)
class Hunt(Reading):
    """Tests that pass on all right solutions."""

    like: Case
    names: tuple[str, ...]
    """Further ones by which the tests import the solution."""
    has_margin: bool
    """Whether the tests are so quick that a timeout is the solution's doing."""

    def run(self, case: Case) -> Run:
        assert case.run.tested
        return _on(case.run.tested, case, self.names)

    def judge(self, trial: Trial) -> Judgement:
        first = self._finding(trial.outcome, trial.case)
        if first == PASSED and trial.outcome.stop is Stop.ENDED:
            [again] = trial.solution.outcomes([trial.run._replace(repeat=1)])
            return Judgement(PASSED if self._finding(again, trial.case) == PASSED else _UNSTEADY)
        return Judgement(first)

    def answer(self, trial: Trial) -> Any:
        return NO_ANSWER

    def unsteadiness(self, solution: Solution) -> Unread | None:
        """Returns a doubt if the tests fail on the reference, now that the mistakes have run."""
        run = _on(self.like.controls[0], self.like, self.names)
        [outcome] = solution.outcomes([run._replace(repeat=1)])
        return None if _Report.of(outcome).state == _PASSED else Unread(_UNSTEADY)

    def _finding(self, outcome: Outcome, case: Case) -> Finding:
        state = _Report.of(outcome).state
        if outcome.stop is Stop.FAILED or state == _UNLOADED:
            return _not_run(outcome, case)
        if outcome.was_killed or (outcome.stop is not Stop.ENDED and not self.has_margin):
            return _UNSTEADY
        if state != _PASSED:
            return PASSED
        if not case.expected:
            return wrong(Cause.NOT_CAUGHT, "mistake_slipped", name=case.id)
        hint = Translated(case.expected)
        return wrong(Cause.NOT_CAUGHT, "mistake_slipped_hint", name=case.id, hint=hint)


@dataclass(frozen=True)
class _Rehearsal(Reading):
    """Tests that pass on the student's own solution, where there is no other."""

    own: Run

    def run(self, case: Case) -> Run:
        return self.own

    def judge(self, trial: Trial) -> Judgement:
        return Judgement(PASSED)

    def answer(self, trial: Trial) -> Any:
        return NO_ANSWER


def reading_of(solution: Solution, part: Part) -> Reading | Unread:
    """Returns how to go on with a student's tests, or why they earn nothing."""
    like = part.cases[0]
    assert like.run.tested
    if not solution.language.suites.own_tests_file(solution.task.id):
        reason = because(Cause.UNSUPPORTED, "own_tests_foreign", language=solution.language.name)
        return Unread(Finding(Verdict.NOT_GRADED, reason))
    own = _own_solutions(solution, like)
    names = tuple(stem_of(path) for path in own)
    controls = like.controls or tuple(
        like.run.tested.beside(solution.program._replace(entry=path)) for path in own[:1]
    )
    if not controls:
        reason = because(Cause.NO_WORK, "own_tests_alone", task=solution.task.id)
        return Unread(Finding(Verdict.NOT_GRADED, reason))
    runs, seconds = [_on(each, like, names) for each in controls], 0.0
    for number, outcome in enumerate(solution.outcomes(runs)):
        if outcome.stop is Stop.UNCOMPILED:
            break  # Each case then says so.
        which = "own" if not like.controls else "accepted" if number else "reference"
        if finding := _objection(solution, like, outcome, which):
            return Unread(finding)
        seconds = max(seconds, outcome.cpu, outcome.idle / 2)
    if not like.controls:
        return _Rehearsal(runs[0])
    return Hunt(like, names, has_margin=2 * seconds < like.run.limits.time)


def _on(tested: Tested, like: Case, names: tuple[str, ...]) -> Run:
    """Returns a run that differs from all others of the part in nothing but its solution."""
    return like.run._replace(tested=tested._replace(names=(*tested.names, *names)))


def _own_solutions(solution: Solution, like: Case) -> list[str]:
    """Returns the files that the tests may import as the solution, the likeliest first."""
    assert like.run.tested
    reader, program = solution.language.reader, solution.program
    wanted = set(solution.task.functions).union(*(p.landmarks for p in solution.task.parts))
    for each in like.run.tested.programs[:1]:
        routines = reader.routines(each.files[each.entry].decode(errors="replace"))
        wanted |= {routine.owner or routine.name for routine in routines}
    used, names = reader.used_names(solution.source), like.run.tested.names

    def is_solution(path: str) -> bool:
        routines = reader.routines(program.files[path].decode(errors="replace"))
        return stem_of(path) in used and any((e.owner or e.name) in wanted for e in routines)

    files = (path for path in program.files if is_source(path) and path != program.entry)
    files = (path for path in files if language_of(path) is solution.language)
    found = (path for path in files if stem_of(path) in names or is_solution(path))
    return sorted(found, key=lambda path: (stem_of(path) not in used, len(path)))


def _objection(solution: Solution, like: Case, outcome: Outcome, which: str) -> Finding | None:
    """Returns why the tests do not count, by what they did with a right solution."""
    report, source = _Report.of(outcome), solution.source
    if outcome.stop is Stop.FAILED or (report.state == _UNLOADED and which != "own"):
        return _not_run(outcome, like)
    if outcome.was_killed:
        return _UNSTEADY
    if outcome.stop is not Stop.ENDED:
        limit = explain_stop(outcome, like.run.limits)
        return limit._replace(
            reason=because(Cause.WRONG_TEST, "own_tests_stopped", why=limit.reason)
        )
    if report.state == _UNCROSSED or (_STARTS.search(source) and not report.calls):
        return _APART
    if report.state == _PASSED:
        return None if report.calls else wrong(Cause.WRONG_TEST, "own_tests_idle")
    return _failed_test(solution, report, which)


def _failed_test(solution: Solution, report: _Report, which: str) -> Finding:
    failure, sources = report.failure, solution.sources
    test = message("own_test_named", name=report.test) if report.test else message("own_test_file")
    finding = wrong(Cause.WRONG_TEST, f"own_test_fails_{which}", test=test)
    if not failure:
        return finding
    module = failure.module.partition(".")[0]
    if module in solution.language.reader.packages(solution.source):
        reason = because(Cause.MISSING_MODULE, "unavailable_module", module=module)
        finding = Finding(Verdict.NOT_GRADED, reason)
    elif failure.blocked and (lack := explain_lack(failure.blocked)):
        finding = Finding(Verdict.NOT_GRADED, lack)
    elif _CHANGES_A_LIBRARY.search(solution.source) and "AssertionError" in failure.types:
        finding = _APART
    return finding._replace(place=last_place(failure, sources), trace=trace_of(failure, sources))


def _not_run(outcome: Outcome, case: Case) -> Finding:
    if outcome.stop is Stop.FAILED:
        return explain_stop(outcome, case.run.limits)
    return Finding(Verdict.GRADER_ERROR, because(Cause.GRADER_FAILED, "own_tests_unloaded"))
