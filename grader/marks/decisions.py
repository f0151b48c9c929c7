"""Finds out whom each entry of `overrides.yaml` is about."""

import difflib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from grader.course.model import Course
from grader.course.overrides import OVERRIDES_FILE, TOTAL, Override
from grader.errors import CourseError, Problem
from grader.intake.names import name_words, named
from grader.intake.submission import Submission
from grader.marks.seen import Seen
from grader.reasons import Cause, because
from grader.wording import Message, message


class Decisions:
    def __init__(
        self, course: Course, entries: list[Override], students: dict[str, Submission], seen: Seen
    ) -> None:
        self.notices: list[Message] = []
        self._students, self._seen = students, seen
        self._own: dict[str, Override] = {}
        self._of_team: dict[str, Override] = {}
        self._lenders: dict[str, Submission] = {}
        self._problems: list[Problem] = []
        for override in entries:
            self._place(_narrowed(override, course))
        if self._problems:
            raise CourseError(self._problems)

    def about(self, student: Submission) -> list[Override]:
        """Returns the entry for a student's team, and then their own."""
        entries = (self._of_team.get(student.team), self._own.get(student.id))
        return list(filter(None, entries))

    def word_on(self, student: Submission) -> Override:
        """Returns all that the teacher says of a student. Their own entry wins over the team's."""
        whole = Override("", 0)
        for each in self.about(student):
            # A member's own points for a part must not be hidden by the team's for the whole.
            own = each.points
            whole.points = {
                target: points
                for target, points in whole.points.items()
                if not any(target == TOTAL or name.startswith(target + ".") for name in own)
            } | own
            whole.files |= each.files
            whole.comment = "\n".join(filter(None, (whole.comment, each.comment)))
            whole.extension = each.extension or whole.extension
            whole.handed_in = each.handed_in or whole.handed_in
            whole.work_of = each.work_of or whole.work_of
        return whole

    def work_of(self, student: Submission) -> Submission:
        """Returns the submission as the teacher wants it graded."""
        choices = self.word_on(student).files
        lender = self._lender_of(student)
        if lender and lender.absent:
            doubt = because(Cause.DOWNLOAD, "no_shared_work")
            student = replace(student, doubts=(*student.doubts, doubt))
        elif lender:
            choices = self.word_on(lender).files | choices
            student = replace(
                student,
                entries=lender.entries,
                renames=lender.renames,
                hand_in=lender.hand_in,
                absent=False,
                doubts=lender.doubts,
                notes=(*lender.notes, message("shared_work")),
            )
        return replace(student, choices=tuple(choices.items()))

    def _lender_of(self, student: Submission) -> Submission | None:
        """Returns whose work counts, following `work_of` past members who have none either."""
        lender, asked = self._lenders.get(student.id), set()
        while lender and lender.absent and lender.id not in asked:
            asked.add(lender.id)
            lender = self._lenders.get(lender.id, lender)
        return lender

    def _place(self, override: Override) -> None:
        ids, team = find(override.student, self._students.values())
        if len(ids) > 1 and not team:
            self._report(override, ambiguity(override.student, ids))
        elif not ids:
            is_weighty = override.points or override.files or override.work_of
            if is_weighty and not self._seen.knows(override):
                advice = suggestion(override.student, self._students.values())
                self._report(override, f"`{override.student}` is nobody in this class{advice}")
            else:
                place = {"file": OVERRIDES_FILE, "line": override.line}
                self.notices.append(message("override_unused", name=override.student, **place))
        else:
            entries = self._of_team if team else self._own
            if (first := entries.setdefault(team or ids[0], override)) is not override:
                self._report(override, f"`{override.student}` has an entry in line {first.line}")
            if override.work_of:
                self._lend(override, ids)

    def _lend(self, override: Override, ids: list[str]) -> None:
        lenders, team = find(override.work_of, self._students.values())
        if not lenders or (len(lenders) > 1 and not team):
            self._report(override, f"`work_of` must name one student, not `{override.work_of}`")
        else:
            self._lenders |= dict.fromkeys(ids, self._students[lenders[0]])

    def _report(self, override: Override, cause: str) -> None:
        self._problems.append(Problem(OVERRIDES_FILE, override.line, cause))


def find(text: str, students: Iterable[Submission]) -> tuple[list[str], str]:
    """Returns the ids that a teacher's text may mean, and the team if that is what it names."""
    known, teams = {}, defaultdict(list)
    for student in students:
        known[student.id] = student.names
        teams[student.team].append(student.id)
    if ids := named(text, known):
        return ids, ""
    found = [team for team in teams if team and name_words(team) == name_words(text)]
    found = [text] if text in found else found
    return [id_ for team in found for id_ in teams[team]], found[0] if len(found) == 1 else ""


def ambiguity(text: str, ids: list[str]) -> str:
    return f"`{text}` fits several students; use the id: {', '.join(ids)}"


def suggestion(text: str, students: Iterable[Submission]) -> str:
    """Returns the end of a message about an unknown name, with a close one if there is any."""
    names = [name for student in students for name in (student.id, student.name)]
    close = difflib.get_close_matches(text, names, 1)
    close = close or [name for name in names if text.casefold() in name.casefold()]
    return f"; did you mean `{close[0]}`?" if close else "; give the full name or the id"


def _narrowed(override: Override, course: Course) -> Override:
    """Returns the entry without the tasks that are not graded now."""
    tasks = course.settings.tasks
    targets = {TOTAL, *(t.id for t in tasks), *(f"{t.id}.{p.id}" for t in tasks for p in t.parts)}
    return replace(
        override,
        points={target: each for target, each in override.points.items() if target in targets},
        files={target: each for target, each in override.files.items() if target in targets},
    )
