"""A puzzle is a function of one text, which a student may also answer in another shape."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from grader.key.model import Part, Task
from grader.kinds.function import Function
from grader.kinds.protocol import Declared, Grading, Reading, Unread
from grader.kinds.puzzle.candidates import Search
from grader.kinds.puzzle.choice import Choice, choice_for
from grader.kinds.puzzle.dispute import Dispute
from grader.kinds.puzzle.names import names_of, part_named
from grader.kinds.puzzle.reading import Guess
from grader.kinds.puzzle.trials import Evidence, Settled
from grader.kinds.puzzle.unread import without_examples
from grader.kinds.trial import Solution

_NONE, _FEW, _MANY = 0, 6, 30
"""How many fresh inputs a part gets, as doubts remain."""


class Puzzle(Function):
    name = "puzzle"

    def is_declared(self, part: Declared) -> bool:
        return False  # Only the cases show that all of them are texts.

    def fits(self, task: Task, part: Part) -> bool:
        return task.reads_programs and self.answers_texts(part)

    def readings(self, solution: Solution, parts: Sequence[Part]) -> Sequence[Reading | Unread]:
        try:
            choices = self._choices(solution, parts, _NONE)
            if not all(each.is_proven or each.is_alone for each in choices.values()):
                choices = self._choices(solution, parts, _FEW)
            is_started = any(isinstance(each.reading, Guess) for each in choices.values())
            return [
                choices[part].reading
                if part in choices
                else without_examples(solution, part, is_started)
                for part in parts
            ]
        except Settled as settled:
            return [settled.reading] * len(parts)

    def reconsidered(
        self, solution: Solution, first: Mapping[Part, Reading | Unread], grading: Grading
    ) -> Mapping[Part, Reading | Unread]:
        choices = cache(partial(self._choices, solution, list(first)))

        def final(part: Part) -> Reading | Unread:
            dispute, choice = Dispute(solution, part, grading), choices(_NONE)[part]
            if choice.is_proven and dispute.is_full(first[part]):
                return first[part]
            for fresh in (_NONE, _FEW, _MANY)[not choice.is_alone :]:
                reading, is_final = dispute.ruling(choices(fresh)[part])
                if is_final:
                    break
            return reading

        try:
            return {part: final(part) for part in choices(_NONE)}
        except Settled as settled:
            return dict.fromkeys(first, settled.reading)

    def _choices(self, solution: Solution, parts: Sequence[Part], fresh: int) -> dict[Part, Choice]:
        """Returns a choice for each of the parts that has examples."""
        task = solution.task
        evidence = Evidence(solution, [part for part in task.parts if self.fits(task, part)], fresh)
        own = [index for index in map(task.parts.index, parts) if evidence.examples[index]]
        search = Search(solution, evidence, own)
        return {task.parts[index]: choice_for(search, index) for index in own}

    def names(self, task: Task, part: Part) -> tuple[str, ...]:
        return names_of(task, task.parts.index(part))

    def is_code_for(self, task: Task, part: Part, function: str) -> bool:
        is_named = task.parts.index(part) in part_named(function)
        return is_named or super().is_code_for(task, part, function)
