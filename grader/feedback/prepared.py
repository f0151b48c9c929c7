"""Evidence without the reference, from the answers that a stored key holds."""

from collections.abc import Iterable, Iterator
from functools import partial

from grader.feedback.attempts import RIGHT, Attempt, Solver
from grader.feedback.diagnosis import Suspect
from grader.feedback.explainer import LARGEST_SHOWN, Found
from grader.feedback.hidden import HiddenInputs
from grader.feedback.sizes import SMALL, weight
from grader.key.model import Case, Input, KnownMistake, Part, Task
from grader.kinds.trial import EXHAUSTED


class Prepared:
    def __init__(self, task: Task, part: Part) -> None:
        self._aids = aids = part.aids
        self.steps, self.hints_on_speed = aids.steps, aids.on_speed
        self.suspects = [Suspect(m.name, m.hint, partial(_answers, m)) for m in aids.mistakes]
        hidden = HiddenInputs(task)  # An older key may have prepared one of them.
        cases = (*part.counted, *aids.cases)
        shown = (case for case in cases if case.run.shown and case.given not in hidden)
        self._cases = sorted(shown, key=lambda case: weight(case.given))

    def ladder(self, student: Solver, too_much: Input) -> Iterable[Attempt]:
        return student.attempts(self._lighter_than([too_much]), 1)

    def search(self, student: Solver, graded: list[Attempt]) -> Found:
        if not any(each.is_wrong for each in graded):
            return Found(shown=self._endless(student))
        cases = self._lighter_than([e.case.given for e in graded if e.verdict in EXHAUSTED])
        found = next((each for each in student.attempts(cases) if each.answer != RIGHT), None)
        if not (found and found.is_wrong):
            return Found()
        is_too_large = found.weight.bulk > LARGEST_SHOWN and self._aids.cases
        return Found(stages=([found.case], cases), shown=None if is_too_large else found)

    def _endless(self, student: Solver) -> Attempt | None:
        small = [case for case in self._cases if weight(case.given).bulk <= 3 * SMALL]
        return next(
            (each for each in student.attempts(small, 1) if each.verdict in EXHAUSTED), None
        )

    def beside_tests(self, student: Solver) -> None:
        """Finds nothing, as that takes the reference."""

    def picture(self, case: Case) -> str | None:
        return self._aids.pictures.get(case.id)

    def _lighter_than(self, inputs: list[Input]) -> list[Case]:
        return [c for c in self._cases if all(weight(c.given) < weight(each) for each in inputs)]


def _answers(mistake: KnownMistake, cases: Iterable[Case]) -> Iterator[str | None]:
    return (mistake.answers.get(case.id, RIGHT) for case in cases)
