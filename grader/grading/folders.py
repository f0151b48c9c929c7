"""Reads the folders `accepted` and `mistakes`, and the comments at the top of their files."""

import re

from grader.execution.model import Program
from grader.grading.reference import Reference, read_tree, with_cells
from grader.languages.imports import with_imports
from grader.languages.registry import is_source, language_of, without_suffix
from grader.text import stem_of
from grader.wording import LANGS, Translated


def files_in(reference: Reference, folder: str) -> dict[str, bytes]:
    files = read_tree(reference.folder / folder)
    return with_cells(files, f"{reference.name}/{folder}", lambda name: True)


def is_model_test(name: str, task: str) -> bool:
    """Returns whether a file stands for the tests that a student hands in."""
    usual = language_of(name).suites.own_tests_file(task)
    return bool(usual) and stem_of(name).startswith(stem_of(usual))


def with_needs(entry: str, source: bytes, beside: dict[str, bytes]) -> dict[str, bytes]:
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
