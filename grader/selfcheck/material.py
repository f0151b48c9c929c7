"""What a self-check runs against: a handout's answer key, or the full course."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, takewhile, zip_longest
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError
from grader.execution.model import Outcome, Program, Run, Setup
from grader.execution.packages import find_packages
from grader.execution.pool import Pool, usable_cores
from grader.feedback.explainer import Explainer
from grader.feedback.prepared import Prepared
from grader.grading.cache import Cache
from grader.grading.runner import Runner
from grader.key.file import KEY_FILE, StoredKey, key_lang, read_key
from grader.key.model import SLOWER, Part
from grader.key.sessions import hurried
from grader.kinds.trial import Further, prepared
from grader.languages.registry import HOSTS, language_of
from grader.wording import LANGS, told

_MOST_WORKERS = 4


class Material(NamedTuple):
    folder: Path
    stored: StoredKey
    """In the full course it has no versions, as this is then the machine that grades."""
    runner: Runner
    explainer: Explainer
    further: Further = prepared

    @property
    def is_handout(self) -> bool:
        return (self.folder / KEY_FILE).exists()


def find_course(*starts: Path) -> Path:
    """Returns the nearest handout or course at or above one of these folders."""
    for folder in (each for start in map(Path.resolve, starts) for each in (start, *start.parents)):
        if (folder / KEY_FILE).is_file() or (folder / "tasks.yaml").is_file():
            return folder
    raise GraderError(told("check_no_course"))


def lang_near(*starts: Path) -> str:
    """Returns the language of the nearest handout or course, sound or not, or else English."""
    from grader.course.lang import declared_lang

    try:
        folder = find_course(*starts)
        key = folder / KEY_FILE
        lang = key_lang(key) if key.is_file() else declared_lang(folder / "tasks.yaml")
    except (GraderError, OSError):
        lang = None
    return lang if lang in LANGS else "en"


def open_material(folder: Path, trust: bool, stack: ExitStack) -> Material:
    """Returns the material of a handout or course. Its workers end with the stack."""
    if not (folder / KEY_FILE).exists():
        return _of_course(folder, trust, stack)
    stored = read_key(folder / KEY_FILE)
    try:
        find_packages(stored.packages)
    except GraderError:
        names = ", ".join(stored.packages)
        raise GraderError(told("check_install", packages=names)) from None
    pool = _SpreadPool(Setup(HOSTS, stored.packages), min(usable_cores(), _MOST_WORKERS))
    runner = stack.enter_context(Runner(pool, Cache(folder / ".grader")))
    return Material(folder, _with_more_time(stored, impatient=True), runner, Explainer(Prepared))


def _of_course(folder: Path, trust: bool, stack: ExitStack) -> Material:
    # A handout needs neither of these, and they take a tenth of a second to load.
    from grader.feedback.fresh import FreshEvidence
    from grader.feedback.further import further_from
    from grader.grading import workers

    course, options = workers.checked_course(folder), workers.Options(cache=True, trust=trust)
    runner = stack.enter_context(workers.local_runner(course, options))
    workers.require_confinement(runner, options)
    answers = workers.checked_answers(course, runner)
    stored = StoredKey(answers.key, course.settings.lang, course.settings.packages, versions={})
    evidence = FreshEvidence(answers, runner)
    eased = _with_more_time(stored, impatient=False)
    return Material(folder, eased, runner, Explainer(evidence), further_from(evidence))


def _with_more_time(stored: StoredKey, impatient: bool) -> StoredKey:
    def eased(part: Part) -> Part:
        return replace(part.with_time(lambda time: SLOWER * time), impatient=impatient)

    given = map(hurried, stored.key.tasks) if impatient else stored.key.tasks
    tasks = (replace(task, parts=tuple(map(eased, task.parts))) for task in given)
    return stored._replace(key=replace(stored.key, tasks=tuple(tasks)))


class _SpreadPool(Pool):
    """Shares the runs of one program among the workers, as there is only one student."""

    def run(self, program: Program, runs: Sequence[Run]) -> list[Outcome]:
        ways = min(self.slots, len(runs))
        # Each worker would have to warm a runtime of its own.
        if ways < 2 or language_of(program.entry).starts_slowly:
            return super().run(program, runs)
        with ThreadPoolExecutor(ways) as threads:
            shares = (runs[first::ways] for first in range(ways))
            done = list(threads.map(super().run, [program] * ways, shares))
        return list(filter(None, takewhile(bool, chain.from_iterable(zip_longest(*done)))))
