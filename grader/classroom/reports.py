"""Puts pages and exports together into one output folder."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from grader.classroom.folder import OutputFolder
from grader.errors import GraderError
from grader.exports.protocol import Audience
from grader.exports.registry import EXPORTS
from grader.marks.changes import following
from grader.platforms.upload import FEEDBACK_ZIP, UPLOAD, filled_gradebook
from grader.results.model import StudentResult
from grader.results.release_1 import StudentSummary
from grader.results.run import Results
from grader.results.store import RESULTS_FILE, RUN_FILE, load_run, run_text
from grader.stamps import digest, own_code
from grader.wording import Message, Wording, message
from grader.zips import unzipped, zipped

if TYPE_CHECKING:
    from grader.pages.render import Pages

_STAMP_SIZE = len("<!--  -->\n") + 32
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class Written(NamedTuple):
    results: Results
    """As they were stored."""
    uploads: list[str]
    """The files that this run made for uploading, in the order in which to upload them."""
    has_other_tasks: bool
    """Than the last run, so that only the points of the tasks of both were compared."""


class Reports:
    """Pages can be added while grading goes on. Nothing shows in the folder before `finish`."""

    def __init__(self, out: Path, lang: str, on_wait: Callable[[], None] | None = None) -> None:
        self._folder = OutputFolder(out, on_wait)
        self.words = Wording(lang)
        self._added: set[str] = set()
        self._links: dict[str, str] = {}
        self._taken: set[str] = set()

    def __enter__(self) -> Self:
        self._folder.open()
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.close()

    @cached_property
    def last(self) -> Results | None:
        return load_run(self._folder.path)

    def keep_pages(self) -> None:
        """Reserves the last run's page names, so that no newcomer takes one."""
        if self._earlier and self.last is None:
            raise GraderError(
                f"{self._folder.path / RESULTS_FILE}: is damaged or from a later version, so "
                "nobody's results can be kept. Grade the whole class, without --student."
            )
        ours = set(self._earlier_pages)
        for id_, link in self.last.pages.items() if self.last else ():
            if link in ours:
                self._links[id_] = link
                self._taken.add(Path(link).stem.casefold())

    def add_student(self, title: str, student: StudentResult) -> None:
        link, content = self._link(student.id), repr((title, student)).encode()
        self._stage_page(link, content, lambda: self._pages.student(title, student))
        self._added.add(student.id)

    def finish(self, results: Results) -> Written:
        """Stores the run, and writes all that is made from it."""
        for student in results.students:
            if student.id not in self._added and not isinstance(student, StudentSummary):
                self.add_student(results.title, student)
        results = replace(results, pages={id_: self._link(id_) for id_ in results.by_id})
        uploads, notices = self._uploads(results)
        for name, data in uploads.items():
            self._folder.stage(f"{UPLOAD}/{name}", data)
        outdated = set(self._earlier_pages) - set(results.pages.values())
        older = [name for name in self._earlier_uploads() if name not in uploads]
        if results.gradebook:
            outdated |= {f"{UPLOAD}/{name}" for name in older}
            older = []
        notices += (message("upload_older", file=f"{UPLOAD}/{name}") for name in older)
        if self._earlier and self.last is None:
            notices.append(message("last_run_unreadable"))
        warnings = (*results.warnings, *notices)
        results = replace(
            results, lang=self.words.lang, warnings=warnings, uploads=(*uploads, *older)
        )
        self._stage_run(results := following(self.last, results))
        self._folder.commit(outdated)
        has_other_tasks = self.last is not None and self.last.task_ids != results.task_ids
        return Written(results, list(uploads), has_other_tasks)

    def _stage_run(self, results: Results) -> None:
        files = {e.file: e.write(results, Audience(self.words)) for e in EXPORTS if e.is_report}
        stored = run_text(results, files[RESULTS_FILE])
        self._stage_page("index.html", stored, lambda: self._pages.overview(results))
        for name, data in ({RUN_FILE: stored} | files).items():
            self._folder.stage(name, data)

    @cached_property
    def _earlier_pages(self) -> list[str]:
        """The pages that an earlier run wrote, even if its file is damaged. No other is ours."""
        text = self._earlier.decode(errors="replace")
        links = re.findall(r'"report": ("students/(?:[\w-]|\\u[0-9a-f]{4})+\.html")', text)
        return [e for e in map(json.loads, links) if re.fullmatch(r"students/[\w-]+\.html", e)]

    @cached_property
    def _earlier(self) -> bytes:
        return self._folder.read(RESULTS_FILE) or b""

    @cached_property
    def _pages(self) -> "Pages":
        from grader.pages.render import Pages

        return Pages(self.words)

    def _uploads(self, results: Results) -> tuple[dict[str, bytes], list[Message]]:
        files: dict[str, bytes] = {}
        notices: list[Message] = []
        if book := results.gradebook:
            check_apart(path := Path(book.table.path), self._folder.path)
            files[path.name], notices = filled_gradebook(book, results, self.words)
        pages = {}
        for student in results.students:
            record = results.records[student.id]
            if record.feedback or isinstance(student, StudentSummary):
                if (page := self._folder.pending(results.pages[student.id])) is None:
                    notices.append(message("page_missing", name=student.name))
                elif record.feedback and not record.is_team_page:
                    pages[record.feedback] = page
        wanted = {each.feedback for each in results.records.values()} - {""}
        for name, team in results.teams:
            pages |= (
                {name: self._pages.student(results.title, team).encode()} if name in wanted else {}
            )
        if lacking := wanted - pages.keys():  # The first release stored no team's result.
            pages |= unzipped(self._folder.read(f"{UPLOAD}/{FEEDBACK_ZIP}") or b"", lacking)
        if pages:
            files[FEEDBACK_ZIP] = zipped(dict(sorted(pages.items())), level=1)
        return files, notices

    def _earlier_uploads(self) -> Iterator[str]:
        """No other file there is ours to remove."""
        for name in self.last.uploads if self.last else ():
            if Path(name).name == name and (self._folder.path / UPLOAD / name).is_file():
                yield name

    def _stage_page(self, name: str, content: bytes, render: Callable[[], str]) -> None:
        """A page ends with a stamp over itself and what it shows. If that fits, it is current."""

        def stamped(page: bytes) -> bytes:
            stamp = digest((own_code(), self.words.lang, content, page))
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


def check_apart(gradebook: Path, out: Path) -> None:
    """Raises GraderError if a gradebook's filled-in copy would take its place."""
    if gradebook.resolve().parent == (out / UPLOAD).resolve():
        raise GraderError(f"{gradebook}: would be overwritten; move it elsewhere.")
