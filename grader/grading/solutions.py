"""The teacher's other solutions to a task: accepted ones, and mistakes."""

import re
from collections.abc import Iterator, Sequence

from grader.execution.model import Program
from grader.grading.exam import Exam
from grader.grading.outlines import neighbours_of
from grader.grading.reference import Reference, read_tree
from grader.grading.runner import Runner
from grader.grading.submission import with_provided
from grader.key.model import Part, Task
from grader.key.sessions import suite_of
from grader.kinds.registry import kind_of
from grader.languages.imports import with_imports
from grader.languages.registry import is_source, language_of, without_suffix
from grader.wording import LANGS, Translated

TIME_TO_SPARE = 3
"""The time limit must be so many times what an accepted solution needs."""


def solutions(reference: Reference, folder: str, task: Task) -> Iterator[tuple[str, Program]]:
    """Yields each file of `accepted` or `mistakes` by its path, as a program."""
    beside = reference.files if folder == "mistakes" else {}
    suite = suite_of(task)
    neighbours = neighbours_of(reference, suite) if suite else {}
    needs_calls = all(kind_of(task, part).needs_calls for part in task.parts if part.groups)
    for name, source in read_tree(reference.folder / folder).items():
        entry, language = name.rpartition("/")[2], language_of(name)
        can_answer = language.reader.may_be_entry(entry) and (language.has_calls or not needs_calls)
        if is_source(name) and can_answer:
            files = neighbours | _with_needs(entry, source, beside)
            yield f"{reference.name}/{folder}/{name}", with_provided(files, entry, task)


def _with_needs(entry: str, source: bytes, beside: dict[str, bytes]) -> dict[str, bytes]:
    """Returns a solution with the reference's data, and the modules that it imports or quotes."""
    quoted = language_of(entry).reader.strings(source.decode(errors="replace"))
    named = (n for n in beside if is_source(n) and quoted & {n, without_suffix(n)})
    data = {n: d for n, d in beside.items() if not is_source(n) and not n.endswith(".md")}
    return data | with_imports(beside | {entry: source}, entry, *named)


def source_of(program: Program) -> str:
    return program.files[program.entry].decode(errors="replace")


def header(program: Program, name: str) -> str:
    """Returns what a comment such as `# parts: mean` says. Indented comments continue it."""
    pattern = rf"^(?:#|//)[ \t]*{name}:(.*(?:\n(?:#|//)[ \t]{{2,}}(?!\w+:)\S.*)*)"
    found = re.search(pattern, source_of(program), re.MULTILINE)
    return re.sub(r"\s*\n(#|//)\s*", " ", found[1]).strip() if found else ""


def hint_of(program: Program) -> str | None:
    texts = {lang: text for lang in LANGS if (text := header(program, lang))}
    return Translated(texts) if texts else None


def named_parts(program: Program) -> list[str]:
    return header(program, "parts").replace(",", " ").split()


def teachers_exam(
    program: Program, task: Task, runner: Runner, parts: Sequence[Part], as_stated: bool = False
) -> Exam:
    sources = {program.entry: source_of(program)}
    return Exam(runner, program, sources, task, parts=parts, as_stated=as_stated)
