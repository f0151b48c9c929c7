"""Finds the student's own files, in a folder that may also hold the course."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.grading.sources import MAX_SOURCE
from grader.intake.entries import Entry, file_entry, folder_entries
from grader.intake.submission import MAX_BYTES, Submission
from grader.key.file import KEY_FILE
from grader.languages.registry import LANGUAGES, is_source, language_of
from grader.text import words_in

_NOT_WORK = ("reference", "submissions", *(each.kit.folder.rstrip("/") for each in LANGUAGES))


def own_work(path: Path, course: Path) -> Submission:
    """Returns a folder, or a file with its helpers, as a submission."""
    path = path.resolve()
    entries = partial(_in_folder, path, course) if path.is_dir() else partial(_with_helpers, path)
    return Submission(path.name, path.name, entries)


def root_of(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def _in_folder(folder: Path, course: Path) -> Iterator[Entry]:
    is_course, is_handout = folder == course.resolve(), (course / KEY_FILE).exists()
    foreign = ("reports/",) if is_handout else ("reports/", "reference/", "submissions/")
    for entry in folder_entries(str(folder)):
        is_tool = entry.path.startswith(("practice/", "tasks/")) and not is_source(entry.path)
        # A report of ours must not look like a change to the work.
        is_ours = is_tool or entry.path.startswith(foreign) or entry.path.endswith(".xml")
        if not (is_course and is_ours):
            yield entry


def _with_helpers(file: Path) -> Iterator[Entry]:
    """Yields the file, and the files and packages beside it that it names, and so on."""
    with os.scandir(file.parent) as listing:
        items = list(listing)
    beside = {item.name: item for item in items if item.is_file()}
    folders = {item.name for item in items if item.is_dir(follow_symlinks=False)} - set(_NOT_WORK)
    wanted = [file.name]
    for name in wanted:
        yield (entry := file_entry(beside[name]))
        if is_source(name) and entry.open:
            with entry.open() as source:
                data = source.read(MAX_BYTES)
            cells = language_of(name).from_notebook(name, data)
            text = data[:MAX_SOURCE].replace(b"\0", b"").decode(errors="replace")
            text = cells if isinstance(cells, str) else text
            words = words_in(text)
            for folder in sorted(words & folders):
                folders.remove(folder)
                for inner in folder_entries(str(file.parent / folder)):
                    if is_source(inner.path):
                        yield inner._replace(path=f"{folder}/{inner.path}")
            wanted += [
                other
                for other in sorted(beside.keys() - set(wanted))
                if (_is_alike(other, name) and Path(other).stem in words) or other in text
            ]


def _is_alike(other: str, name: str) -> bool:
    """Returns whether a file has the same ending as a source, or its language's usual one."""
    return other.endswith((Path(name).suffix, language_of(name).suffixes[0]))
