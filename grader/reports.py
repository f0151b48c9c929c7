"""Puts pages and exports together into one output folder."""

import hashlib
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from grader.exports.folder import OutputFolder
from grader.exports.grades_csv import grades_csv
from grader.exports.results_json import earlier_pages, results_json
from grader.judging.results import Results, StudentResult
from grader.stamps import digest, own_code
from grader.wording import Wording

if TYPE_CHECKING:
    from grader.pages.render import Pages

_PAGE_CODE = ("*.py", "judging/results.py", "pages/*.py", "pages/templates/*", "wording/**/*.*ml")
_STAMP_SIZE = len("<!--  -->\n") + 32
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class Reports:
    """Pages can be added while grading goes on. Nothing shows in the folder before `finish`."""

    def __init__(self, out: Path, lang: str, on_wait: Callable[[], None] | None = None) -> None:
        self._folder = OutputFolder(out, on_wait)
        self._words = Wording(lang)
        self._contents: list[bytes] = []
        self._links: dict[str, str] = {}
        self._taken: set[str] = set()

    def __enter__(self) -> Self:
        self._folder.open()
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.close()

    def add_student(self, title: str, student: StudentResult) -> None:
        link = self._links[student.id] = f"students/{self._file_stem(student.id)}.html"
        self._contents.append(content := digest(repr((title, student))))
        self._stage_page(link, content, lambda: self._pages.student(title, student))

    def finish(self, results: Results) -> None:
        outdated = set(earlier_pages(self._folder.read("results.json") or b"")) - set(
            self._links.values()
        )
        content = digest((self._contents, results.confined, repr(results.warnings)))
        self._stage_page("index.html", content, lambda: self._pages.overview(results, self._links))
        self._folder.stage("grades.csv", grades_csv(results, self._words).encode())
        self._folder.stage("results.json", results_json(results, self._links).encode())
        self._folder.commit(outdated)

    @cached_property
    def _pages(self) -> "Pages":
        from grader.pages.render import Pages

        return Pages(self._words)

    def _stage_page(self, name: str, content: bytes, render: Callable[[], str]) -> None:
        """A page ends with a stamp over itself and what it shows. If that fits, it is current."""

        def stamped(page: bytes) -> bytes:
            stamp = digest((own_code(*_PAGE_CODE), self._words.lang, content, page))
            return page + f"<!-- {stamp.hex()} -->\n".encode()

        earlier = self._folder.read(name) or b""
        if not earlier or stamped(earlier[:-_STAMP_SIZE]) != earlier:
            self._folder.stage(name, stamped(render().encode()))

    def _file_stem(self, student: str) -> str:
        """Safe on every system, and unique even where the disk ignores case."""
        stem = re.sub(r"[^\w-]+", "_", student)[:48]
        folded = stem.casefold()
        if stem != student or folded in self._taken or _RESERVED_ON_WINDOWS.fullmatch(folded):
            stem += "-" + hashlib.sha256(student.encode()).hexdigest()[:8]
        self._taken.add(stem.casefold())
        return stem
