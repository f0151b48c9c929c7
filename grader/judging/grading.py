"""Grades one submission: finds each task's file, marks it, and notes what is worth knowing."""

import posixpath
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Protocol

from grader.execution.model import Closed, Language, Program, Run, Stop
from grader.intake.matching import Unmatched, Wanted, Work, match, renamed
from grader.intake.pasted import PASTED_CODE
from grader.intake.starters import without_handout
from grader.intake.submission import Submission
from grader.judging.failures import Sources, last_place
from grader.judging.key import AnswerKey, Part, Task
from grader.judging.marking import Marking, mark_all
from grader.judging.reading import Reading
from grader.judging.results import Finding, PartResult, StudentResult, TaskResult, Verdict
from grader.judging.runner import Runner
from grader.judging.shapes import names_of
from grader.text import decode
from grader.wording import Message, message


class Explainer(Protocol):
    """Adds to results what helps a student, and never changes a verdict."""

    def parts(self, marking: Marking, marked: list[PartResult]) -> list[PartResult]: ...

    def task(self, task: Task, result: TaskResult) -> TaskResult: ...


def grade_submission(
    submission: Submission,
    key: AnswerKey,
    runner: Runner,
    explainer: Explainer,
    others: Sequence[Wanted] = (),
) -> StudentResult:
    """`others` are the course's tasks that are not graded now."""
    fingerprint = ""
    try:
        work, fingerprint = find_work(submission, key, others)
        tasks = [explainer.task(t, grade_task(t, work, runner, explainer)) for t in key.tasks]
    except Closed:
        raise
    except Exception as error:  # No submission may stop the run, even through a bug of ours.
        cause = type(error).__name__  # Its text might quote a hidden case.
        finding = Finding(Verdict.GRADER_ERROR, message("grader_failed", cause=cause))
        tasks = [
            TaskResult(task.id, task.title, tuple(mark_all(part, finding) for part in task.parts))
            for task in key.tasks
        ]
    return StudentResult(submission.id, submission.name, tuple(tasks), fingerprint)


def find_work(submission: Submission, key: AnswerKey, others: Sequence[Wanted]) -> tuple[Work, str]:
    """And its fingerprint."""
    contents = submission.read()
    meant = renamed(contents, submission.renames, [name for _, name in submission.choices])
    wanted = [_wanted(task) for task in key.tasks]
    return match(without_handout(meant), wanted, others, submission.choices), contents.fingerprint


def marking_of(work: Work, entry: str, task: Task, runner: Runner) -> Marking:
    program = with_provided(work.files, entry, task)
    own = {p: text for p, text in work.sources.items() if program.files.get(p) is work.files[p]}
    return Marking(runner, program, own, task)


def with_provided(files: dict[str, bytes], entry: str, task: Task) -> Program:
    folder = posixpath.dirname(entry)
    provided = {posixpath.join(folder, name): data for name, data in task.files.items()}
    provided |= {entry: files[entry]}
    names = {name.casefold() for name in provided}
    # An output file from the student's own last run would be appended to, or taken for new.
    stale = {posixpath.join(folder, name) for name in task.written}
    folders = {folder for name in names for folder in _folders(name)}
    rest = {
        path: data
        for path, data in files.items()
        if path not in stale
        and (name := path.casefold()) not in folders
        and names.isdisjoint((name, *_folders(name)))
    }
    return Program(provided | rest, entry, _functions(task))


def _folders(path: str) -> list[str]:
    return [path[:end] for end, character in enumerate(path) if character == "/"]


def _functions(task: Task) -> tuple[str, ...]:
    if not task.reads_programs or not any(
        part.cases[0].is_text for part in task.parts if part.cases
    ):
        return task.functions
    return tuple(name for index in range(len(task.parts)) for name in names_of(task, index))


def _wanted(task: Task) -> Wanted:
    parts = tuple(part.id for part in task.parts)
    return Wanted(
        task.id,
        task.aliases,
        parts,
        task.functions,
        frozenset(task.files),
        tuple(task.starters.values()),
    )


