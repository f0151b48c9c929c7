"""What a self-check runs against: a handout's answer key, or the full course."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError
from grader.execution.model import Setup
from grader.execution.packages import find_packages
from grader.execution.pool import Pool, usable_cores
from grader.feedback.explainer import Explainer
from grader.feedback.prepared import Prepared
from grader.grading.cache import Cache
from grader.grading.runner import Runner
from grader.key.file import KEY_FILE, read_key
from grader.key.model import SLOWER, AnswerKey
from grader.languages.registry import HOSTS
from grader.selfcheck.spread import Spread
from grader.wording import Wording

_MOST_WORKERS = 4


class Material(NamedTuple):
    folder: Path
    key: AnswerKey
    runner: Runner
    explainer: Explainer
    lang: str
    packages: tuple[str, ...]
    versions: dict[str, str]
    """Of the machine that grades, if it is another."""

    @property
    def is_handout(self) -> bool:
        return (self.folder / KEY_FILE).exists()


def find_course(*starts: Path) -> Path | None:
    """A student may well stand in a folder below it."""
    folders = (each for start in starts for each in (start.resolve(), *start.resolve().parents))
    return next(
        (f for f in folders if (f / KEY_FILE).is_file() or (f / "tasks.yaml").is_file()), None
    )


def open_material(folder: Path, trust: bool, stack: ExitStack) -> Material:
    is_handout = (folder / KEY_FILE).exists()
    material = _handout(folder, stack) if is_handout else _course(folder, trust, stack)
    tasks = (
        replace(
            task,
            parts=tuple(
                replace(part.with_time(lambda time: SLOWER * time), impatient=is_handout)
                for part in task.parts
            ),
        )
        for task in material.key.tasks
    )
    return material._replace(key=replace(material.key, tasks=tuple(tasks)))


def _handout(folder: Path, stack: ExitStack) -> Material:
    key, lang, packages, versions = read_key(folder / KEY_FILE)
    try:
        find_packages(packages)
    except GraderError:
        raise GraderError(Wording(lang)("check_install", packages=", ".join(packages))) from None
    pool = Spread(Pool(Setup(HOSTS, packages), min(usable_cores(), _MOST_WORKERS)))
    runner = stack.enter_context(Runner(pool, Cache(folder / ".grader")))
    return Material(
        folder, key, runner, Explainer(Prepared), lang=lang, packages=packages, versions=versions
    )


def _course(folder: Path, trust: bool, stack: ExitStack) -> Material:
    # A handout needs none of these, and they take a tenth of a second to load.
    from grader.feedback.fresh import FreshEvidence
    from grader.grading.workers import (
        Options,
        checked_answers,
        checked_course,
        local_runner,
        require_confinement,
    )

    course, options = checked_course(folder), Options(cache=True, trust=trust)
    runner = stack.enter_context(local_runner(course, options))
    require_confinement(runner, options)
    answers, settings = checked_answers(course, runner), course.settings
    explainer = Explainer(FreshEvidence(answers, runner))
    return Material(
        folder,
        answers.key,
        runner,
        explainer,
        lang=settings.lang,
        packages=settings.packages,
        versions={},
    )
