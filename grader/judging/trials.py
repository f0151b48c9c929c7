"""Tries a program out on the visible cases of a text puzzle."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.execution.model import Outcome, Program, Run, Stop
from grader.execution.reply import Reply, read_reply
from grader.judging import shapes
from grader.judging.failures import Sources, is_stub
from grader.judging.judge import is_right, judge
from grader.judging.key import Case, Task
from grader.judging.reading import Reading
from grader.judging.results import Example, Finding
from grader.judging.runner import Runner

_MAX_EXAMPLES = 4
_DOWNLOADING = re.compile(r"aocd|aoc_?\w*|advent\w*|requests|httpx|urllib3|dotenv")
_STOPPED = (Stop.TIME, Stop.WALL, Stop.MEMORY, Stop.OUTPUT)


class Unread(NamedTuple):
    """No reading: every case gets this finding."""

    finding: Finding
    examples: dict[str, Example] | None = None


class Try(NamedTuple):
    case: Case
    outcome: Outcome
    reply: Reply | None


class Settled(Exception):
    """Nothing can be learnt: the program does not compile, or the grader failed."""


class Trials:
    def __init__(self, runner: Runner, program: Program, sources: Sources, task: Task) -> None:
        self.runner, self.program, self.sources, self.task = runner, program, sources, task
        self.outcomes: dict[Run, Outcome] = {}
        """All that was run, so that it need not run again."""
        self.examples = {
            index: [case for case in part.cases if case.run.shown][:_MAX_EXAMPLES]
            for index, part in enumerate(task.parts)
            if task.reads_programs and part.cases and all(map(_is_puzzle, part.cases))
        }

    def run(self, reading: Reading, cases: Sequence[Case]) -> list[Try]:
        outcomes = self._outcomes([reading.run(case) for case in cases])
        for case, outcome in zip(cases, outcomes, strict=True):
            if outcome.stop is Stop.UNCOMPILED:
                raise Settled(Reading())
            if outcome.stop is Stop.FAILED:
                result, _ = judge(case, outcome, self.sources, self.program, reading)
                raise Settled(Unread(result.finding))
        return [Try(c, o, read_reply(o.reply)) for c, o in zip(cases, outcomes, strict=True)]

    def _outcomes(self, runs: list[Run]) -> list[Outcome]:
        new = [run for run in runs if run not in self.outcomes]
        for run, outcome in zip(new, self.runner.outcomes(self.program, new), strict=True):
            self.outcomes[run] = outcome
            if self.task.parts[0].impatient and outcome.stop in _STOPPED:
                return [self.outcomes.get(each, outcome) for each in runs]
        return [self.outcomes[run] for run in runs]

    def passed(self, answers: list[Any], tries: list[Try]) -> int:
        language = self.program.language
        return sum(is_right(t.case, a, language) for a, t in zip(answers, tries, strict=True))

    def cases_of(self, parts: Sequence[int]) -> tuple[Case, ...]:
        cases = (case for index in parts for case in self.task.parts[index].counted)
        return tuple(case for case in cases if case.is_text)

    def mentions(self, names: Sequence[str]) -> bool:
        """The entry may have it from elsewhere, by `import *` or by inheritance."""
        entry = self.sources[self.program.entry]
        borrows = re.search(r"\bimport\s*\*|\bextends\b", entry)
        return shapes.is_mentioned(names, "\n".join(self.sources.values()) if borrows else entry)


def _is_puzzle(case: Case) -> bool:
    return case.is_text and case.is_simple and not case.run.console


def were_stopped(tries: list[Try]) -> bool:
    return any(each.outcome.stop in _STOPPED for each in tries)


def are_unwritten(tries: list[Try]) -> bool:
    """Another form of the input would change nothing."""
    failures = (each.reply and each.reply.failure for each in tries)
    return all(failure and is_stub(failure) for failure in failures)


def has_failed(attempt: Try) -> bool:
    return attempt.outcome.stop is not Stop.ENDED or bool(attempt.reply and attempt.reply.failure)


def ignore_input(tries: list[Try], answers: bool) -> bool:
    """Whether it answered without looking. An unfinished `return 0` is no answer."""
    return answers and all(
        t.reply and not t.reply.read and t.outcome.stop is Stop.ENDED for t in tries
    )


def download(tries: list[Try]) -> bool:
    failures = (each.reply.failure for each in tries if each.reply and each.reply.failure)
    return any(f.blocked == "network" or _DOWNLOADING.fullmatch(f.module) for f in failures)
