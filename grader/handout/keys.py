"""Makes the two answer keys that work without the reference: for practice, and for Gradescope."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.course.model import Course
from grader.errors import GraderError
from grader.execution.model import Program
from grader.feedback.fresh import FreshEvidence
from grader.feedback.sizes import SMALL, weight
from grader.grading.answers import Answers
from grader.grading.reference import INPUTS, SOLUTION, Reference
from grader.grading.runner import Runner
from grader.handout.practice import aids_for, numbered, pictures_for, practice_cases
from grader.handout.suites import Public, with_aids, without_hidden_tests
from grader.key.file import StoredKey
from grader.key.model import Aids, AnswerKey, Case, Group, Part, Task
from grader.kinds.registry import kind_of
from grader.languages.imports import with_imports
from grader.languages.registry import program_of, short_versions
from grader.wording import Message, in_all_languages, message, told


class Keys:
    def __init__(self, course: Course, answers: Answers, runner: Runner, lang: str) -> None:
        self._course, self._key, self._runner, self._lang = course, answers.key, runner, lang
        self._evidence = FreshEvidence(answers, runner)
        self._public = {task.id for task in course.settings.tasks if task.public_checker}
        self.notices: list[Message] = []
        """What the teacher should know of the practice key."""

    def for_practice(self) -> StoredKey:
        """Returns a key that holds nothing that a student may not see."""
        public = [self._public_tests(task) for task in self._key.tasks]
        self.notices = [notice for each in public for notice in each.notices]
        tasks = [each.task for each in public]
        return self._stored(tasks, self._practice_part, self._public_checker)

    def _public_tests(self, task: Task) -> Public:
        reference = Reference.read(self._course.folder, task.id, has_tests=True)
        return without_hidden_tests(task, reference, self._runner)

    def for_grading(self) -> StoredKey:
        """Returns the key with all cases, and with practice cases to explain failures by."""
        return self._stored(self._key.tasks, self._graded_part, _checker)

    def _stored(
        self,
        given: Sequence[Task],
        make: Callable[[Task, Part], Part],
        checker: Callable[[Task], Program | None],
    ) -> StoredKey:
        checkers = {task: checker(task) for task in given}
        pairs = [(task, part) for task in given for part in task.parts]
        made = dict(zip(pairs, self._runner.each(lambda pair: make(*pair), pairs), strict=True))
        tasks = (
            replace(task, parts=tuple(made[task, p] for p in task.parts), checker=checkers[task])
            for task in given
        )
        versions = short_versions(self._runner.executor.runtime)
        key = AnswerKey(self._key.title, tuple(tasks))
        return StoredKey(key, self._lang, self._course.settings.packages, versions)

    def _graded_part(self, task: Task, part: Part) -> Part:
        if not part.groups or kind_of(task, part).wants_tests:
            return part
        evidence = self._evidence(task, part)
        if not kind_of(task, part).has_inputs:
            return with_aids(part, evidence, steps=())
        more = numbered(practice_cases(evidence), _unused("practice", part))
        cases = [*(case for case in part.counted if case.run.shown), *more]
        return replace(part, aids=replace(aids_for(evidence, cases), cases=more))

    def _practice_part(self, task: Task, part: Part) -> Part:
        if not part.groups or (part.checker and task.id not in self._public):
            return replace(part, groups=(), checker=None)
        evidence, kind = self._evidence(task, part), kind_of(task, part)
        if kind.wants_tests:
            return replace(kind.for_practice(part), aids=Aids(steps=evidence.steps))
        if not kind.has_inputs:
            return with_aids(part, evidence, evidence.steps)
        visible = [group for group in part.groups if group.visible]
        practice = practice_cases(evidence) if part.counted else []
        part = replace(part, groups=(*visible, *_practice_groups(part, practice)))
        aids = replace(aids_for(evidence, part.counted), steps=evidence.steps)
        return replace(part, aids=replace(aids, pictures=pictures_for(evidence, part.counted)))

    def _public_checker(self, task: Task) -> Program | None:
        if task.id not in self._public or not (program := _checker(task)):
            return None
        if secret := sorted(program.files.keys() & {SOLUTION, INPUTS}):
            file = f"reference/{task.id}/{program.entry}"
            raise GraderError(told("public_checker_imports", file=file, secret=secret[0]))
        return program


def _checker(task: Task) -> Program | None:
    """Returns the checker with only what it imports, and the files that everyone gets."""
    if task.checker is None:
        return None
    entry = task.checker.entry
    return program_of(task.files | with_imports(task.checker.files, entry), entry)


def _practice_groups(part: Part, cases: list[Case]) -> Iterator[Group]:
    """Yields groups that share the hidden groups' points, so that a page looks as when graded."""
    by_size: dict[str, list[Case]] = {}
    for case in cases:
        size = "small" if weight(case.given).bulk <= SMALL else "large"
        by_size.setdefault(f"practice_{size}", []).append(case)
    hidden = sum(g.points for g in part.groups if not g.visible and g.bonus == part.bonus)
    for name, own in by_size.items():
        title, name = in_all_languages(message(name)), _unused(name, part)
        points = Fraction(hidden or 1) / len(by_size)
        yield Group(
            name,
            points,
            visible=True,
            give_up_after=1,
            cases=numbered(own, name),
            bonus=part.bonus,
            title=title,
        )


def _unused(name: str, part: Part) -> str:
    while any(group.id == name for group in part.groups):
        name += "_"
    return name
