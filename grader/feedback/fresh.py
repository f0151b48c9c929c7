"""Evidence from the reference: fresh inputs, and mistakes that are run on them."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from grader.errors import Fault
from grader.feedback.attempts import RIGHT, Attempt, Solver
from grader.feedback.diagnosis import Suspect
from grader.feedback.explainer import LARGEST_SHOWN, Found
from grader.feedback.lessons import steps_of, suggested_solution
from grader.feedback.mistakes import Mistake, mistakes_of, stages, suspects
from grader.feedback.probes import Probes
from grader.feedback.rounds import SMALL_ROUNDS
from grader.feedback.search import STUCK, Search, Way
from grader.feedback.sizes import SMALL, size_in_words, weight
from grader.feedback.suites import mistakes_under_test
from grader.feedback.tested import Tested, tested_in
from grader.grading.answers import Answers, GroupAnswers
from grader.grading.runner import Runner
from grader.grading.solutions import solutions, teachers_exam
from grader.key.model import Case, Input, Part, Task
from grader.kinds.registry import kind_of
from grader.kinds.trial import EXHAUSTED, PASSED
from grader.languages.protocol import Language
from grader.languages.registry import language_of
from grader.wording import Message, message

_LARGEST_DRAWN = 900
_MANY_TRIED = 30
_LEAST_PATIENCE = 0.25


class FreshEvidence:
    """Makes each part's evidence when the first student needs it, and shares it."""

    def __init__(self, answers: Answers, runner: Runner) -> None:
        self._groups, self._runner = answers.groups, runner
        self._made: dict[Part, Fresh] = {}
        self._lock = threading.Lock()

    def __call__(self, task: Task, part: Part) -> "Fresh":
        with self._lock:
            if part not in self._made:
                groups = [g for g in self._groups if (g.task.id, g.part.id) == (task.id, part.id)]
                self._made[part] = Fresh(task, part, groups, self._runner)
            return self._made[part]

    def solution(self, task: Task, language: Language) -> tuple[str, str] | None:
        references = (each.reference for each in self._groups if each.task.id == task.id)
        return next((suggested_solution(each, task, language) for each in references), None)


