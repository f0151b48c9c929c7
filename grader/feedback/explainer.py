"""The one explainer: adds counterexamples, mistakes and hints to results. No verdict changes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from grader.execution.model import Closed
from grader.feedback import suites
from grader.feedback.attempts import Attempt, Solver
from grader.feedback.diagnosis import Suspect, diagnose
from grader.feedback.repeating import counterexample
from grader.feedback.slips import slips_of
from grader.feedback.slowness import how_far, where_time_goes
from grader.grading.runner import Runner
from grader.grading.submission import Graded, GradedTask, with_sources
from grader.intake.submission import Submission
from grader.key.model import Case, Input, Part, Task
from grader.kinds.registry import kind_of
from grader.kinds.trial import EXHAUSTED
from grader.languages.protocol import Language
from grader.languages.registry import LANGUAGES
from grader.log import logged_failure
from grader.results.losses import NOT_RUN
from grader.results.model import (
    Counterexample,
    Explanation,
    PartResult,
    Slip,
    Slowness,
    StudentResult,
    TaskResult,
)
from grader.stamps import digest
from grader.wording import Message, message

LARGEST_SHOWN = 2500


class Found(NamedTuple):
    """What a search for a failing input came to."""

    stages: Iterable[Sequence[Case]] | None = None
    """If a wrong answer was found: the cases on which to compare the student with the mistakes."""
    shown: Attempt | None = None
    known: Message | None = None


class Evidence(Protocol):
    """What explains one part: the reference at work, or what a key holds in its place."""

    @property
    def steps(self) -> tuple[str, ...]: ...

    @property
    def hints_on_speed(self) -> tuple[str, ...]: ...

    @property
    def suspects(self) -> list[Suspect]: ...

    def ladder(self, student: Solver, too_much: Input) -> Iterable[Attempt]:
        """Returns attempts on inputs that may be spoken of, from light ones up to `too_much`."""

    def search(self, student: Solver, graded: list[Attempt]) -> Found: ...

    def beside_tests(self, student: Solver) -> Attempt | None:
        """Returns a call on which the code fails, where the visible tests do not show why."""

    def picture(self, case: Case) -> str | None: ...


@dataclass(frozen=True)
class Explainer:
    evidence: Callable[[Task, Part], Evidence]
    """Asked only for a part that has lost points."""
    solution: Callable[[Task, Language], tuple[str, str] | None] | None = None
    """Gives a suggested solution, if one is to be revealed."""

    def student(self, submission: Submission, graded: Graded, runner: Runner) -> StudentResult:
        tasks = tuple(runner.with_help(self.task, graded.tasks))
        return StudentResult(submission.id, submission.name, tasks, graded.fingerprint)

    def task(self, graded: GradedTask) -> TaskResult:
        task, result, exams = graded
        if any(map(has_lost, result.parts)):
            parts = tuple(self._part(graded, part) for part in result.parts)
            result = with_sources(replace(result, parts=parts), exams)
        if self.solution:
            language = exams[0].language if exams else LANGUAGES[0]
            result = replace(result, solution=self.solution(task, language))
        return result

    def _part(self, graded: GradedTask, result: PartResult) -> PartResult:
        part, explanation = graded.task.part(result.id), Explanation()
        if not has_lost(result):
            return result
        explained = _explained if kind_of(graded.task, part).has_inputs else _explained_by_tests
        try:
            evidence = self.evidence(graded.task, part)
            explanation = Explanation(steps=evidence.steps)
            exams = (e for e in graded.exams if part in e.parts and not e.is_of_tests)
            for exam in () if result.is_unwritten else exams:
                with exam.runner.attending(result.file):
                    student = Solver(exam, part)
                    explanation = explanation._replace(slips=_slips(student, result))
                    explanation = explained(explanation, student, evidence)
        except Closed:
            raise
        except Exception as error:  # A mark must not depend on its explanation.
            known = message("search_failed", cause=logged_failure(error))
            explanation = explanation._replace(known=known)
        return result if explanation == Explanation() else replace(result, explanation=explanation)


def has_lost(result: PartResult) -> bool:
    return any(group.points not in (None, group.worth) for group in result.groups)


def _slips(student: Solver, result: PartResult) -> tuple[Slip, ...]:
    """Returns none for code that was not run, as that has another fault to mend first."""
    has_run = any(each.verdict not in NOT_RUN for each in result.findings)
    return slips_of(student) if has_run else ()


def _explained(explanation: Explanation, student: Solver, evidence: Evidence) -> Explanation:
    done = student.exam.done
    graded = [student.note(case, done[case]) for case in student.part.counted if done[case].trial]
    slow = [each for each in graded if each.verdict in EXHAUSTED]
    if not (slow or any(each.is_wrong for each in graded)):
        return explanation
    found = evidence.search(student, graded)
    if found.shown and found.shown.verdict in EXHAUSTED:
        slowness = Slowness(None, where_time_goes(found.shown), evidence.hints_on_speed)
        explanation = explanation._replace(slowness=slowness)
    elif slow:
        lightest = min(slow, key=lambda each: each.weight)
        sizes = how_far(graded, evidence.ladder(student, lightest.case.given))
        slowness = Slowness(sizes, where_time_goes(lightest), evidence.hints_on_speed)
        explanation = explanation._replace(slowness=slowness)
    suspect = diagnose(student.answers, evidence.suspects, found.stages) if found.stages else None
    # No digest for code that is only slow, as which cases it finishes says little.
    wrong = [(each.case.id, each.answer) for each in graded if each.is_wrong]
    return explanation._replace(
        counterexample=_shown(found, student, evidence),
        known=found.known,
        mistake=suspect and suspect.name,
        hint=suspect and suspect.hint,
        answers=digest(wrong).hex() if wrong else "",
    )


def _explained_by_tests(
    explanation: Explanation, student: Solver, evidence: Evidence
) -> Explanation:
    cases = student.part.counted
    if attempt := evidence.beside_tests(student):
        shown = counterexample(attempt, student.exam.language)._replace(is_from_tests=True)
        is_stuck = attempt.verdict in EXHAUSTED
        slowness = Slowness(None, where_time_goes(attempt), ()) if is_stuck else None
        explanation = explanation._replace(counterexample=shown, slowness=slowness)
    answers = [suites.answer_of(student.exam.done[case]) for case in cases]
    if not suites.is_beyond_chance(answers):
        return explanation
    suspect = suites.named(answers, cases, evidence.suspects)
    return explanation._replace(
        mistake=suspect and suspect.name,
        hint=suspect and suspect.hint,
        answers=digest(answers).hex(),
    )


def _shown(found: Found, student: Solver, evidence: Evidence) -> Counterexample | None:
    if not found.shown:
        return None
    shown = counterexample(found.shown, student.exam.language)
    return shown._replace(picture=evidence.picture(found.shown.case))
