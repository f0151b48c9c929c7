"""Puts pages and exports together into one output folder."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Self

from grader.exports.folder import OutputFolder
from grader.exports.grades_csv import grades_csv
from grader.exports.results_json import earlier_pages, results_json
from grader.judging.results import Results, StudentResult
from grader.pages.render import Pages
from grader.wording import Wording

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class Reports:
    """Pages can be added while grading goes on. Nothing shows in the folder before `finish`."""

    def __init__(self, out: Path, lang: str, on_wait: Callable[[], None] | None = None) -> None:
        self._folder = OutputFolder(out, on_wait)
        self._words = Wording(lang)
        self._pages = Pages(self._words)
        self._links: dict[str, str] = {}
        self._taken: set[str] = set()

    def __enter__(self) -> Self:
        self._folder.open()
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.close()

    def add_student(self, title: str, student: StudentResult) -> None:
        link = self._links[student.id] = f"students/{self._file_stem(student.id)}.html"
        self._folder.stage(link, self._pages.student(title, student))

    def finish(self, results: Results) -> None:
        outdated = set(earlier_pages(self._folder.path / "results.json")) - set(
            self._links.values()
        )
        self._folder.stage("index.html", self._pages.overview(results, self._links))
        self._folder.stage("grades.csv", grades_csv(results, self._words))
        self._folder.stage("results.json", results_json(results, self._links))
        self._folder.commit(outdated)

    def _file_stem(self, student: str) -> str:
        """Safe on every system, and unique even where the disk ignores case."""
        stem = re.sub(r"[^\w-]+", "_", student)[:48]
        folded = stem.casefold()
        if stem != student or folded in self._taken or _RESERVED_ON_WINDOWS.fullmatch(folded):
            stem += "-" + hashlib.sha256(student.encode()).hexdigest()[:8]
        self._taken.add(stem.casefold())
        return stem
