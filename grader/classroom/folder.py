"""Opens the folder of the reports, and knows our files in one that has no record of them."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from grader.errors import GraderError
from grader.exports.grades_csv import GRADES_CSV, has_our_columns
from grader.exports.protocol import Audience
from grader.pages.form import is_page
from grader.platforms.upload import FEEDBACK_ZIP, UPLOAD
from grader.results.run import Results
from grader.results.store import RESULTS_FILE, RUN_FILE, load_run
from grader.wording import LANGS, Wording, told
from grader.writing.folder import Folder, locked
from grader.writing.record import content_digest, folded
from grader.writing.standing import Standing
from grader.zips import is_own_zip

INDEX, STUDENTS = "index.html", "students"
_RECORD = ".grader-written.json"
_ALWAYS = (INDEX, GRADES_CSV.file, RESULTS_FILE, RUN_FILE)
_RESULTS_START = re.compile(rb'\{\s*"format": \d+,\s*"(seal|title": ".*",\s*"confined)"')
_RESULTS_REMNANT = re.compile(rb'\{"format": \d+, "(title|students)"')
_STAMPED = re.compile(rb"</html><!-- [0-9a-f]{32} -->\r?\n")


@contextmanager
def open_output(path: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[Folder]:
    """Yields the folder once no other run writes there."""
    with locked(path, on_wait), _output(path).staging() as folder:
        yield folder


def check_output(out: Path, gradebook: Path | None, other: Path | None = None) -> None:
    """Raises GraderError if the reports would take the place of a user's file, or of `other`."""
    if gradebook and gradebook.resolve().parent == (out / UPLOAD).resolve():
        raise GraderError(told("gradebook_in_upload", file=str(gradebook)))
    uploads = (FEEDBACK_ZIP, *([gradebook.name] if gradebook else []))
    names = (*_ALWAYS, *(f"{UPLOAD}/{name}" for name in uploads))
    if other and folded(str(other.resolve())) in (folded(str((out / n).resolve())) for n in names):
        raise GraderError(told("named_as_report", file=str(other)))
    if os.path.lexists(pages := out / STUDENTS) and not pages.is_dir():
        raise GraderError(told("guard_no_folder", file=str(pages)))
    folder = _output(out)
    for name in names:
        # Another run may be replacing the files, so a fresh record has the last word.
        if not _may_take(folder, name) and not _may_take(folder := _output(out), name):
            raise folder.refusal(name)


def is_set_aside(name: str, standing: Standing) -> bool:
    """Returns whether a copy is kept and the run goes on. A file that people work in stops it."""
    is_seldom_edited = name in (RESULTS_FILE, RUN_FILE) or name.startswith(f"{STUDENTS}/")
    return standing is Standing.UNSURE or (standing is Standing.EDITED and is_seldom_edited)


def _may_take(folder: Folder, name: str) -> bool:
    return (standing := folder.standing(name)).is_writable or is_set_aside(name, standing)


def _output(path: Path) -> Folder:
    return Folder(path, _RECORD, _Unrecorded(path).standing)


class _Unrecorded:
    """Reports of the first release, or ones that were copied without their hidden files."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def standing(self, name: str, data: bytes) -> Standing:
        if name in (RESULTS_FILE, RUN_FILE):
            return self._of_results(data)
        if name == GRADES_CSV.file:
            return self._of_grades(data)
        if name.startswith(f"{UPLOAD}/"):
            return self._of_upload(name.removeprefix(f"{UPLOAD}/"), data)
        if not is_page(data):
            is_listed = self._last and name in self._last.pages.values()
            return Standing.EDITED if is_listed else Standing.FOREIGN
        is_whole = _STAMPED.fullmatch(data, data.rfind(b"</html>"))
        return Standing.OURS if is_whole else Standing.EDITED

    @cached_property
    def _last(self) -> Results | None:
        return load_run(self._path)

    @property
    def _has_our_index(self) -> bool:
        return (index := self._path / INDEX).is_file() and is_page(index.read_bytes())

    def _of_results(self, data: bytes) -> Standing:
        if _RESULTS_START.match(data[:10_000]):
            return Standing.OURS if self._last else Standing.EDITED
        is_remnant = b'{"format": 1, "title"'.startswith(data) or _RESULTS_REMNANT.match(data)
        is_among_ours = self._last or self._has_our_index
        return Standing.EDITED if is_remnant or is_among_ours else Standing.FOREIGN

    def _of_grades(self, data: bytes) -> Standing:
        if last := self._last:
            written = (GRADES_CSV.write(last, Audience(Wording(lang))) for lang in LANGS)
            if content_digest(data) in map(content_digest, written):
                return Standing.OURS
        if not has_our_columns(data):
            return Standing.FOREIGN
        return Standing.UNSURE if self._has_our_index and not last else Standing.EDITED

    def _of_upload(self, name: str, data: bytes) -> Standing:
        if name == FEEDBACK_ZIP and is_own_zip(data):
            return Standing.OURS
        # Without results, nothing lists the uploads that belong to our class page.
        is_listed = name in self._last.uploads if self._last else self._has_our_index
        return Standing.UNSURE if is_listed else Standing.FOREIGN
