"""Tries a program out on the visible cases of a text puzzle."""

import re
from collections.abc import Sequence
from typing import Any

from grader.execution.model import Outcome, Run, Stop
from grader.execution.reply import read_reply
from grader.key.model import Case, Part
from grader.kinds.protocol import Unread
from grader.kinds.puzzle import shapes
from grader.kinds.puzzle.reading import Guess
from grader.kinds.trial import Solution, Trial

_MAX_EXAMPLES = 4
_DOWNLOADING = re.compile(r"aocd|aoc_?\w*|advent\w*|requests|httpx|urllib3|dotenv")
_STOPPED = (Stop.TIME, Stop.WALL, Stop.MEMORY, Stop.OUTPUT)


class Settled(Exception):
    """Nothing can be learnt: the program does not compile, or the grader failed."""


class Trials:
    def __init__(self, solution: Solution, puzzles: Sequence[Part]) -> None:
        self.solution, self.task, self.program = solution, solution.task, solution.program
        self.examples = {
            self.task.parts.index(part): [c for c in part.cases if c.run.shown][:_MAX_EXAMPLES]
            for part in puzzles
        }

    def run(self, reading: Guess, cases: Sequence[Case]) -> list[Trial]:
        runs = [reading.run(case) for case in cases]
        tries = [
            Trial(self.solution, case, run, outcome, reply=read_reply(outcome.reply))
            for case, run, outcome in zip(cases, runs, self._outcomes(runs), strict=True)
        ]
        for each in tries:
            if each.outcome.stop is Stop.UNCOMPILED:
                raise Settled(Guess())
            if each.outcome.stop is Stop.FAILED:
                raise Settled(Unread(each.stop()))
        return tries

    def _outcomes(self, runs: list[Run]) -> list[Outcome]:
        known = self.solution.known
        new = [run for run in runs if run not in known]
        for run, outcome in zip(new, self.solution.outcomes(new), strict=True):
            known[run] = outcome
            if self.task.parts[0].impatient and outcome.stop in _STOPPED:
                return [known.get(each, outcome) for each in runs]
        return [known[run] for run in runs]

    def cases_of(self, parts: Sequence[int]) -> tuple[Case, ...]:
        cases = (case for index in parts for case in self.task.parts[index].counted)
        return tuple(case for case in cases if case.is_text)

    def mentions(self, names: Sequence[str]) -> bool:
        """Returns whether one of the names stands in the entry, or where it may borrow from."""
        entry, sources = self.solution.source, self.solution.sources
        borrows = re.search(r"\bimport\s*\*|\bextends\b", entry)
        return shapes.is_mentioned(names, "\n".join(sources.values()) if borrows else entry)


def were_stopped(tries: list[Trial]) -> bool:
    return any(each.outcome.stop in _STOPPED for each in tries)


def passed(answers: list[Any], tries: list[Trial]) -> int:
    return sum(t.accepts(t.case.expected, a) for a, t in zip(answers, tries, strict=True))


def are_unwritten(tries: list[Trial]) -> bool:
    return all(
        t.reply and t.reply.failure and t.solution.language.voice.is_stub(t.reply.failure)
        for t in tries
    )


def has_failed(attempt: Trial) -> bool:
    return attempt.outcome.stop is not Stop.ENDED or bool(attempt.reply and attempt.reply.failure)


def ignore_input(tries: list[Trial], answers: bool) -> bool:
    """Returns whether it answered without reading. An unfinished `return 0` is no answer."""
    return answers and all(
        t.reply and not t.reply.read and t.outcome.stop is Stop.ENDED for t in tries
    )


def download(tries: list[Trial]) -> bool:
    failures = (each.reply.failure for each in tries if each.reply and each.reply.failure)
    return any(f.blocked == "network" or _DOWNLOADING.fullmatch(f.module) for f in failures)
