"""Tries a student's tests on the right solutions, and then judges what they do with a mistake."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from grader.execution.model import Outcome, Run, Stop, Tested
from grader.execution.reply import Failure
from grader.key.model import Case, Part
from grader.kinds.protocol import Reading, Unread
from grader.kinds.student_tests.objections import objection, tested_names
from grader.kinds.student_tests.report import ALL_PASSED, UNLOADED, UNSTEADY, Report, not_run
from grader.kinds.trial import NO_ANSWER, PASSED, Judgement, Solution, Trial, wrong
from grader.languages.protocol import Reader
from grader.languages.registry import is_source, language_of
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict
from grader.stamps import digest
from grader.text import stem_of
from grader.wording import Translated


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
            return Judgement(PASSED if self._finding(again, trial.case) == PASSED else UNSTEADY)
        return Judgement(first)

    def answer(self, trial: Trial) -> Any:
        return NO_ANSWER

    def unsteadiness(self, solution: Solution) -> Unread | None:
        """Returns a doubt if the tests fail on the reference, now that the mistakes have run."""
        run = _on(self.like.controls[0], self.like, self.names)
        [outcome] = solution.outcomes([run._replace(repeat=1)])
        return None if Report.of(outcome).state == ALL_PASSED else Unread(UNSTEADY)

    def _finding(self, outcome: Outcome, case: Case) -> Finding:
        state = Report.of(outcome).state
        if outcome.stop is Stop.FAILED or state == UNLOADED:
            return not_run(outcome, case)
        if outcome.was_killed or (outcome.stop is not Stop.ENDED and not self.has_margin):
            return UNSTEADY
        if state != ALL_PASSED:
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
    programs = [solution.program._replace(entry=path) for path in own[:1]]
    own_one = tuple(like.run.tested._replace(programs=(each,)) for each in programs)
    is_ours = partial(_fails_only_apart, solution, [_on(each, like, names) for each in own_one])
    if not (controls := like.controls or own_one):
        reason = because(Cause.NO_WORK, "own_tests_alone", task=solution.task.id)
        return Unread(Finding(Verdict.NOT_GRADED, reason))
    runs, seconds = [_on(each, like, names) for each in controls], 0.0
    for number, outcome in enumerate(solution.outcomes(runs)):
        if outcome.stop is Stop.UNCOMPILED:
            break  # Each case then says so.
        which = "own" if not like.controls else "accepted" if number else "reference"
        if finding := objection(solution, like, outcome, which, is_ours):
            return Unread(finding)
        seconds = max(seconds, outcome.cpu, outcome.idle / 2)
    if not like.controls:
        return _only_in_own(solution, own[0], like) or _Rehearsal(runs[0])
    return Hunt(like, names, has_margin=2 * seconds < like.run.limits.time)


def _fails_only_apart(solution: Solution, runs: list[Run], failure: Failure) -> bool:
    """Returns whether a test passes on the student's own solution only within one process."""
    for run in runs:
        assert run.tested
        at_home = run._replace(tested=run.tested._replace(programs=()))
        apart, together = map(Report.of, solution.outcomes([run, at_home]))
        gets_further = together.state == ALL_PASSED or together.test not in ("", apart.test)
        return apart.state != ALL_PASSED and gets_further
    # With no solution of their own to try, a missing name may be one that we hid.
    return "has no attribute" in failure.text or "cannot import name" in failure.text


def name_digests(reader: Reader, source: str) -> list[str]:
    """Returns marks by which a solution's names can be recognised, and not read."""
    return sorted({_digest_of(name) for _, name in reader.functions(source)})


def _digest_of(name: str) -> str:
    return digest(name).hex()[:8]


def _only_in_own(solution: Solution, file: str, like: Case) -> Unread | None:
    """Returns an objection if the tests use a function that the reference does not have."""
    reader, tests = solution.language.reader, solution.source
    routines = reader.routines(solution.program.files[file].decode(errors="replace"))
    used = reader.identifiers(tests) - {each.owner or each.name for each in reader.routines(tests)}
    for name in sorted(used.intersection(each.owner or each.name for each in routines)):
        if _digest_of(name) not in like.expected:
            return Unread(wrong(Cause.WRONG_TEST, "own_tests_own_name", name=name))
    return None


def _on(tested: Tested, like: Case, names: tuple[str, ...]) -> Run:
    """Returns a run that differs from all others of the part in nothing but its solution."""
    return like.run._replace(tested=tested._replace(names=(*tested.names, *names)))


def _own_solutions(solution: Solution, like: Case) -> list[str]:
    """Returns the files that the tests may import as the solution, the likeliest first."""
    assert like.run.tested
    reader, program = solution.language.reader, solution.program
    wanted = tested_names(solution, like)
    used, names = reader.used_names(solution.source), like.run.tested.names

    def is_solution(path: str) -> bool:
        routines = reader.routines(program.files[path].decode(errors="replace"))
        return stem_of(path) in used and any((e.owner or e.name) in wanted for e in routines)

    files = (path for path in program.files if is_source(path) and path != program.entry)
    files = (path for path in files if language_of(path) is solution.language)
    found = (path for path in files if stem_of(path) in names or is_solution(path))
    return sorted(found, key=lambda path: (stem_of(path) not in used, len(path)))
