"""Checks a student's work with the engine that grades it."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.errors import GraderError
from grader.intake.matching import Unmatched, Work
from grader.judging.grading import find_work, grade_task
from grader.judging.key import Task
from grader.judging.marking import Marking, mark_all
from grader.judging.results import Finding, PartResult, StudentResult, TaskResult, Verdict
from grader.selfcheck.files import own_work, root_of
from grader.selfcheck.material import Material
from grader.selfcheck.notices import notices
from grader.wording import Message, Wording, message


@dataclass
class Checkup:
    """A check of the work at `path` as it is now. Tasks run when they are asked for."""

    material: Material
    path: Path
    """A file or folder, or the id of a task."""
    words: Wording
    notices: dict[Message, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        key, folder = self.material.key, self.material.folder
        named = [] if self.path.exists() else [t for t in key.tasks if t.id == str(self.path)]
        if not (named or self.path.exists()):
            raise GraderError(self.words("check_no_path", path=str(self.path)))
        self._submission = own_work(folder if named else self.path, folder)
        self.root = folder if named else root_of(self.path)
        self.work, self._fingerprint = find_work(self._submission, key, ())
        tasks = named or [t for t in key.tasks if self.path.is_dir() or self._is_about(t)]
        if not tasks:
            names = ", ".join(f"{task.id}.py" for task in key.tasks)
            raise GraderError(self.words("check_no_task", path=str(self.path), names=names))
        for task, part in ((t, p) for t in tasks for p in t.parts if not p.groups):
            self.notices[message("check_teacher_only", task=task.title, part=part.title)] = None
        self.tasks = [task for task in tasks if any(part.groups for part in task.parts)]
        if not self.tasks:
            raise GraderError(self.words(next(iter(self.notices))))

    def run(self) -> StudentResult:
        tasks = tuple(self.material.runner.each(self.result_of, self.tasks))
        return StudentResult(self._submission.id, self._submission.name, tasks)

    def result_of(self, task: Task) -> TaskResult:
        if self.is_begun(task):
            result = grade_task(task, self._work_for(task), self.material.runner, self)
        else:
            strays = (each for each in self.work.doubts() if each.key == "unmatched_source")
            self.notices |= dict.fromkeys(strays)
            finding = Finding(Verdict.MISSING, self.how_to_begin(task))
            result = TaskResult(
                task.id, task.title, tuple(mark_all(p, finding) for p in task.parts)
            )
        parts = tuple(part for part in result.parts if part.groups)
        return self.material.explainer.task(task, replace(result, parts=parts))

    def is_begun(self, task: Task) -> bool:
        return any(
            entry.needs_review if isinstance(entry, Unmatched) else entry not in self.work.untouched
            for entry in self.entries(task)
        )

    def how_to_begin(self, task: Task) -> Message:
        files = (entry for entry in self.entries(task) if isinstance(entry, str))
        return message("check_not_begun", file=next(files, f"{task.id}.py"))

    def entries(self, task: Task) -> Iterator[str | Unmatched]:
        return (self.work.entries[task.id, part.id] for part in task.parts)

    @property
    def has_changed(self) -> bool:
        return self._submission.read().fingerprint != self._fingerprint

    def parts(self, marking: Marking, marked: list[PartResult]) -> list[PartResult]:
        """As an `Explainer`, which also takes notes."""
        self.notices |= dict.fromkeys(notices(marking, marked, self.material))
        return self.material.explainer.parts(marking, marked)

    def task(self, task: Task, result: TaskResult) -> TaskResult:
        return result

    def _is_about(self, task: Task) -> bool:
        """A file that cannot be read is about every task, as each of them will say why."""
        return any(
            entry.needs_review and not self.work.sources
            if isinstance(entry, Unmatched)
            else entry.partition("/")[0] == self.path.name
            for entry in self.entries(task)
        )

    def _work_for(self, task: Task) -> Work:
        """Without other tasks' files, so that saving one of those leaves this task in the cache."""
        own = [entry for entry in self.entries(task) if isinstance(entry, str)]
        others = {entry for entry in self.work.entries.values() if isinstance(entry, str)}
        spare = (others | self.work.untouched) - set(own)
        used = _words([text for path, text in self.work.sources.items() if path not in spare])
        while named := {path for path in spare if _stem(path) in used}:
            spare -= named
            used |= _words([self.work.sources[path] for path in named])
        files = {path: data for path, data in self.work.files.items() if path not in spare}
        sources = {path: text for path, text in self.work.sources.items() if path not in spare}
        return replace(self.work, files=files, sources=sources)


def _words(sources: Sequence[str]) -> set[str]:
    return {word for text in sources for word in re.findall(r"\w+", text)}


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]