def grade_task(task: Task, work: Work, runner: Runner, explainer: Explainer) -> TaskResult:
    by_entry: dict[str | Unmatched, list[Part]] = {}
    for part in task.parts:
        by_entry.setdefault(work.entries[task.id, part.id], []).append(part)

    results: list[PartResult] = []
    notes: list[Message] = []
    doubts: list[Message] = []
    shown: dict[str, str] = {}
    for entry, parts in by_entry.items():
        if isinstance(entry, Unmatched):
            verdict = Verdict.NOT_GRADED if entry.needs_review else Verdict.MISSING
            results += [mark_all(part, Finding(verdict, entry.cause)) for part in parts]
            continue
        marking = marking_of(work, entry, task, runner)
        with runner.attending(marking.program):
            marked = marking.mark(parts)
            notes += _notes(task, marking, marked, parts)
            notes += _replaced_files(marking.program, work, task)
            doubts += _doubts(work, marking, marked, parts)
            results += (marked := explainer.parts(marking, marked))
        shown |= _used_sources(entry, marking.sources, marked)

    order = [part.id for part in task.parts]
    results.sort(key=lambda part: order.index(part.id))
    notes = list(dict.fromkeys(notes))
    return TaskResult(
        task.id, task.title, tuple(results), tuple(notes), tuple(doubts), tuple(shown.items())
    )


def _doubts(
    work: Work, marking: Marking, marked: list[PartResult], parts: list[Part]
) -> Iterator[Message]:
    program, entry = marking.program, marking.program.entry
    if lost := any(not part.is_full for part in marked if part.groups):
        yield from _replaced_files(program, work, marking.task)
        yield from _unavailable_modules(marking)
    if program.language is Language.JAVA:
        yield from (message("rules_unchecked", part=part.title) for part in parts if part.rules)
    if entry in PASTED_CODE and lost:
        yield message("pasted_code")
    if marking.asked_while_loading:
        yield message("asks_while_loading", file=entry)
    findings = (each for part in marked for each in part.findings)
    if entry in work.untouched or any(each.verdict is Verdict.MISSING for each in findings):
        yield from islice((each for each in work.doubts() if each.key == "unmatched_source"), 1)


def _notes(
    task: Task, marking: Marking, marked: list[PartResult], parts: list[Part]
) -> Iterator[Message]:
    entry = marking.program.entry
    if posixpath.basename(entry) not in (f"{task.id}.py", f"{task.id.title()}.java"):
        yield message("found_as", file=entry, task=task.id)
    if marking.skipped and (place := last_place(marking.skipped, marking.sources)):
        yield message("unguarded", file=place.file, line=place.line)
    verdicts = {finding.verdict for part in marked for finding in part.findings}
    if Verdict.ERROR in verdicts:
        for path in marking.sources:
            folder, name = posixpath.split(path.removesuffix(".py"))
            beside = folder == posixpath.dirname(entry)
            if beside and name in sys.stdlib_module_names and path != entry:
                yield message("hides_library", file=path, module=name)
    is_plain = all(each == Reading() for each in marking.readings.values()) and entry.endswith(
        ".py"
    )
    if (
        is_plain
        and all(part.function for part in parts)
        and Verdict.TIMEOUT in verdicts
        and verdicts <= {Verdict.TIMEOUT, Verdict.SKIPPED}
    ):
        only_loading = Run((), next(c for part in parts for c in part.cases).run.limits, shown=True)
        [outcome] = marking.runner.outcomes(marking.program, [only_loading])
        if outcome.stop in (Stop.TIME, Stop.WALL):
            yield message("slow_to_load", file=entry)


def _replaced_files(program: Program, work: Work, task: Task) -> Iterator[Message]:
    for path, data in work.files.items():
        used = program.files.get(path)
        if used is None and posixpath.basename(path) in task.written:
            continue
        if used is None or (used != data and (decode(used) or used) != (decode(data) or data)):
            yield message("replaced", file=path)


def _unavailable_modules(marking: Marking) -> Iterator[Message]:
    """The name must stand in the source, or it could be a piece of a hidden input."""
    imports = "\n".join(
        line
        for text in marking.sources.values()
        for line in re.findall(r"^[ \t]*(?:from|import) .*", text, re.MULTILINE)
    )
    for name in sorted(marking.missing_modules & set(re.findall(r"\w+", imports))):
        yield message("unavailable_module", module=name)


def _used_sources(entry: str, sources: Sources, marked: list[PartResult]) -> dict[str, str]:
    """The entry, the files that it names, and those in which something went wrong."""
    words = set(re.findall(r"\w+", sources[entry]))
    findings = {finding for part in marked for finding in part.findings}
    places = {f.place for f in findings}.union(*(f.trace.places for f in findings if f.trace))
    places.update(*(part.explanation.places for part in marked if part.explanation))
    files = {place.file for place in places if place}
    return {entry: sources[entry]} | {
        path: text
        for path, text in sources.items()
        if path in files or posixpath.basename(path).partition(".")[0] in words
    }
