"""Checks a student's work with the engine that grades it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.errors import GraderError
from grader.grading.matching import Work
from grader.grading.submission import find_work, grade_task, ungraded_task
from grader.key.model import Task
from grader.key.sessions import suite_of
from grader.kinds.registry import solved_parts
from grader.languages.protocol import Language
from grader.languages.registry import LANGUAGES
from grader.reasons import Cause, because
from grader.results.model import UNDECIDED, Finding, StudentResult, TaskResult, Verdict
from grader.selfcheck.files import own_work, root_of
from grader.selfcheck.material import Material
from grader.selfcheck.notices import notices
from grader.text import stem_of, words_in
from grader.wording import Message, Wording, message


def _language(task: Task) -> Language:
    """Returns the language that a task's tests demand, or else the first."""
    suite = suite_of(task)
    return next((each for each in LANGUAGES if suite and each.name == suite.language), LANGUAGES[0])


class Checkup:
    """A check of a file, a folder or a task's id as it is now. Tasks run when asked for."""

    def __init__(self, material: Material, path: Path, words: Wording) -> None:
        self.material, self.path, self.words = material, path, words
        self.notices: dict[Message, None] = {}
        key, folder = material.stored.key, material.folder
        named = [] if path.exists() else [t for t in key.tasks if t.id == str(path)]
        if not (named or path.exists()):
            raise GraderError(words("check_no_path", path=str(path)))
        self._submission = own_work(folder if named else path, folder)
        self.root = folder if named else root_of(path)
        self.work, self._fingerprint = find_work(self._submission, key, ())
        tasks = named or [t for t in key.tasks if path.is_dir() or self._is_about(t)]
        if not tasks:
            names = ", ".join(_language(task).file_name(task.id) for task in key.tasks)
            raise GraderError(words("check_no_task", path=str(path), names=names))
        for task, part in ((t, p) for t in tasks for p in t.parts if not p.groups):
            self.notices[message("check_teacher_only", task=task.title, part=part.title)] = None
        for task in (task for task in tasks if material.is_handout):
            for part in (part for part in task.parts if part not in solved_parts(task)):
                self.notices[message("check_own_tests", task=task.title, part=part.title)] = None
        self.tasks = [task for task in tasks if any(part.groups for part in task.parts)]
        if not self.tasks:
            raise GraderError(words(next(iter(self.notices))))
        self.begun = {t.id for t in self.tasks if any(map(self._is_work, self._entries(t)))}

    def run(self) -> StudentResult:
        tasks = tuple(self.material.runner.each(self.result_of, self.tasks))
        return StudentResult(self._submission.id, self._submission.name, tasks)

    def result_of(self, task: Task) -> TaskResult:
        """Returns a task's explained result, without the parts that only the teacher can judge."""
        if task.id in self.begun:
            graded = grade_task(
                task, self._work_for(task), self.material.runner, further=self.material.further
            )
            for exam in graded.exams:
                self.notices |= dict.fromkeys(notices(exam, self.material.stored))
        else:
            self.notices |= dict.fromkeys(self.work.stray_code())
            files = (entry for entry in self._entries(task) if isinstance(entry, str))
            file = next(files, _language(task).file_name(task.id))
            reason = because(Cause.NO_WORK, "check_not_begun", file=file)
            graded = ungraded_task(task, Finding(Verdict.MISSING, reason))
        result = self.material.explainer.task(graded)
        return replace(result, parts=tuple(part for part in result.parts if part.groups))

    def _is_work(self, entry: str | Finding) -> bool:
        if isinstance(entry, Finding):
            return entry.verdict in UNDECIDED
        return entry not in self.work.untouched

    def _entries(self, task: Task) -> Iterator[str | Finding]:
        return (self.work.entries[task.id, part.id] for part in task.parts)

    @property
    def has_changed(self) -> bool:
        return self._submission.read().fingerprint != self._fingerprint

    def _is_about(self, task: Task) -> bool:
        """Returns whether the file answers a task. An unreadable one does, so that it says why."""
        return any(
            entry.verdict in UNDECIDED and not self.work.sources
            if isinstance(entry, Finding)
            else entry.partition("/")[0] == self.path.name
            for entry in self._entries(task)
        )

    def _work_for(self, task: Task) -> Work:
        """Returns the work without other tasks' files, so that saving those keeps the cache."""
        own = [entry for entry in self._entries(task) if isinstance(entry, str)]
        others = {entry for entry in self.work.entries.values() if isinstance(entry, str)}
        spare = (others | self.work.untouched) - set(own)
        used = words_in("\n".join(t for path, t in self.work.sources.items() if path not in spare))
        while named := {path for path in spare if stem_of(path) in used}:
            spare -= named
            used |= words_in("\n".join(self.work.sources[path] for path in named))
        files = {path: data for path, data in self.work.files.items() if path not in spare}
        sources = {path: text for path, text in self.work.sources.items() if path not in spare}
        return replace(self.work, files=files, sources=sources)
