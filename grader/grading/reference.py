"""The teacher's code for one task, in `reference/<task>/`, as programs that can be run."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader import values
from grader.errors import Fault, GraderError, Problem
from grader.execution.model import Call, Feed, Outcome, Program, Run, Stop
from grader.execution.reply import Failure, Reply, read_reply
from grader.grading.cells import cell_that_defines
from grader.grading.runner import Runner
from grader.intake.entries import is_litter
from grader.key.model import Case
from grader.kinds.failures import explain_stop, places
from grader.languages.imports import with_imports
from grader.languages.protocol import Language
from grader.languages.registry import LANGUAGES, is_source, language_of, program_of, without_suffix
from grader.notebooks import cell_around, is_notebook, located
from grader.reasons import Reason
from grader.text import decode, shorten, words_in
from grader.wording import in_all_languages, numeral, told

if TYPE_CHECKING:
    from grader.course.model import Part

SOLUTION, INPUTS, CHECKER = "solution.py", "inputs.py", "checker.py"
_SET_APART = ("accepted", "mistakes", "starter", "files")
_DEFINITION = re.compile(r"(?m)^\s*(def|class) ")
_TEST_FILE = re.compile(r"(^|/)(conf)?test[^/]*$|_test\.\w+$")


class Absent(Fault):
    """The function does not exist."""


@dataclass(frozen=True)
class Reference:
    folder: Path
    name: str
    """The folder as messages name it."""
    files: dict[str, bytes]
    provided: dict[str, bytes]
    has_tests: bool = False
    asked: tuple[str, ...] = ()
    """The functions and classes that cases may call. None are named if tests may use anything."""

    @classmethod
    def read(cls, course: Path, task: str, has_tests: bool = False) -> "Reference":
        folder = course / "reference" / task
        own = read_tree(folder, (*_SET_APART, *["tests"] * has_tests))
        own = with_cells(
            own, f"reference/{task}", lambda name: without_suffix(name) in ("solution", task)
        )
        reference = cls(folder, f"reference/{task}", own, read_tree(folder / "files"), has_tests)
        if not has_tests:
            return reference
        needed = reference._needs(read_tree(folder / "tests"))
        return replace(reference, provided=needed | reference.provided)

    def _needs(self, beside_tests: dict[str, bytes]) -> dict[str, bytes]:
        """Returns the helpers and data that the solution imports or names, as students' will."""
        if not (self.solution and self.language.runs_top_level):
            return {}
        helpers = {n: data for n, data in beside_tests.items() if not _TEST_FILE.search(n)}
        modules = with_imports(helpers | self.files, self.solution).keys() - self.files.keys()
        quoted = self.language.reader.strings(self.source)
        data = (name for name in helpers if not is_source(name) and name in quoted)
        return {name: helpers[name] for name in sorted((*modules, *data))}

    @cached_property
    def solution(self) -> str:
        """The reference's file, or "" if there is none."""
        names = [
            n for e in LANGUAGES for n in (e.file_name("solution"), "solution" + e.suffixes[0])
        ]
        names += [f"solution{suffix}" for suffix in LANGUAGES[0].suffixes]
        # Tests know a solution by its own name, and it may lie in a package.
        own = [e.file_name(self.folder.name).casefold() for e in LANGUAGES if self.has_tests]
        named = (path for path in self.files if path.rpartition("/")[2].casefold() in own)
        return next((name for name in (*names, *named) if name in self.files), "")

    @property
    def language(self) -> Language:
        return language_of(self.solution)

    @cached_property
    def source(self) -> str:
        return self.files.get(self.solution, b"").decode(errors="replace")

    @property
    def prompts_apart(self) -> bool:
        return self.language.reader.prompts_apart(self.source)

    def name_in_tests(self, file: str) -> str:
        """Returns how tests name a file's code: a module by its top folder, a class by itself."""
        return without_suffix(file).split("/")[0 if self.language.runs_top_level else -1]

    def run_for(self, case: Case) -> Run:
        """Returns a case's run, with its text in a file too if the reference may look there."""
        run = case.run._replace(by_reference=True)
        if not (case.is_text and self.language.reads_input_itself):
            return run
        return run._replace(feed=Feed(case.text, (*self.provided, *self.files)))

    def parameters(self, owner: str, call: Call) -> dict[str, object]:
        """Returns the parameters of what is called. `owner` is the function, or its class."""
        return self.language.reader.parameters(self.source, owner, call.function)

    def in_order(self, call: Call) -> str:
        """Returns a call's arguments by position, with the reference's defaults for any gaps."""
        arguments, keywords = (values.loads(e, exact=True) for e in (call.args, call.keywords))
        for name, default in list(self.parameters(call.function, call).items())[len(arguments) :]:
            if name not in keywords and (default is ... or not keywords):
                break
            arguments.append(keywords.pop(name, default))
        return values.dumps([*arguments, *keywords.values()])

    def program(self, entry: str) -> Program:
        # A notebook runs only the cells that these depend on.
        functions = self.asked if entry == self.solution and is_notebook(self.source) else ()
        return program_of(self.provided | self.files, entry, functions)

    def asked_for(self, parts: Sequence["Part"]) -> "Reference":
        """Returns the reference for these parts, whose cases or generators may name any class."""
        if not is_notebook(self.source):
            return self
        classes = {each.owner for each in self.language.reader.routines(self.source)}
        named = words_in(repr(parts) + self.files.get(INPUTS, b"").decode(errors="replace"))
        subjects = {part.subject for part in parts if part.subject}
        return replace(self, asked=tuple(sorted(subjects | classes & named)))

    def returned(self, file: str, runs: Sequence[Run], runner: Runner) -> Iterator[Any]:
        """Yields what each run of a file returns. Raises Fault at the first that fails."""
        return map(self.value, runs, runner.outcomes(self.program(file), runs))

    def value(self, run: Run, outcome: Outcome) -> Any:
        """Returns what a call of the teacher's code returned. Raises Fault if it did not."""
        reply = read_reply(outcome.reply)
        if outcome.stop is Stop.FAILED:
            raise GraderError(told("code_not_run", folder=self.name, cause=outcome.printed))
        if reply is None or outcome.stop not in (Stop.ENDED, Stop.UNCOMPILED):
            raise Fault(_stopped(outcome, run))
        if failure := reply.failure or self._cell_failure(run, reply):
            raise self.fault(failure)
        if "locale" in outcome.lacked.split():
            raise Fault(told("code_locale"))
        if reply.absent:
            call = run.calls[min(len(reply.values), len(run.calls) - 1)]
            raise Absent(told(f"code_no_{call.role.noun}", name=call.function or "main"))
        if reply.misfit:
            raise Fault(told("code_misfit"))
        if reply.not_plain:
            reason, name = reply.not_plain
            key = {"type": "code_answer_type", "size": "code_answer_size"}.get(
                reason, "code_answer_depth"
            )
            raise Fault(told(key, name=name, size=values.MAX_BYTES >> 20, depth=values.MAX_DEPTH))
        if not reply.values:
            raise Fault(told("code_no_answer"))
        return reply.values[0]

    def _cell_failure(self, run: Run, reply: Reply) -> Failure | None:
        """Returns an error in a notebook that its answer may have suffered from."""
        if not is_notebook(self.source):
            return None
        sources = {self.solution: self.source}
        defining = (
            cell_that_defines(call.function, reply, sources)
            for call in run.calls[:1]
            if call.function
        )
        unread = (each for each in reply.cells if reply.absent or _holds_code(each, sources))
        return reply.needed or reply.spoilt or next(filter(None, (*defining, *unread)), None)

    def declared(self, failure: Failure, raises: Sequence[str]) -> str:
        for name in raises:
            if self.language.voice.is_a(failure, name):
                return name
        raise self.fault(failure)

    def fault(self, failure: Failure) -> Fault:
        cause = shorten(f"{failure.types[0]}: {failure.text}", 300)
        if failure.module:
            cause += "; " + told("code_package")
        if not failure.frames:
            return Fault(cause)
        file, line = failure.frames[-1]
        path = f"{self.name}/{'' if file in self.files else 'files/'}{file}"
        return Fault(*at_line(cause, path, self.files.get(file, b""), line))

    def problem(self, fault: Fault, file: str, line: int, context: str) -> Problem:
        """Returns a fault as a problem. `line` is the entry of tasks.yaml that led to it."""
        if isinstance(fault, Absent):
            return Problem("tasks.yaml", line, f"{self.name}/{file} " + fault.cause)
        if fault.place:
            return Problem(*fault.place, fault.cause + " (" + context + f", tasks.yaml:{line})")
        cause = told("code_fails", file=f"{self.name}/{file}", context=context, cause=fault.cause)
        return Problem("tasks.yaml", line, cause)


