"""Gathers what a run is about: the tasks, the students, their gradebook and the overrides."""

import difflib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from grader.course.model import Course
from grader.course.overrides import read_overrides
from grader.errors import GraderError
from grader.grading.claims import Wanted
from grader.intake.submission import Submission
from grader.languages.registry import is_source, suffix_for
from grader.marks.decisions import Decisions, ambiguity, find, suggestion
from grader.marks.seen import Seen
from grader.platforms.download import open_roster
from grader.platforms.gradebook import paired, read_gradebook
from grader.platforms.protocol import Clues
from grader.results.gradebook import Gradebook
from grader.results.run import Origin, Results
from grader.text import name_key
from grader.wording import Message, message


@dataclass(frozen=True)
class Request:
    source: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    tasks: tuple[str, ...] = ()
    students: tuple[str, ...] = ()

    def like(self, last: Results | None, course: Course) -> "Request":
        """With the last run's files and tasks where none are given, so that marks stay alike."""
        if last is None:
            return self
        origin = last.origin
        if self.tasks and not set(_task_ids(course, self.tasks)) <= set(last.task_ids):
            raise GraderError(
                f"The last run graded only {', '.join(last.task_ids)}, so there is no result of "
                "the others to keep. Grade the whole class, without --student."
            )
        ids = (id_ for text in self.students for id_ in find(text, names_in(last))[0])
        sources = {last.records[id_].source for id_ in ids}
        source = sources.pop() if len(sources) == 1 else origin.source
        return Request(
            self.source or (course.folder / source if source else None),
            self.gradebook or (course.folder / origin.gradebook if origin.gradebook else None),
            self.column or (None if self.gradebook else origin.column),
            origin.tasks,
            self.students,
        )


@dataclass(frozen=True)
class Students:
    platform: str | None
    everyone: list[Submission]
    chosen: list[Submission]
    """Those to grade, with the teacher's choice of files."""
    teams: list[Submission]
    decisions: Decisions
    notices: list[Message]


class Classroom:
    """Reads all that a teacher edits by hand at once, so that no fault waits for the grading."""

    def __init__(self, course: Course, request: Request) -> None:
        self.source = request.source or course.folder / "submissions"
        self._request, self._all_tasks = request, course.settings.tasks
        ids = _task_ids(course, request.tasks)
        self.others = [
            Wanted(task.id, task.aliases, tuple(part.id for part in task.parts))
            for task in self._all_tasks
            if ids and task.id not in ids
        ]
        tasks = tuple(task for task in self._all_tasks if not ids or task.id in ids)
        self.course = replace(course, settings=course.settings.model_copy(update={"tasks": tasks}))
        """With only the tasks to grade."""
        self._overrides = read_overrides(course)
        self.seen = Seen(course.folder, self._overrides)
        self.gradebook: Gradebook | None = None
        if request.gradebook:
            column, by_task = request.column, bool(self.others)
            self.gradebook = read_gradebook(request.gradebook, self.course, column, by_task)
        elif request.column:
            raise GraderError(
                "--column chooses a column of a gradebook; name one with --gradebook."
            )

    @property
    def origin(self) -> Origin:
        book, tasks = self._request.gradebook, self.course.settings.tasks
        return Origin(
            self._portable(self.source),
            self._portable(book) if book else "",
            self._request.column or "",
            tuple(task.id for task in tasks) if self.others else (),
        )

    @contextmanager
    def students(self, earlier: Sequence[Submission] = ()) -> Iterator[Students]:
        """`earlier` are students of the last run who are kept, and need not be in the download."""
        names = {name_key(name) for task in self._all_tasks for name in (task.id, *task.aliases)}
        with open_roster(self.source, Clues(names, is_source, suffix_for)) as roster:
            everyone, teams = roster.submissions, []
            notices = [message("stray", file=name) for name in roster.strays]
            if self.gradebook:
                pairing = paired(roster, self.gradebook, self.source)
                everyone, teams = pairing.submissions, pairing.teams
                notices += pairing.notices
            tasks = self.course.settings.tasks
            targets = [f"{task.id}.{part.id}" for task in tasks for part in task.parts]
            known = {each.id: each for each in (*earlier, *everyone)}
            decisions = Decisions(
                self._overrides,
                list(known.values()),
                {*targets, *(task.id for task in tasks)},
                self.seen.knows,
            )
            chosen = self._chosen(everyone)
            teams = [team for team in teams if any(each.team == team.name for each in chosen)]
            yield Students(
                platform=roster.platform,
                everyone=everyone,
                chosen=list(map(decisions.work_of, chosen)),
                teams=list(map(decisions.work_of, teams)),
                decisions=decisions,
                notices=notices + decisions.notices,
            )

    def _chosen(self, everyone: list[Submission]) -> list[Submission]:
        wanted: set[str] = set()
        for text in self._request.students:
            ids, team = find(text, everyone)
            if not ids:
                advice = suggestion(text, everyone)
                raise GraderError(f"{self.source}: holds no student `{text}`{advice}")
            if len(ids) > 1 and not team:
                raise GraderError(f"{self.source}: {ambiguity(text, ids)}")
            wanted.update(ids)
        return [each for each in everyone if not wanted or each.id in wanted]

    def _portable(self, path: Path) -> str:
        whole, folder = Path(os.path.realpath(path)), self.course.folder
        return (whole.relative_to(folder) if whole.is_relative_to(folder) else whole).as_posix()


def names_in(run: Results | None) -> list[Submission]:
    """Returns a run's students by name only, without their work."""
    students = run.students if run else ()
    return [Submission(s.id, s.name, tuple, team=s.team, absent=True) for s in students]


def _task_ids(course: Course, typed: Sequence[str]) -> list[str]:
    tasks = course.settings.tasks
    known = {name_key(name): task.id for task in tasks for name in (task.id, *task.aliases)}
    names = [name.strip() for text in typed for name in text.split(",")]
    for name in names:
        if name_key(name) not in known:
            ids = [task.id for task in tasks]
            close = difflib.get_close_matches(name, ids, 1)
            advice = f"did you mean `{close[0]}`?" if close else f"it has {', '.join(ids)}"
            raise GraderError(f"The course has no task `{name}`; {advice}")
    return [known[name_key(name)] for name in names]
