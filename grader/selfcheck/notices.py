"""Warns of what works here, and may not on the machine that grades."""

from collections.abc import Iterator

from grader.execution.model import Stop
from grader.execution.packages import find_packages
from grader.grading.disclosure import Judged
from grader.grading.exam import Exam
from grader.key.file import StoredKey
from grader.key.model import SLOWER
from grader.kinds.trial import PASSED
from grader.languages.registry import without_suffix
from grader.results.places import with_cell
from grader.text import version_numbers
from grader.wording import Message, message


def notices(exam: Exam, stored: StoredKey) -> Iterator[Message]:
    """Yields warnings about a language's version, a package, or the time limit."""
    yield from _versions(exam, stored)
    yield from _packages(exam, stored)
    for part in exam.parts:
        if any(_is_tight(exam.done[case]) for case in part.counted):
            yield message("check_near_limit", task=exam.task.title, part=part.title)


def _versions(exam: Exam, stored: StoredKey) -> Iterator[Message]:
    language, solution = exam.language, exam.solution
    if not stored.versions or not (ours := exam.runner.version(language.name)):
        return
    if (theirs := stored.versions.get(language.name)) is None:
        yield message("check_no_language", language=language.name)
    elif version_numbers(ours := language.short_version(ours)) > version_numbers(theirs):
        there = {"language": language.name, "theirs": theirs}
        yield message("check_newer", ours=ours, **there)
        if line := language.reader.too_new(solution.source, theirs):
            said = message("check_too_new", file=solution.program.entry, line=line, **there)
            yield with_cell(said, solution.source)


def _packages(exam: Exam, stored: StoredKey) -> Iterator[Message]:
    """Yields what the course lacks, even if it is imported on a path that no case takes."""
    program, reader = exam.solution.program, exam.language.reader
    own = {without_suffix(step) for path in program.files for step in path.split("/")}
    allowed = own.union(find_packages(stored.packages).origins)
    for name in sorted(reader.packages(exam.solution.source) - allowed):
        if not reader.is_library(name):
            yield message("check_package", module=name, file=program.entry)


def _is_tight(judged: Judged) -> bool:
    """Returns whether a case passed only because a self-check gives more time."""
    if judged.trial is None or judged.judgement.finding != PASSED:
        return False
    outcome = judged.trial.outcome
    return outcome.stop is Stop.ENDED and outcome.cpu > judged.case.run.limits.time / SLOWER
