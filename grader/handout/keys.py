"""Makes the two answer keys that work without the reference: for practice, and for Gradescope."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from grader.course.model import Course
from grader.errors import GraderError
from grader.execution.model import Program
from grader.feedback.aids import Aids
from grader.feedback.explaining import Explaining
from grader.feedback.practice import aids_for, numbered, practice_cases, with_pictures
from grader.feedback.searching import SMALL
from grader.feedback.sizes import weight
from grader.feedback.stored_key import StoredKey
from grader.judging.answers import Answers
from grader.judging.key import AnswerKey, Case, Group, Part, Task
from grader.judging.reference import INPUTS, SOLUTION
from grader.judging.runner import Runner
from grader.selfcheck.notices import short_version
from grader.wording import LANGUAGES, Translated, Wording

_Made = tuple[Part, Aids]


class Keys:
    def __init__(self, course: Course, answers: Answers, runner: Runner, lang: str) -> None:
        self._course, self._key, self._runner, self._lang = course, answers.key, runner, lang
        self._explaining = Explaining(answers, runner, reveal=False)
        self._public = {task.id for task in course.settings.tasks if task.public_checker}

    def for_practice(self) -> StoredKey:
        """Holds nothing that a student may not see."""
        return self._stored(self._practice_part, self._public_checker)

    def for_grading(self) -> StoredKey:
        return self._stored(self._graded_part, _checker)

    def _stored(
        self, make: Callable[[Task, Part], _Made], checker: Callable[[Task], Program | None]
    ) -> StoredKey:
        checkers = {task: checker(task) for task in self._key.tasks}
        pairs = [(task, part) for task in self._key.tasks for part in task.parts]
        made = dict(zip(pairs, self._runner.each(lambda pair: make(*pair), pairs), strict=True))
        tasks = (
            replace(task, parts=tuple(made[task, p][0] for p in task.parts), checker=checkers[task])
            for task in self._key.tasks
        )
        aids = {(task.id, part.id): each for (task, part), (_, each) in made.items()}
        runtime = self._runner.executor.runtime
        versions = {str(lang): short_version(lang, version) for lang, version in runtime.versions}
        key = AnswerKey(self._key.title, tuple(tasks))
        return StoredKey(key, aids, self._lang, self._course.settings.packages, versions)

    def _graded_part(self, task: Task, part: Part) -> _Made:
        if not part.groups:
            return part, Aids()
        explainer = self._explaining.explainer(task, part)
        more = numbered(practice_cases(explainer), _unused("practice", part))
        cases = [*(case for case in part.counted if case.run.shown), *more]
        return part, replace(aids_for(explainer, cases, ()), cases=more)

    def _practice_part(self, task: Task, part: Part) -> _Made:
        if not part.groups or (part.checker and task.id not in self._public):
            return replace(part, groups=(), checker=None), Aids()
        explainer = self._explaining.explainer(task, part)
        visible = [group for group in part.groups if group.visible]
        practice = practice_cases(explainer) if part.counted else []
        part = replace(part, groups=(*visible, *_practice_groups(part, practice)))
        aids = aids_for(explainer, part.counted, self._explaining.steps(task.id, part.id))
        return part, with_pictures(aids, explainer, part.counted)

    def _public_checker(self, task: Task) -> Program | None:
        if task.id not in self._public or not (program := _checker(task)):
            return None
        if secret := sorted(program.files.keys() & {SOLUTION, INPUTS}):
            raise GraderError(
                f"reference/{task.id}/{program.entry} is public, but imports {secret[0]}, which a "
                "handout must not hold. Remove that import, or `public_checker`."
            )
        return program


def _checker(task: Task) -> Program | None:
    """With only the modules that it imports, and the files that everyone gets."""
    if task.checker is None:
        return None
    files, needed = task.checker.files, [task.checker.entry]
    for name in needed:
        lines = re.findall(rb"(?m)^[ \t]*(?:from|import)\s[^#\n]*", files[name])
        modules = {word.decode() + ".py" for line in lines for word in re.findall(rb"\w+", line)}
        needed += sorted((modules & files.keys()) - set(needed))
    return Program(task.files | {name: files[name] for name in needed}, task.checker.entry)


def _practice_groups(part: Part, cases: list[Case]) -> Iterator[Group]:
    """They share the points of the hidden groups, so that a page looks as it will when graded."""
    by_size: dict[str, list[Case]] = {}
    for case in cases:
        size = "small" if weight(case.given).bulk <= SMALL else "large"
        by_size.setdefault(f"practice_{size}", []).append(case)
    hidden = sum(g.points for g in part.groups if not g.visible and g.bonus == part.bonus)
    for name, own in by_size.items():
        title, name = (
            Translated({lang: Wording(lang)(name) for lang in LANGUAGES}),
            _unused(name, part),
        )
        points = Fraction(hidden or 1) / len(by_size)
        yield Group(name, points, True, 1, numbered(own, name), part.bonus, title)


def _unused(name: str, part: Part) -> str:
    while any(group.id == name for group in part.groups):
        name += "_"
    return name
