"""Says whose marks differ from the last run's, and what made them differ."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.history.last_run import LastRun, Standing
from grader.judging.record import Basis, Record
from grader.judging.results import Results, StudentResult
from grader.wording import Message, message

_CAUSES = ("submission", "course", "override", "gradebook", "unknown", "rerun")


class Change(NamedTuple):
    id: str
    name: str
    before: Standing | None
    after: Standing | None
    causes: tuple[str, ...]
    tasks: tuple[str, ...] = ()
    """Those whose points differ."""

    def describe(self, name: str) -> Message:
        causes = message(f"cause_{self.causes[0]}")
        for cause in self.causes[1:]:
            causes = message("cause_and", one=causes, other=message(f"cause_{cause}"))
        if self.tasks:
            causes = message("cause_in", causes=causes, tasks=", ".join(self.tasks))
        before, after = _describe(self.before), _describe(self.after)
        return message("change", name=name, before=before, after=after, causes=causes)


def changes_since(last: LastRun | None, results: Results) -> list[Change] | None:
    """None if there is no run of this class and these tasks to compare with."""
    if last is None or last.entries.keys().isdisjoint(each.id for each in results.students):
        return None
    known = {task for record in last.records.values() for task in record.tasks}
    if results.origin.tasks and known.isdisjoint(results.origin.tasks):
        return None
    found = [change for each in results.students if (change := _change(last, results, each))]
    ids = {each.id for each in results.students}
    return found + [
        Change(id_, entry["name"], last.standings[id_], None, ("submission",))
        for id_, entry in last.entries.items()
        if id_ not in ids and not last.standings[id_].blank
    ]


def tasks_left_out(last: LastRun | None, results: Results) -> list[str]:
    """Those that counted in the last run, and that `--task` leaves out of this one's marks."""
    asked = results.origin.tasks
    return [task for task in last.tasks if task not in asked] if last and asked else []


def _change(last: LastRun, results: Results, student: StudentResult) -> Change | None:
    points, most = float(student.points), float(student.max_points)
    after = Standing(
        points, most, student.needs_review, student.mark, student.absent, student.blank
    )
    if student.id not in last.standings:
        is_news = not student.blank
        return Change(student.id, student.name, None, after, ("submission",)) if is_news else None
    before, then, now = (
        last.standings[student.id],
        last.records[student.id],
        results.records[student.id],
    )
    shared = [task for task in student.tasks if task.id in then.tasks]
    differing = [task.id for task in shared if then.tasks[task.id].points != float(task.points)]
    is_same_set = last.tasks == [task.id for task in student.tasks]
    if not is_same_set and (last.origin.tasks or results.origin.tasks):
        # Totals of different tasks say nothing, so only the tasks of both runs are compared.
        if not differing:
            return None
        most = float(sum(task.max_points for task in shared))
        before, after = (
            Standing(sum(each.tasks[t.id].points for t in shared), most, False, None, False, False)
            for each in (then, now)
        )
    if before == after and not differing:
        return None
    pairs = [(then.tasks[id_], now.tasks[id_]) for id_ in differing or [t.id for t in shared]]
    causes = set(_causes(then, now, pairs))
    was_late = bool(student.late) or "late_penalty" in last.entries[student.id]
    has_other_state = (before.needs_review, before.absent) != (after.needs_review, after.absent)
    if then.hand_in != now.hand_in and (was_late or has_other_state):
        has_same_data = bool(last.origin.gradebook) == bool(results.origin.gradebook)
        causes.add("submission" if has_same_data else "gradebook")
    is_policy = then.policy not in (None, now.policy) and (was_late or not differing)
    if is_policy or before.max_points != after.max_points:
        causes.add("course")
    if then.policy is None:
        causes = causes & {"course"} or {"unknown"}
    elif not causes and any(old.course != new.course for old, new in pairs):
        causes = {"course"}
    elif not causes and before.needs_review and before.points == after.points:
        causes = {"override"} if student.has_given_points else causes  # By `checked`.
    named = tuple(differing) if len(student.tasks) > 1 else ()
    ordered = tuple(cause for cause in _CAUSES if cause in causes) or ("rerun",)
    return Change(student.id, student.name, before, after, ordered, named)


def _causes(then: Record, now: Record, pairs: list[tuple[Basis, Basis]]) -> Iterator[str]:
    """A change of the course is not to blame where it left this student's points as they were."""
    if any(old.work != new.work for old, new in pairs):
        yield "submission"
    if then.overrides != now.overrides or any(old.overrides != new.overrides for old, new in pairs):
        yield "override"
    for old, new in pairs:
        if old.course and old.course != new.course and old.automatic != new.automatic:
            yield "course"


def _describe(standing: Standing | None) -> Message:
    if standing is None:
        return message("standing_none")
    if standing.blank and not standing.needs_review:
        return message("not_handed_in")
    points = message("standing", points=standing.points, total=standing.max_points)
    if standing.needs_review:
        return message("standing_open", points=points)
    return message("standing_mark", points=points, mark=standing.mark) if standing.mark else points
