"""A suite's cases are the tests in the teacher's own test files."""

from collections.abc import Sequence
from typing import Any

from grader.execution.sessions import PASSED, report_of
from grader.key.model import Case, Part, Task
from grader.kinds.protocol import (
    Author,
    Declared,
    FoundCases,
    KindOfTests,
    Reading,
    Unread,
)
from grader.kinds.suite.discovery import discover
from grader.kinds.suite.verdicts import judge_test
from grader.kinds.trial import NO_ANSWER, Judgement, Solution, Trial
from grader.languages.protocol import Voice
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict


class TestFiles(KindOfTests):
    name = "suite"

    def is_declared(self, part: Declared) -> bool:
        return any(group.tests for group in part.groups)

    def fits(self, task: Task, part: Part) -> bool:
        return part.cases[0].run.test is not None

    def found_cases(self, author: Author) -> FoundCases:
        return discover(author)

    def readings(self, solution: Solution, parts: Sequence[Part]) -> Sequence[Reading | Unread]:
        session = parts[0].cases[0].run.session
        assert session
        if (wanted := session.suite.language) == solution.language.name:
            return [self] * len(parts)
        reason = because(Cause.UNSUPPORTED, "tests_in_other_language", language=wanted)
        return [Unread(Finding(Verdict.NOT_GRADED, reason))] * len(parts)

    def names(self, task: Task, part: Part) -> tuple[str, ...]:
        return ()

    def judge(self, trial: Trial) -> Judgement:
        return judge_test(trial)

    def answer(self, trial: Trial) -> Any:
        if (report := report_of(trial.outcome)) is None:
            return NO_ANSWER
        failure = trial.reply and trial.reply.failure
        raised = failure.types[0] if failure else None
        return report.state == PASSED or [list(report.line), report.got, raised]

    def answers(self, case: Case) -> list[Any]:
        return []

    def question(self, case: Case, voice: Voice, limit: int) -> tuple[str, Any]:
        return "", NO_ANSWER
