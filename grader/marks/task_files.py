"""Finds which of a student's files a decision on a task rests on."""

import hashlib
import posixpath
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from grader.grading.matching import Work
from grader.grading.names import Names
from grader.intake.submission import Submission
from grader.languages.imports import with_imports
from grader.languages.registry import language_of
from grader.log import logged_failure
from grader.marks.digests import digest_of
from grader.results.model import StudentResult, TaskFiles, TaskResult
from grader.text import stem_of


def with_task_files(
    student: StudentResult, submission: Submission, work: Work | None, names: Names
) -> StudentResult:
    """Returns the result with the digests of each task's files."""
    found = [TaskFiles(student.fingerprint)] * len(student.tasks)
    try:
        if work and work.files:
            by_task, chosen = _by_task(work, names), [target for target, _ in submission.choices]
            found = [_files(work, t, by_task, chosen, student.fingerprint) for t in student.tasks]
    except Exception as error:  # Then any change to the submission reopens a decision.
        logged_failure(error)
    tasks = (replace(task, files=files) for task, files in zip(student.tasks, found, strict=True))
    return replace(student, tasks=tuple(tasks))


def _files(
    work: Work, task: TaskResult, named: dict[str, set[str]], chosen: list[str], whole: str
) -> TaskFiles:
    own = _with_helpers(work, named[task.id])
    readmes = {path for path in work.files if stem_of(path).casefold() == "readme"}
    readmes -= work.sources.keys()
    if _may_lie_anywhere(work, task, chosen):
        of_tasks = (_with_helpers(work, paths) for paths in named.values())
        own |= work.files.keys() - set().union(*of_tasks)
    is_read = any(not part.groups for part in task.parts)
    return TaskFiles(
        whole,
        own=_digest(work, own - readmes),
        readme=_digest(work, readmes) if readmes and is_read else "",
    )


def _by_task(work: Work, names: Names) -> dict[str, set[str]]:
    """Returns the files that may be graded for each task, or have its name or lie in its folder."""
    found: dict[str, set[str]] = defaultdict(set)
    for path in work.files:
        if task := names.place(path).task:
            found[task].add(path)
    for (task, part), entry in work.entries.items():
        ranking = work.rankings.get((task, part))
        found[task].update(work.files.keys() & {entry, *(ranking.claims if ranking else ())})
    return found


def _with_helpers(work: Work, paths: set[str]) -> set[str]:
    """Returns the files with the sources that they import, and the data that those name."""
    sources = {path: work.files[path] for path in work.sources}
    used = with_imports(sources, *sorted(paths & sources.keys()))
    code = "\n".join(work.sources[path] for path in used).casefold()
    data = work.files.keys() - sources.keys()
    return {*paths, *used, *(p for p in data if posixpath.basename(p).casefold() in code)}


def _may_lie_anywhere(work: Work, task: TaskResult, chosen: list[str]) -> bool:
    """Returns whether a person had to find or read the work, or a linker takes any file."""
    entries = [work.entries[task.id, part.id] for part in task.parts]
    is_plain = all(isinstance(each, str) and language_of(each).has_calls for each in entries)
    is_chosen = any(target.partition(".")[0] in ("", task.id) for target in chosen)
    return bool(task.reviews) or is_chosen or not is_plain


def _digest(work: Work, paths: Iterable[str]) -> str:
    """Returns a digest of contents alone, as platforms and zips change names."""
    return digest_of(sorted({hashlib.sha256(work.files[path]).hexdigest() for path in paths}))