class Fresh:
    def __init__(self, task: Task, part: Part, groups: Sequence[GroupAnswers], runner: Runner):
        self._task, self._runner, self._reference = task, runner, groups[0].reference
        self.probes = Probes(groups, task, part, runner)
        self.steps = steps_of(self._reference, part.id)
        self._groups = groups
        self._lock = threading.RLock()

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return mistakes_of(self._reference, self._task, self.probes, self._runner)

    @property
    def suspects(self) -> list[Suspect]:
        with self._lock:
            has_inputs = kind_of(self._task, self.probes.part).has_inputs
            return suspects(self.mistakes) if has_inputs else self._under_test

    @cached_property
    def _under_test(self) -> list[Suspect]:
        found = mistakes_under_test(self._reference, self._task, self.probes.part, self._runner)
        return list(found.values())

    @property
    def hints_on_speed(self) -> tuple[str, ...]:
        with self._lock:
            return tuple(each.hint for each in self.mistakes if each.hint and each.is_slow)

    def search(self, student: Solver, graded: list[Attempt]) -> Found:
        student.patience = _patience(graded)
        wrong, result = [each for each in graded if each.is_wrong], Found()
        if wrong:
            search, found = self._wrong_answer(student, wrong)
            answered = [each.case for each in graded if each.answer]
            # Code that fails only on hidden cases has no counterexample, and may still be named.
            compared = stages([(found or wrong[0]).case], answered, self.probes)
            result = Found(compared, known=self._known(search, found))
            if found and found.weight.bulk <= LARGEST_SHOWN:
                return result._replace(shown=self.undisputed(found, search))
        if any(each.verdict in EXHAUSTED for each in graded):
            small = [each for each in graded if each.weight.bulk <= SMALL]
            hurried = Solver(student.exam, student.part)
            hurried.patience = _patience(small)
            if shown := self.endless(hurried, self.probes.is_all_written):
                return result._replace(shown=shown, known=None)
        return result

    def _wrong_answer(self, student: Solver, wrong: list[Attempt]) -> tuple[Search, Attempt | None]:
        """Searches for the commonest way to fail, and then for the others."""
        counts = Counter(map(Way.of, wrong))
        search = Search(student, self.probes, {counts.most_common(1)[0][0]})
        found = search.run(self.probes.rounds[:SMALL_ROUNDS]) if len(counts) > 1 else None
        if not found or found.weight.bulk > SMALL:
            search = Search(student, self.probes, set(counts))
            found = search.run(self.probes.rounds)
        # The same error in the same line is no chance, even on an input that is only our guess.
        crashes = {way for way in counts if way.error and way.place}
        if not found and crashes and self.probes.is_all_written:
            search = Search(student, self.probes, crashes, takes_guesses=True)
            found = search.run(self.probes.rounds)
        return search, found

    def endless(self, student: Solver, takes_guesses: bool) -> Attempt | None:
        """Returns the smallest input found on which the code passes a limit of the part."""
        search = Search(student, self.probes, {STUCK}, takes_guesses=takes_guesses)
        found = search.run(self.probes.rounds[:SMALL_ROUNDS])
        found = found and self.undisputed(found, search)
        if not found or found.weight.bulk > 3 * SMALL:
            return None
        found = student.in_full(found.case)
        return found if found.verdict in EXHAUSTED else None

    def beside_tests(self, student: Solver) -> Attempt | None:
        """Searches variations on the calls that the visible tests make."""
        lost = [c for c in student.part.counted if student.exam.done[c].judgement.finding != PASSED]
        verdicts = {student.exam.done[case].judgement.finding.verdict for case in lost}
        is_stuck = not verdicts.isdisjoint(EXHAUSTED)
        if not is_stuck and any(case.run.shown for case in lost):
            return None
        with self._lock:
            subjects = self._subjects
        for subject, evidence in subjects:
            if not subject.tests.isdisjoint(lost) and (
                solver := subject.solver(student.exam, _LEAST_PATIENCE)
            ):
                if is_stuck:
                    found = evidence.endless(solver, takes_guesses=True)
                else:
                    search = Search(solver, evidence.probes, None, takes_guesses=True)
                    found = search.run(evidence.probes.rounds)
                    found = found and evidence.undisputed(found, search)
                if found:
                    return found
        return None

    @cached_property
    def _subjects(self) -> list[tuple[Tested, "Fresh"]]:
        found = tested_in(self._task, self.probes.part, self._groups[0], self._runner)
        return [(each, Fresh(each.task, each.part, each.groups, self._runner)) for each in found]

    def picture(self, case: Case) -> str | None:
        with suppress(Fault):  # `verify` reports it.
            if "draw" in self.probes.authoring.offers and weight(case.given).bulk <= _LARGEST_DRAWN:
                return self.probes.authoring.draw(case.given)
        return None

    def undisputed(self, found: Attempt, search: Search) -> Attempt | None:
        """Returns a like failure on an input that `valid()` or the accepted solutions allow."""
        if self.probes.authoring.has_valid:
            return found
        others = (each for each in search.tried if Way.of(each) == Way.of(found))
        for attempt in sorted(others, key=lambda each: (each is not found, each.weight)):
            if all(next(each.answers([attempt.case])) == RIGHT for each in self.accepted):
                return attempt
        return None

    @cached_property
    def accepted(self) -> list[Solver]:
        part = self.probes.part
        return [
            Solver(teachers_exam(program, self._task, self._runner, [part]), part)
            for _, program in solutions(self._reference, "accepted", self._task)
            if self._runner.version(program.language)
            and not language_of(program.entry).starts_slowly
        ]

    def _known(self, search: Search, found: Attempt | None) -> Message | None:
        if found and found.weight.bulk <= 3 * SMALL:
            return None
        wrong = [each.weight.bulk for each in search.tried if each.is_wrong]
        right = [each for each in search.passed if not wrong or weight(each).bulk < min(wrong)]
        if len(set(right)) < (1 if found else _MANY_TRIED):
            return None
        size = size_in_words(max(right, key=weight))
        if not found:
            return message("nothing_small_fails", count=len(set(right)), size=size)
        above = size_in_words(found.case.given)
        return message("right_up_to", size=size, above=above) if size != above else None

    def ladder(self, student: Solver, too_much: Input) -> Iterator[Attempt]:
        reached = None
        for number in self.probes.rounds:
            inputs = self.probes.round(number)
            lighter = [each for each in inputs if weight(each) < weight(too_much)]
            for given in (
                lighter[:: len(lighter) // 12 + 1] if number < SMALL_ROUNDS else []
            ) + lighter[-1:]:
                if reached is None or weight(given) > reached:
                    reached = weight(given)
                    yield from student.attempts(self.probes.cases([given]), 1)
            if number >= SMALL_ROUNDS and inputs and not lighter:
                return


def _patience(graded: list[Attempt]) -> float:
    """Returns far more time than any graded case took, in coarse steps for the cache."""
    slowest = max((each.outcome.cpu for each in graded if each.answer), default=0)
    patience = _LEAST_PATIENCE
    while patience < 4 * slowest:
        patience *= 4
    return patience
