"""Splits the overrides into single decisions, and finds the tasks that each one holds for.

A decision that names no task belongs to the tasks of the first run that uses it.
"""

import hashlib
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from grader.course.model import Course
from grader.course.overrides import OVERRIDES_FILE, TOTAL, Override
from grader.marks.digests import solution_digest
from grader.marks.seen import Memory, Seen
from grader.wording import Message, message

_LATENESS = ("extension", "handed_in")


@dataclass(frozen=True)
class Decision:
    entry: Override
    field: str
    target: str
    value: Any
    tasks: tuple[str, ...] = ()
    """Those that it holds for, graded now or not."""
    is_unclear: bool = False
    """Whether it may be meant for other tasks than these."""

    @property
    def digest(self) -> str:
        """Stored files hold it, so the recipe must stay."""
        value = "" if self.value is True else str(self.value)
        text = json.dumps([self.entry.student, self.field, self.target, value])
        return hashlib.sha256(text.encode()).hexdigest()[:20]

    @property
    def is_total(self) -> bool:
        return (self.field, self.target) == ("points", TOTAL)

    @property
    def names_tasks(self) -> bool:
        return bool(self.target or self.entry.tasks)


class Weeks:
    """`course` has all tasks. `graded_before` are those of the last run in these reports."""

    def __init__(
        self,
        course: Course,
        graded: Collection[str],
        entries: list[Override],
        seen: Seen,
        graded_before: Collection[str],
    ) -> None:
        self.graded = tuple(graded)
        self._seen, self._graded_before = seen, set(graded_before)
        self._deadlines = {t.id: course.settings.deadline_of(t) for t in course.settings.tasks}
        self._left_out = [task for task in self._deadlines if task not in graded]
        self._held_back: dict[str, None] = {}
        self._placed: dict[str, None] = {}
        present = [each for entry in entries for each in _decisions_in(entry)]
        if seen.decisions or present:
            self._follow_renames(course, present)
        self._note_removals({each.digest for each in present})

    @property
    def notices(self) -> Iterator[Message]:
        if self._held_back:
            entries = "; ".join(self._held_back)
            yield message("overrides_held_back", file=OVERRIDES_FILE, entries=entries)
        if self._placed:
            names, tasks = "; ".join(self._placed), ", ".join(self.graded)
            yield message("overrides_placed", file=OVERRIDES_FILE, names=names, tasks=tasks)

    def decisions_in(self, entry: Override) -> list[Decision]:
        """Returns all of an entry's decisions, each with its tasks."""
        decisions = list(_decisions_in(entry))
        # What was written together with points for another week is about that week.
        beside = [_task_of(each) for each in decisions if each.target and not self.knows(each)]
        is_elsewhere = beside and set(beside).isdisjoint(self.graded)
        usual = tuple(dict.fromkeys(beside)) if is_elsewhere else self.graded
        found = [self._with_tasks(each, usual) for each in decisions]
        for each in found:
            if not each.names_tasks and not set(each.tasks).issuperset(self.graded):
                self._held_back[f"{entry.student} ({', '.join(each.tasks)})"] = None
        return found

    def knows(self, decision: Decision) -> bool:
        return decision.digest in self._seen.decisions

    def use(self, decision: Decision) -> Decision:
        """Returns the decision as it is used now. A new one stays with this run's tasks."""
        memory = self._seen.decisions.setdefault(decision.digest, Memory())
        if decision.names_tasks or memory.tasks:
            return decision
        memory.tasks, memory.apart = list(self.graded), list(self._left_out)
        if self._left_out and self._graded_before != set(self.graded):
            self._placed[decision.entry.student] = None
        # One gives a total after reading a result, and the last one to read was another week's.
        is_first_run = bool(self._graded_before) and self._graded_before.isdisjoint(self.graded)
        memory.is_unclear = decision.is_total and is_first_run
        return replace(decision, is_unclear=memory.is_unclear)

    def _with_tasks(self, decision: Decision, usual: tuple[str, ...]) -> Decision:
        if decision.names_tasks:
            named = (_task_of(decision),) if decision.target else decision.entry.tasks
            return replace(decision, tasks=named)
        memory = self._seen.decisions.get(decision.digest)
        if memory is None or not memory.tasks:
            return replace(decision, tasks=usual)
        if set(memory.tasks).isdisjoint(self.graded):
            memory.apart = sorted({*memory.apart, *self.graded})
        # A task that was added since may belong to the same week, or to the next.
        added = [task for task in self.graded if task not in (*memory.tasks, *memory.apart)]
        tasks = list(memory.tasks)
        if decision.field in _LATENESS:
            own = [self._deadlines[task] for task in tasks if task in self._deadlines]
            tasks += [task for task in added if self._deadlines[task] in own]
        elif decision.field == "comment":
            tasks += added
        is_unclear = bool(added) and (decision.is_total or decision.field == "work_of")
        return replace(decision, tasks=tuple(tasks), is_unclear=is_unclear or memory.is_unclear)

    def _note_removals(self, present: set[str]) -> None:
        """Lets a decision that was deleted, and is written again in another week, begin anew."""
        for key, memory in self._seen.decisions.items():
            if memory.is_removed and key in present and set(memory.tasks).isdisjoint(self.graded):
                memory.tasks, memory.apart = [], []
            memory.is_removed = key not in present

    def _follow_renames(self, course: Course, present: list[Decision]) -> None:
        """Gives a new task the past of one that is gone, if it has its name or its reference."""
        known, now = self._seen.solutions, {t: solution_digest(course, t) for t in self._deadlines}
        named = {task for memory in self._seen.decisions.values() for task in memory.grounds}
        new = [task for task in course.settings.tasks if task.id not in {*known, *named}]
        for old in sorted({*known, *named} - now.keys()):
            solution = known.get(old) or None
            heirs = [task.id for task in new if old in task.aliases or now[task.id] == solution]
            if len(heirs) == 1:
                self._rename(old, heirs[0], present)
        known |= now

    def _rename(self, old: str, new: str, present: list[Decision]) -> None:
        memories = self._seen.decisions
        self._seen.solutions.pop(old, None)
        for memory in memories.values():
            memory.tasks = [new if task == old else task for task in memory.tasks]
            memory.apart = [new if task == old else task for task in memory.apart]
            memory.grounds = {new if t == old else t: each for t, each in memory.grounds.items()}
        for each in (each for each in present if _task_of(each) == new):
            former = replace(each, target=old + each.target.removeprefix(new))
            if former.digest in memories:
                memories[each.digest] = memories.pop(former.digest)


def _decisions_in(entry: Override) -> Iterator[Decision]:
    for field, by_target in (("points", entry.points), ("file", entry.files)):
        for target, value in by_target.items():
            yield Decision(entry, field, target=target, value=value)
    for field in ("comment", *_LATENESS, "work_of"):
        if value := getattr(entry, field):
            yield Decision(entry, field, target=TOTAL, value=value)


def _task_of(decision: Decision) -> str:
    return decision.target.partition(".")[0]