def read_tree(folder: Path, skipped: tuple[str, ...] = ()) -> dict[str, bytes]:
    """Returns a folder's files, with sources in UTF-8."""
    files: dict[str, bytes] = {}
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if is_litter(path.name) or path.name in skipped:
            continue
        if path.is_dir():
            files |= {f"{path.name}/{name}": data for name, data in read_tree(path).items()}
        elif path.is_file():
            data = path.read_bytes()
            declared = language_of(path.name).as_declared
            text = declared(data) or decode(data) if is_source(path.name) else None
            files[path.name] = data if text is None else text.encode()
    return files


def _holds_code(failure: Failure, sources: dict[str, str]) -> bool:
    """Returns whether a cell that does not parse has a definition."""
    cells = (cell_around(sources[file], line) for file, line in places(failure, sources))
    return "SyntaxError" in failure.types and any(_DEFINITION.search(each) for each in cells)


def with_cells(
    files: dict[str, bytes], folder: str, is_run: Callable[[str], bool]
) -> dict[str, bytes]:
    """Returns the files with each notebook that is run as its source. Raises GraderError."""
    sources = {}
    for name in (name for name in files if is_source(name) and is_run(name)):
        cells = language_of(name).from_notebook(f"{folder}/{name}", files[name])
        if isinstance(cells, Reason):
            raise GraderError(in_all_languages(cells))
        sources[name] = cells.encode() if cells else files[name]
    return files | sources


def at_line(cause: str, path: str, source: bytes, line: int) -> tuple[str, tuple[str, int | None]]:
    """Returns a cause and its place. In a notebook, the cause names the cell and the line."""
    if not (found := located(source.decode(errors="replace"), line)):
        return cause, (path, line)
    return told("code_in_cell", cell=found[0], line=found[1], cause=cause), (path, None)


def _stopped(outcome: Outcome, run: Run) -> str:
    match outcome.stop:
        case Stop.TIME | Stop.WALL:
            return told("code_time", time=numeral(f"{run.limits.time:g}"))
        case Stop.MEMORY:
            return told("code_memory", size=run.limits.memory)
        case Stop.ENDED:
            return told("code_ended")
    reason = explain_stop(outcome, run.limits).reason
    assert reason
    return in_all_languages(reason)
