"""What a self-check runs against: a handout's answer key, or the full course."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError
from grader.execution.model import Setup
from grader.execution.pool import Pool, usable_cores
from grader.execution.python.packages import find_packages
from grader.execution.spread import Spread
from grader.feedback.aids import Aiding
from grader.feedback.stored_key import read_key
from grader.intake.starters import KEY_FILE
from grader.judging.cache import Cache
from grader.judging.grading import Explainer
from grader.judging.key import AnswerKey
from grader.judging.runner import Runner
from grader.wording import Wording

SLOWER = 2
"""A student's machine may take so many times as long."""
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
    key, aids, lang, packages, versions = read_key(folder / KEY_FILE)
    try:
        find_packages(packages)
    except GraderError:
        raise GraderError(Wording(lang)("check_install", packages=", ".join(packages))) from None
    pool = Spread(Pool(Setup(packages), min(usable_cores(), _MOST_WORKERS)))
    runner = stack.enter_context(Runner(pool, Cache(folder / ".grader")))
    return Material(folder, key, runner, Aiding(aids), lang, packages, versions)


def _course(folder: Path, trust: bool, stack: ExitStack) -> Material:
    # A handout needs none of these, and they take a tenth of a second to load.
    from grader.api import load_course
    from grader.feedback.explaining import Explaining
    from grader.session import Options, checked_answers, local_runner, require_confinement

    course, options = load_course(folder), Options(cache=True, trust=trust)
    runner = stack.enter_context(local_runner(course, options))
    require_confinement(runner, options)
    answers, settings = checked_answers(course, runner), course.settings
    explainer = Explaining(answers, runner, reveal=False)
    return Material(folder, answers.key, runner, explainer, settings.lang, settings.packages, {})
