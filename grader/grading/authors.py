"""Lends a task's reference to a kind that finds its cases by itself, and takes no inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.errors import Fault, Problem
from grader.execution.model import Limits, Outcome, Program, Run
from grader.grading.folders import files_in, hint_of, is_model_test
from grader.grading.reference import CHECKER, INPUTS, Reference, read_tree
from grader.grading.runner import Runner
from grader.kinds.protocol import Known, Slot
from grader.languages.imports import with_imports
from grader.languages.registry import is_source, language_of, program_of, without_suffix
from grader.wording import told


@dataclass
class TaskAuthor:
    """Fits `Author`."""

    reference: Reference
    names: tuple[str, ...]
    """The task's id and aliases."""
    slots: Sequence[Slot]
    runner: Runner

    @property
    def name(self) -> str:
        return self.reference.name

    @property
    def language(self) -> str:
        return self.reference.language.name

    @property
    def neighbours(self) -> tuple[str, ...]:
        ours = (self.reference.solution, INPUTS, CHECKER)
        # A helper that everyone is given is the student's too, unless the tests have their own.
        given = sorted(self.reference.provided.keys() - self.tree("tests").keys())
        files = (e for e in (*self.reference.files, *given) if is_source(e) and e not in ours)
        return tuple(dict.fromkeys(map(self.reference.name_in_tests, files)))

    @property
    def program(self) -> Program:
        return self._with_sources(self.reference.solution, self.reference.files)

    def solutions(self, folder: str) -> list[Known]:
        reference, found = self.reference, []
        for name, source in files_in(reference, folder).items():
            entry, language = name.rpartition("/")[2], language_of(name)
            is_solution = language.reader.may_be_entry(entry) and not is_model_test(
                name, self.names[0]
            )
            if is_source(name) and is_solution and language is reference.language:
                program = self._with_sources(entry, reference.files | {entry: source})
                found.append(Known(without_suffix(name), program, hint_of(program)))
        return found

    def _with_sources(self, entry: str, files: dict[str, bytes]) -> Program:
        return program_of(with_imports(self.reference.provided | files, entry), entry)

    def tree(self, folder: str) -> dict[str, bytes]:
        return read_tree(self.reference.folder / folder)

    def outcomes(self, runs: Sequence[Run]) -> Iterator[Outcome]:
        return self.runner.outcomes(self.reference.program(self.reference.solution), runs)

    def problem(self, outcome: Outcome, limits: Limits, context: str) -> Problem:
        try:
            self.reference.value(Run((), limits), outcome)
            fault = Fault(told("code_no_answer"))
        except Fault as raised:
            fault = raised
        return self.reference.problem(fault, self.reference.solution, self.slots[0].line, context)
