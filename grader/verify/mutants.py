"""Changes the reference a little at a time, to learn what the course's cases would let through."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, zip_longest
from typing import NamedTuple

from grader.feedback.attempts import Solver, in_growing_chunks
from grader.feedback.fresh import FreshEvidence
from grader.feedback.sizes import weight
from grader.grading.exam import Exam
from grader.grading.reference import Reference
from grader.grading.runner import Runner
from grader.grading.solutions import teachers_exam
from grader.key.model import Case, Part, Task
from grader.key.sessions import hurried, place_of
from grader.kinds.registry import kind_of, solved_parts
from grader.kinds.trial import PASSED
from grader.languages.imports import with_imports
from grader.languages.mutations import Mutation
from grader.results.model import UNDECIDED, Verdict
from grader.verify.witnesses import Witness, tells_apart, witness_for

_LINES_READ = 7
_LEAST_SECONDS, _SLOWER = 0.25, 5
"""A mutant that takes so much longer than the reference is taken to be stuck."""


class Mutant(NamedTuple):
    trials: "Trials"
    file: str
    change: Mutation


class Fate(NamedTuple):
    mutant: Mutant
    is_caught: bool | None
    """None if it does not compile, and so says nothing."""
    witness: Witness | None = None


@dataclass(eq=False)
class Trials:
    """One task's reference with its cases. Threads share it."""

    task: Task
    reference: Reference
    evidence: FreshEvidence
    runner: Runner

    def mutants(self) -> Iterator[Mutant]:
        reference = self.reference
        is_called = all(kind_of(self.task, part).needs_calls for part in self._parts)
        for file, data in with_imports(reference.files, reference.solution).items():
            source = data.decode(errors="replace")
            for change in reference.language.reader.mutations(source, is_called):
                yield Mutant(self, file, change)

    @cached_property
    def cases(self) -> list[tuple[Part, Case]] | None:
        """The cases that carry points, quickest first. None if the reference fails one."""
        pairs = [(part, case) for part in self._parts for case in part.counted]
        timed = []
        for (part, case), each in zip(pairs, self._exam(None).judged(pairs), strict=True):
            if each.judgement.finding != PASSED or not each.trial:
                return None
            timed.append((part, _hurried(case, each.trial.outcome.cpu)))
        return sorted(timed, key=lambda pair: _effort(pair[1]))

    def fate(self, mutant: Mutant, deadline: float) -> Fate | None:
        """Returns None if the time ran out before that was known."""
        if time.monotonic() > deadline:
            return None
        exam = self._exam(mutant)
        with self.runner.attending(self.reference.solution):
            for some in in_growing_chunks(self.cases or (), 1):
                if time.monotonic() > deadline:
                    return None
                for verdict in (each.judgement.finding.verdict for each in exam.judged(some)):
                    if verdict is not Verdict.PASSED:
                        is_void = verdict in (Verdict.COMPILE_ERROR, *UNDECIDED)
                        return Fate(mutant, None if is_void else True)
            lines = enumerate(mutant.change.source.split("\n"), 1)
            nearest = sorted(lines, key=lambda each: abs(each[0] - mutant.change.line))
            code = "\n".join(line for _, line in nearest[:_LINES_READ])
            searches = (
                witness_for(
                    self.solver(exam, part), self.evidence(self.task, part).probes, code, deadline
                )
                for part in self._parts
                if kind_of(self.task, part).has_inputs
            )
            return Fate(mutant, False, next(filter(None, searches), None))

    def is_caught_by(self, mutant: Mutant, witness: Witness) -> bool:
        solver = self.solver(self._exam(mutant), witness.part)
        return tells_apart(next(solver.attempts([witness.case])))

    def solver(self, exam: Exam, part: Part) -> Solver:
        solver = Solver(exam, part)
        solver.patience = max(case.run.limits.time for _, case in self.cases or ())
        return solver

    @cached_property
    def _parts(self) -> list[Part]:
        parts = solved_parts(hurried(self.task))
        return [replace(part, rules=None) for part in parts if part.counted]

    def _exam(self, mutant: Mutant | None) -> Exam:
        reference = self.reference
        program = reference.program(reference.solution)
        if mutant:
            changed = {mutant.file: mutant.change.source.encode()}
            program = program._replace(files=program.files | changed)
        as_stated = not reference.language.reads_input_itself
        return teachers_exam(program, self.task, self.runner, self._parts, as_stated)


def _hurried(case: Case, cpu: float) -> Case:
    if case.run.session:  # All of its tests share their limits.
        return case
    patience = max(_LEAST_SECONDS, _SLOWER * cpu)
    return replace(case, run=case.run.with_time(lambda limit: min(limit, patience)))


def _effort(case: Case) -> tuple[object, ...]:
    return case.run.limits.time, not case.run.shown, place_of(case), weight(case.given)


def in_turns(tasks: Sequence[Trials]) -> list[Mutant]:
    """Returns all mutants, a task at a time in turn, so that a short budget reaches every task."""
    turns = zip_longest(*(list(each.mutants()) for each in tasks))
    return [mutant for mutant in chain.from_iterable(turns) if mutant]


def with_few_witnesses(survivors: Sequence[Fate]) -> list[Fate]:
    """Returns the survivors, each with an earlier one's witness if that does for it too."""
    kept: list[tuple[Trials, Witness]] = []
    fates = []
    for fate in sorted(
        survivors, key=lambda e: (not e.witness, not (e.witness and e.witness.is_certain))
    ):
        trials = fate.mutant.trials
        earlier = (witness for own, witness in kept if own is trials)
        witness = next((each for each in earlier if trials.is_caught_by(fate.mutant, each)), None)
        kept += [(trials, fate.witness)] if fate.witness and not witness else []
        fates.append(fate._replace(witness=witness or fate.witness))
    return fates
