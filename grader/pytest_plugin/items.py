"""The tests that pytest finds in a handout and in a course."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import Any

import pytest

from grader.errors import Advice, GraderError
from grader.exports.ci_items import task_items
from grader.key.model import Task
from grader.selfcheck.checkup import Checkup
from grader.selfcheck.material import lang_near, open_material
from grader.text import harmless_in_ci, printable
from grader.wording import Wording


def _text(lines: Iterable[str], tasks_file: Path) -> str:
    """Returns lines in the language of the course or handout."""
    words = Wording(lang_near(tasks_file.parent))
    return printable("\n".join(map(words.translate, lines)))


class _Test(pytest.Item):
    def __init__(self, *, run: Callable[[], None], **options: Any) -> None:
        super().__init__(**options)
        self._run = run

    def runtest(self) -> None:
        try:
            self._run()
        except GraderError as error:
            raise pytest.fail.Exception(_text(error.lines, self.path), pytrace=False) from None

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return "\n".join(map(harmless_in_ci, str(excinfo.value.msg).split("\n")))
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class _File(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        stack = ExitStack()
        self.config.add_cleanup(stack.close)
        try:
            tests = list(self.tests(stack))
        except GraderError as error:
            raise self.CollectError(_text(error.lines, self.path)) from None
        return (_Test.from_parent(self, name=name, run=run) for name, run in tests)

    def tests(self, stack: ExitStack) -> Iterator[tuple[str, Callable[[], None]]]:
        raise NotImplementedError

    def give_warning(self, text: str) -> None:
        warnings.warn_explicit(printable(text), UserWarning, self.path.name, 0)


class HandoutFile(_File):
    """A test for each group. A task runs once, when the first of its tests does."""

    def tests(self, stack: ExitStack) -> Iterator[tuple[str, Callable[[], None]]]:
        material = open_material(self.path.parent, False, stack)
        words = Wording(material.stored.lang)
        checkup = Checkup(material, self.path.parent, words)
        result_of = cache(checkup.result_of)

        def run(task: Task, name: str) -> None:
            result = result_of(task)
            for notice in checkup.notices:
                self.give_warning(words(notice))
            checkup.notices.clear()
            item = next(each for each in task_items(result, words, str) if each.name == name)
            if item.status == "skipped":
                pytest.skip(item.lines[0])
            if item.status != "passed":
                pytest.fail("\n".join(item.lines), pytrace=False)

        for task in checkup.tasks:
            for name in (f"{part.id}.{group.id}" for part in task.parts for group in part.groups):
                yield f"{task.id}.{name}", partial(run, task, name)


class CourseFile(_File):
    """A test for each check of `grader verify`."""

    def tests(self, stack: ExitStack) -> Iterator[tuple[str, Callable[[], None]]]:
        from grader.verify.plan import Check, plan_checks

        def run(check: Check) -> None:
            problems = list(check.run())
            for advice in (each for each in problems if isinstance(each, Advice)):
                self.give_warning(_text([advice.text], self.path))
            if faults := [each.text for each in problems if not isinstance(each, Advice)]:
                pytest.fail(_text(faults, self.path), pytrace=False)

        for check in stack.enter_context(plan_checks(self.path.parent, None)).checks:
            yield check.name, partial(run, check)
