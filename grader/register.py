"""Collects a run's results: those that are graded now, and those that are kept from the last."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from grader.classroom import Classroom, Students
from grader.exports.feedback_zip import feedback_name
from grader.history.kept import kept_student
from grader.history.last_run import LastRun
from grader.intake.platforms import moodle
from grader.intake.submission import Submission
from grader.judging.record import Record
from grader.judging.results import Results, StudentResult
from grader.settling.settle import Settling
from grader.wording import Message, message


class Register:
    def __init__(self, room: Classroom, students: Students, last: LastRun | None) -> None:
        self._room, self._students = room, students
        self._source = room.origin.source
        earlier = last.records if last else {}
        self._settling = Settling(room.course, students.decisions, room.seen, earlier)
        self._results: dict[str, StudentResult] = {}
        self._records: dict[str, Record] = {}
        self._team_pages: list[tuple[str, StudentResult]] = []
        self._team_files = {team.name: feedback_name(team) for team in students.teams}
        self._notices = list(students.notices)

    def keep(self, last: LastRun) -> None:
        """Takes over everyone of the last run who is not graded now."""
        known = {each.id: each for each in (*last.students, *self._students.everyone)}
        seats = {seat.number for seat in self._room.gradebook.seats} if self._room.gradebook else ()
        chosen = {each.id for each in self._students.chosen}
        for id_ in last.entries.keys() - chosen:
            student = self._results[id_] = kept_student(last, id_, self._room.course.settings.tasks)
            record, now = last.records[id_], known[id_]
            if not record.row and now.is_listed and now.number in seats:
                record = replace(record, row=now.number)
            self._records[id_] = record
            if not self._settling.is_current(now, student, record):
                self._notices.append(message("kept_outdated"))
        for each in self._students.everyone:
            if each.id not in chosen and self._has_new_work(each, last):
                self._notices.append(message("work_not_graded", name=each.name))

    def add(self, submission: Submission, graded: StudentResult) -> StudentResult | None:
        """None for a team, whose members come first."""
        student = self._settling.settle(submission, graded, bool(self._students.platform))
        if not submission.id:
            self._add_team(student)
            return None
        record = replace(self._settling.record(submission, student), source=self._source)
        if self._students.platform == moodle.NAME and not submission.absent:
            own = feedback_name(submission)
            name = own or self._team_files.get(submission.team, "")
            record = replace(record, feedback=name, is_team_page=not own)
            self._notices += [] if name else [message("no_feedback_file", name=student.name)]
        self._results[student.id], self._records[student.id] = student, record
        return student

    def results(self, confined: bool, warnings: Iterable[Message]) -> Results:
        course = self._room.course
        notices = [*self._notices, *self._settling.notices, *self._unanswered(), *warnings]
        try:
            self._room.seen.save()
        except OSError as error:
            notices.append(message("seen_unsaved", cause=error.strerror))
        students = sorted(self._results.values(), key=lambda s: (s.name.casefold(), s.name, s.id))
        return Results(
            course.title,
            course.settings.lang,
            tuple(students),
            confined,
            tuple(dict.fromkeys(notices)),
            self._students.platform,
            self._records,
            self._room.origin,
            self._room.gradebook,
            tuple(self._team_pages),
        )

    def _unanswered(self) -> Iterator[Message]:
        """Another week's download, or a forgotten `--task`, would cost everyone points."""
        present = [each.tasks for each in self._results.values() if not each.absent]
        if self._students.platform and len(present) > 1:
            for tasks in zip(*present, strict=True):
                if all(task.why_missing for task in tasks):
                    yield message("task_unanswered", task=tasks[0].id)

    def _has_new_work(self, student: Submission, last: LastRun) -> bool:
        student = self._students.decisions.work_of(student)
        if student.absent or student.id not in last.records:
            return not student.absent
        then = last.records[student.id].tasks[last.tasks[0]].work
        return bool(then) and then != student.read().fingerprint

    def _add_team(self, team: StudentResult) -> None:
        """Moodle gives every member the same file, so it holds nothing about any one of them."""
        members = (each for each in self._results.values() if each.team == team.name)
        if any((each.points, each.review) != (team.points, team.review) for each in members):
            team = replace(team, notes=(*team.notes, message("team_page")))
        if name := self._team_files[team.name]:
            self._team_pages.append((name, team))
