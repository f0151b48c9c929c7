"""Finds which of a student's files a decision on a task rests on."""

import hashlib
import posixpath
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from grader.grading.wanted import Wanted
from grader.grading.matching import Work
from grader.grading.submission import find_work
from grader.intake.submission import Submission
from grader.key.model import AnswerKey
from grader.languages.imports import with_imports
from grader.languages.registry import language_of
from grader.log import logged_failure
from grader.marks.digests import digest_of
from grader.results.model import StudentResult, TaskFiles, TaskResult
from grader.text import name_key, stem_of, words_in


def with_task_files(
    student: StudentResult, submission: Submission, key: AnswerKey, others: Sequence[Wanted]
) -> StudentResult:
    """Returns the result with the digests of each task's files."""
    found = [TaskFiles(student.fingerprint)] * len(student.tasks)
    try:
        work, fingerprint = find_work(submission, key, others)
        names = {task.id: (task.id, *task.aliases) for task in key.tasks}
        names |= {task.id: (task.id, *task.aliases) for task in others}
        named = {task: _named(work, task, own) for task, own in names.items()}
        if work.files and fingerprint == student.fingerprint:
            chosen = [target for target, _ in submission.choices]
            found = [_files(work, task, named, chosen, fingerprint) for task in student.tasks]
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


def _named(work: Work, task: str, names: Collection[str]) -> set[str]:
    """Returns the files that were graded for a task, or have its name or lie in its folder."""
    graded = {e for (id_, _), e in work.entries.items() if id_ == task and isinstance(e, str)}
    keys = set(map(name_key, names))

    def has_name(path: str) -> bool:
        steps = map(stem_of, path.split("/"))
        words = (word for step in steps for word in (step, *words_in(step.replace("_", " "))))
        return not keys.isdisjoint(map(name_key, words))

    return graded | set(filter(has_name, work.files))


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
