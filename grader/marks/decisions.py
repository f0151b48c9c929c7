"""Finds out whom each entry of `overrides.yaml` is about."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from grader.course.overrides import OVERRIDES_FILE, TOTAL, Override
from grader.errors import CourseError, Problem
from grader.intake.names import name_words, named
from grader.intake.submission import Submission
from grader.reasons import Cause, because
from grader.wording import Message, message


class Decisions:
    def __init__(
        self,
        overrides: Iterable[Override],
        students: Sequence[Submission],
        targets: Collection[str],
        was_known: Callable[[Override], bool],
    ) -> None:
        """`targets` are the tasks and parts that are graded now."""
        self.notices: list[Message] = []
        self._students = {student.id: student for student in students}
        self._own: dict[str, Override] = {}
        self._of_team: dict[str, Override] = {}
        self._lenders: dict[str, Submission] = {}
        self._problems: list[Problem] = []
        for override in overrides:
            self._place(_narrowed(override, {TOTAL, *targets}), was_known)
        if self._problems:
            raise CourseError(self._problems)

    def about(self, student: Submission) -> list[Override]:
        """The team's entry first, as the student's own one wins."""
        entries = (self._of_team.get(student.team), self._own.get(student.id))
        return list(filter(None, entries))

    def work_of(self, student: Submission) -> Submission:
        """The submission as the teacher wants it graded."""
        choices = merged(self.about(student)).files
        lender = self._lender_of(student)
        if lender and lender.absent:
            student = replace(
                student, doubts=(*student.doubts, because(Cause.DOWNLOAD, "no_shared_work"))
            )
        elif lender:
            choices = merged(self.about(lender)).files | choices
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
        """`work_of` may name a member who has no work either, and a `work_of` of their own."""
        lender, asked = self._lenders.get(student.id), set()
        while lender and lender.absent and lender.id not in asked:
            asked.add(lender.id)
            lender = self._lenders.get(lender.id, lender)
        return lender

    def _place(self, override: Override, was_known: Callable[[Override], bool]) -> None:
        ids, team = find(override.student, self._students.values())
        if len(ids) > 1 and not team:
            self._report(override, ambiguity(override.student, ids))
        elif not ids:
            if (override.points or override.files or override.work_of) and not was_known(override):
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
    """The ids that a teacher's text may mean, and the team if that is what it names."""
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
    names = [name for student in students for name in (student.id, student.name)]
    close = difflib.get_close_matches(text, names, 1)
    close = close or [name for name in names if text.casefold() in name.casefold()]
    return f"; did you mean `{close[0]}`?" if close else "; give the full name or the id"


def merged(overrides: Sequence[Override]) -> Override:
    whole = Override("", 0)
    for each in overrides:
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


def _narrowed(override: Override, targets: Collection[str]) -> Override:
    return replace(
        override,
        points={target: each for target, each in override.points.items() if target in targets},
        files={target: each for target, each in override.files.items() if target in targets},
    )
