"""A student's own tests must pass on the right solutions. Each mistake to catch is a case."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from grader.key.model import Case, Part, Task
from grader.kinds.protocol import (
    Author,
    Declared,
    FoundCases,
    Grading,
    KindOfTests,
    Reading,
    Unread,
)
from grader.kinds.student_tests.cases import cases_of
from grader.kinds.student_tests.reading import Hunt, name_digests, reading_of
from grader.kinds.trial import NO_ANSWER, Judgement, Solution, Trial
from grader.languages.protocol import Voice
from grader.languages.registry import language_of
from grader.results.model import Verdict
from grader.wording import told


class StudentTests(KindOfTests):
    name = "student_tests"
    wants_tests = True

    def is_declared(self, part: Declared) -> bool:
        return bool(part.student_tests)

    def fits(self, task: Task, part: Part) -> bool:
        return part.cases[0].run.tested is not None

    def found_cases(self, author: Author) -> FoundCases:
        return cases_of(author)

    def for_practice(self, part: Part) -> Part:
        """A handout holds no solution, so there the tests run on the student's own."""
        [group], run = part.groups, part.cases[0].run
        assert run.tested
        files, entry, *_ = run.tested.programs[0]
        names = name_digests(language_of(entry).reader, files[entry].decode(errors="replace"))
        run = run._replace(tested=run.tested._replace(programs=()))
        case = replace(part.cases[0], id="own-solution", run=run, expected=names, controls=())
        own = replace(group, id="own_solution", title=told("own_solution"), cases=(case,))
        return replace(part, groups=(own,))

    def readings(self, solution: Solution, parts: Sequence[Part]) -> Sequence[Reading | Unread]:
        return [reading_of(solution, part) for part in parts]

    def reconsidered(
        self, solution: Solution, first: Mapping[Part, Reading | Unread], grading: Grading
    ) -> Mapping[Part, Reading | Unread]:
        hunts = {part: each for part, each in first.items() if isinstance(each, Hunt)}
        scored = (p for p, each in hunts.items() if Verdict.PASSED in grading(p, each).values())
        return {part: doubt for part in scored if (doubt := hunts[part].unsteadiness(solution))}

    def names(self, task: Task, part: Part) -> tuple[str, ...]:
        return ()

    def judge(self, trial: Trial) -> Judgement:
        return Hunt(trial.case, names=(), has_margin=True).judge(trial)

    def answer(self, trial: Trial) -> Any:
        return NO_ANSWER

    def answers(self, case: Case) -> list[Any]:
        return []

    def question(self, case: Case, voice: Voice, limit: int) -> tuple[str, Any]:
        return "", NO_ANSWER
