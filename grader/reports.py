"""Puts pages and exports together into one output folder."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from grader.errors import GraderError
from grader.exports.feedback_zip import FEEDBACK_ZIP, feedback_zip, pages_in
from grader.exports.folder import OutputFolder
from grader.exports.grades_csv import grades_csv
from grader.exports.results_json import earlier_pages, results_json
from grader.history.changes import Change, changes_since, tasks_left_out
from grader.history.kept import KeptStudent
from grader.history.last_run import LastRun, read_last_run
from grader.judging.results import Results, StudentResult
from grader.stamps import digest, own_code
from grader.wording import Message, Wording, message

if TYPE_CHECKING:
    from grader.pages.render import Pages

UPLOAD = "upload"
_RESULTS = "results.json"
_PAGE_CODE = ("*.py", "judging/results.py", "pages/*.py", "pages/templates/*", "wording/**/*.*ml")
_STAMP_SIZE = len("<!--  -->\n") + 32
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


@dataclass(frozen=True)
class Written:
    results: Results
    """With the warnings that writing added."""
    changes: list[Change] | None
    uploads: list[str]
    """Files in the folder UPLOAD, in the order in which to upload them."""
    has_other_tasks: bool
    """Than the last run, so that only the points of the tasks of both were compared."""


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

    @cached_property
    def last(self) -> LastRun | None:
        return read_last_run(self._earlier) if self._earlier else None

    def keep_pages(self) -> None:
        """For a run that keeps students: a newcomer must not take the name of anyone's page."""
        if self._earlier and self.last is None:
            raise GraderError(
                f"{self._folder.path / _RESULTS}: is damaged or from a later version, so nobody's "
                "results can be kept. Grade the whole class, without --student."
            )
        ours = set(earlier_pages(self._earlier))
        for id_, entry in self.last.entries.items() if self.last else ():
            if (link := str(entry.get("report"))) in ours:
                self._links[id_] = link
                self._taken.add(Path(link).stem.casefold())

    def add_student(self, title: str, student: StudentResult) -> None:
        link = self._link(student.id)
        self._contents.append(content := digest(repr((title, student))))
        self._stage_page(link, content, lambda: self._pages.student(title, student))

    def finish(self, results: Results) -> Written:
        links = {student.id: self._link(student.id) for student in results.students}
        uploads, notices = self._uploads(results, links)
        for name, data in uploads.items():
            self._folder.stage(f"{UPLOAD}/{name}", data)
        outdated = set(earlier_pages(self._earlier)) - set(links.values())
        older = [name for name in self._earlier_uploads() if name not in uploads]
        if results.gradebook:
            outdated |= {f"{UPLOAD}/{name}" for name in older}
            older = []
        notices += (message("upload_older", file=f"{UPLOAD}/{name}") for name in older)
        if self._earlier and self.last is None:
            notices.append(message("last_run_unreadable"))
        if left_out := tasks_left_out(self.last, results):
            notices.append(message("tasks_left_out", tasks=", ".join(left_out)))
        results = replace(results, warnings=(*results.warnings, *notices))
        changes = changes_since(self.last, results)

        kept = [each for each in results.students if isinstance(each, KeptStudent)]
        shown = (results.warnings, results.platform, results.origin.tasks, changes, kept, links)
        content = digest((self._contents, results.confined, repr(shown)))
        self._stage_page(
            "index.html", content, lambda: self._pages.overview(results, links, changes)
        )
        self._folder.stage("grades.csv", grades_csv(results, self._words).encode())
        text = results_json(results, links, changes, self.last, [*uploads, *older])
        self._folder.stage(_RESULTS, text.encode())
        self._folder.commit(outdated)
        tasks = [task.id for task in results.students[0].tasks]
        has_other_tasks = self.last is not None and self.last.tasks != tasks
        return Written(results, changes, list(uploads), has_other_tasks)

    @cached_property
    def _earlier(self) -> bytes:
        return self._folder.read(_RESULTS) or b""

    @cached_property
    def _pages(self) -> "Pages":
        from grader.pages.render import Pages

        return Pages(self._words)

    def _uploads(
        self, results: Results, links: dict[str, str]
    ) -> tuple[dict[str, bytes], list[Message]]:
        files: dict[str, bytes] = {}
        notices: list[Message] = []
        if book := results.gradebook:
            from grader.exports.gradebook import filled_gradebook

            name = book.table.path.name
            if (self._folder.path / UPLOAD).resolve() == book.table.path.resolve().parent:
                raise GraderError(f"{book.table.path}: would be overwritten; move it elsewhere.")
            files[name], notices = filled_gradebook(book, results, self._words)
        pages = {}
        for student in results.students:
            name, is_kept = results.records[student.id].feedback, isinstance(student, KeptStudent)
            if name or is_kept:
                if (page := self._folder.pending(links[student.id])) is None:
                    notices.append(message("page_missing", name=student.name))
                elif name and not results.records[student.id].is_team_page:
                    pages[name] = page
        for name, team in results.teams:
            pages[name] = self._pages.student(results.title, team).encode()
        if kept := {each.feedback for each in results.records.values()} - {"", *pages}:
            pages |= pages_in(self._folder.read(f"{UPLOAD}/{FEEDBACK_ZIP}") or b"", kept)
        if pages:
            files[FEEDBACK_ZIP] = feedback_zip(pages)
        return files, notices

    def _earlier_uploads(self) -> Iterator[str]:
        """No other file there is ours to remove."""
        for name in self.last.uploads if self.last else ():
            if Path(name).name == name and (self._folder.path / UPLOAD / name).is_file():
                yield name

    def _stage_page(self, name: str, content: bytes, render: Callable[[], str]) -> None:
        """A page ends with a stamp over itself and what it shows. If that fits, it is current."""

        def stamped(page: bytes) -> bytes:
            stamp = digest((own_code(*_PAGE_CODE), self._words.lang, content, page))
            return page + f"<!-- {stamp.hex()} -->\n".encode()

        earlier = self._folder.read(name) or b""
        if not earlier or stamped(earlier[:-_STAMP_SIZE]) != earlier:
            self._folder.stage(name, stamped(render().encode()))

    def _link(self, student: str) -> str:
        if student not in self._links:
            self._links[student] = f"students/{self._file_stem(student)}.html"
        return self._links[student]

    def _file_stem(self, student: str) -> str:
        """Safe on every system, and unique even where the disk ignores case."""
        stem = re.sub(r"[^\w-]+", "_", student)[:48]
        folded = stem.casefold()
        if stem != student or folded in self._taken or _RESERVED_ON_WINDOWS.fullmatch(folded):
            stem += "-" + hashlib.sha256(student.encode()).hexdigest()[:8]
        self._taken.add(stem.casefold())
        return stem
