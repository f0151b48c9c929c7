"""What a task's tests ask of a solution, as far as the reference's source tells."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from grader.execution.model import Suite
from grader.grading.reference import SOLUTION, Reference
from grader.key.model import Part, Task
from grader.key.sessions import suite_of
from grader.languages.registry import is_source
from grader.text import stem_of, words_in


def with_outline(task: Task, reference: Reference) -> Task:
    """Returns a task that has tests with its landmarks, and with starters if it has none."""
    if (suite := suite_of(task)) is None:
        return task
    words = words_in("\n".join(data.decode(errors="replace") for _, data in suite.files))
    words |= {call.function for part in task.parts for c in part.cases for call in c.run.calls}
    routines = reference.language.reader.routines(reference.source)
    names = dict.fromkeys(each.owner or each.name for each in routines if each.is_public)
    parts = _with_landmarks(task, [name for name in names if name in words])
    starters = task.starters or _starters(task, reference, suite, words)
    return replace(task, parts=tuple(parts), starters=starters)


def _with_landmarks(task: Task, names: list[str]) -> Iterator[Part]:
    """Gives a name to the parts whose tests have it, or else to all: a fixture then uses it."""
    said = {
        part: words_in("\n".join(case.source for case in part.cases)) | {part.function}
        for part in task.parts
    }
    anywhere = set().union(*said.values())
    for part in task.parts:
        own = [name for name in names if name in said[part] or name not in anywhere] or names
        yield replace(part, landmarks=tuple(own)) if any(c.run.test for c in part.cases) else part


def neighbours_of(reference: Reference, suite: Suite) -> dict[str, bytes]:
    """Returns the sources beside the reference's own, which a solution has too."""
    return {
        name: data
        for name, data in reference.files.items()
        if is_source(name) and name != reference.solution
        if reference.name_in_tests(name) in suite.neighbours
    }


def _starters(task: Task, reference: Reference, suite: Suite, words: set[str]) -> dict[str, bytes]:
    language = reference.language
    entry = posixpath.basename(reference.solution)
    is_named = stem_of(entry).casefold() != stem_of(SOLUTION)
    sources = {entry if is_named else language.file_name(task.id): reference.source}
    for name, data in neighbours_of(reference, suite).items():
        if stem_of(name) in words:  # A compiler finds a file wherever it lies.
            sources[name if language.runs_top_level else posixpath.basename(name)] = data.decode(
                errors="replace"
            )
    made = {name: language.suites.starter(source, words) for name, source in sources.items()}
    return {name: text.encode() for name, text in made.items() if text}
