"""A puzzle is a function of one text, which a student may also answer in another shape."""

from collections.abc import Sequence

from grader.key.model import Part, Task
from grader.kinds.function import Function
from grader.kinds.protocol import Declared, Reading, Unread
from grader.kinds.puzzle.candidates import Candidates
from grader.kinds.puzzle.choice import choose_readings
from grader.kinds.puzzle.printed import part_named
from grader.kinds.puzzle.shapes import names_of
from grader.kinds.trial import Solution


class Puzzle(Function):
    name = "puzzle"

    def is_declared(self, part: Declared) -> bool:
        return False  # Only the cases show that all of them are texts.

    def fits(self, task: Task, part: Part) -> bool:
        return task.reads_programs and self.answers_texts(part)

    def readings(self, solution: Solution, parts: Sequence[Part]) -> Sequence[Reading | Unread]:
        task = solution.task
        puzzles = [part for part in task.parts if self.fits(task, part)]
        return choose_readings(Candidates(solution, puzzles), parts)

    def names(self, task: Task, part: Part) -> tuple[str, ...]:
        return names_of(task, task.parts.index(part))

    def is_code_for(self, task: Task, part: Part, function: str) -> bool:
        is_named = task.parts.index(part) in part_named(function)
        return is_named or super().is_code_for(task, part, function)
