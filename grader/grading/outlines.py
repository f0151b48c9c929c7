"""What a task's tests ask of a solution, as far as the reference's source tells."""

from dataclasses import replace

from grader.execution.model import Suite
from grader.grading.reference import Reference
from grader.key.model import Task
from grader.key.sessions import suite_of
from grader.languages.registry import is_source, without_suffix
from grader.text import words_in


def with_outline(task: Task, reference: Reference) -> Task:
    """Returns a task that has tests with its landmarks, and with starters if it has none."""
    if (suite := suite_of(task)) is None:
        return task
    words = words_in("\n".join(data.decode(errors="replace") for _, data in suite.files))
    words |= {call.function for part in task.parts for c in part.cases for call in c.run.calls}
    routines = reference.language.reader.routines(reference.source)
    names = (each.owner or each.name for each in routines if each.is_public)
    return replace(
        task,
        landmarks=tuple(dict.fromkeys(name for name in names if name in words)),
        starters=task.starters or _starters(task, reference, suite, words),
    )


def neighbours_of(reference: Reference, suite: Suite) -> dict[str, bytes]:
    """Returns the sources beside the reference's own, which a solution has too."""
    return {
        name: data
        for name, data in reference.files.items()
        if is_source(name) and reference.name_in_tests(name) in suite.neighbours
    }


def _starters(task: Task, reference: Reference, suite: Suite, words: set[str]) -> dict[str, bytes]:
    language = reference.language
    sources = {language.file_name(task.id): reference.source}
    for name, data in neighbours_of(reference, suite).items():
        if without_suffix(name) in words:
            sources[name] = data.decode(errors="replace")
    made = {name: language.suites.starter(source, words) for name, source in sources.items()}
    return {name: text.encode() for name, text in made.items() if text}
