"""Tells a platform's count of repeated uploads, as in `x-2.py`, from a number that means more."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.grading.names import Names, Place, ends_in_part_word, is_generic
from grader.grading.sources import Handed
from grader.grading.wanted import Wanted
from grader.intake.submission import Submission, Upload
from grader.languages.registry import is_source
from grader.log import logged_failure
from grader.wording import message

Rename = tuple[str, str | None]


def with_versions(submission: Submission, tasks: Sequence[Wanted], names: Names) -> Submission:
    """Returns the submission with its files' own names, and without those that were replaced."""
    if all(each.name == each.plain for each in submission.uploads):
        return submission
    try:
        renames = tuple(_Versions(submission, tasks, names).renames())
    except Exception as error:  # No submission may stop the run. Rival files then get a review.
        logged_failure(error)
        return submission
    notes = (message("earlier_upload", file=old) for old, new in renames if new is None)
    return replace(submission, renames=renames, notes=(*submission.notes, *notes))


class _Versions:
    def __init__(self, submission: Submission, tasks: Sequence[Wanted], names: Names) -> None:
        self._uploads, self._tasks, self._names = submission.uploads, tasks, names
        self._handed = Handed(submission.read(), tasks)

    def renames(self) -> Iterator[Rename]:
        repeated = {each.plain for each in self._uploads if each.name != each.plain}
        series: dict[str, list[Upload]] = defaultdict(list)
        for each in self._uploads:
            if each.name in repeated:
                series[each.name].append(Upload(each.name, each.name))
            elif each.plain in repeated and not self._is_meant(each):
                series[each.plain].append(each)
        for *earlier, latest in series.values():
            if latest.name != latest.plain and self._may_replace(latest, earlier):
                yield from self._replacing(latest, earlier)

    def _is_meant(self, upload: Upload) -> bool:
        """Returns whether the student wrote the number, as in `part-1.py` or `day-6.py`."""
        if upload.number is None:
            return False
        stem = posixpath.splitext(upload.plain)[0]
        if ends_in_part_word(stem) or (not is_source(upload.name) and self._is_opened(upload.name)):
            return True
        own, plain = self._place(upload.name), self._place(upload.plain)
        if own.task != plain.task:
            return True
        is_there = any(each.name == upload.plain for each in self._uploads)
        return own.foreign != plain.foreign and not is_generic(stem) and not is_there

    def _may_replace(self, latest: Upload, earlier: list[Upload]) -> bool:
        """Returns whether the numbers rise as a count would, and no file builds on another."""
        numbers = [each.number for each in (*earlier, latest) if each.number is not None]
        names = [each.name for each in earlier]
        return numbers == sorted(numbers) and not self._handed.uses(latest.name, names)

    def _replacing(self, latest: Upload, earlier: list[Upload]) -> Iterator[Rename]:
        if not earlier:
            yield from [] if self._is_one_of_parts(latest) else [(latest.name, latest.plain)]
        elif self._is_certain(latest, earlier):
            yield from ((each.name, None) for each in earlier)
            yield latest.name, latest.plain
        elif self._is_likely(latest, earlier):
            # As backups they are passed over, and lost points then ask for review.
            yield from ((each.name, _as_backup(each)) for each in earlier)
            yield latest.name, latest.plain

    def _is_certain(self, latest: Upload, earlier: list[Upload]) -> bool:
        """Returns whether the earlier files can only be earlier versions."""
        series = [*earlier, latest]
        if latest.number is None or all(each.number == n for n, each in enumerate(series)):
            return True
        if any(map(self._names_a_part, series)):
            return False
        has_original = earlier[0].name == latest.plain
        return has_original or bool(is_source(latest.name) and self._place(latest.plain).task)

    def _is_likely(self, latest: Upload, earlier: list[Upload]) -> bool:
        """Returns whether the latest file does all that the earlier ones do."""
        if before := set().union(*map(self._parts_in, earlier)):
            return before <= self._parts_in(latest)
        return not any(map(self._names_a_part, (*earlier, latest)))

    def _is_one_of_parts(self, upload: Upload) -> bool:
        """Returns whether another file is for another part, and none needs this one's name."""
        own, stem = self._place(upload.name), posixpath.splitext(upload.plain)[0]
        others = (path for path in self._handed.sources if path != upload.name)
        places = {path: self._place(path) for path in others}
        if not self._names_a_part(upload) or any(self._handed.mentions(p, [stem]) for p in places):
            return False
        return any(e.task == own.task and e.label.part is not None for e in places.values())

    def _names_a_part(self, upload: Upload) -> bool:
        own, plain = self._place(upload.name), self._place(upload.plain)
        return own.label.part != plain.label.part

    def _parts_in(self, upload: Upload) -> set[tuple[str, int]]:
        """Returns the parts whose own function a file has."""
        found = set()
        for task in self._tasks if upload.name in self._handed.sources else ():
            uses = Counter(name for names in task.functions for name in set(names))
            for part, names in enumerate(task.functions):
                if self._handed.defines(upload.name, (n for n in names if uses[n] == 1)):
                    found.add((task.id, part))
        return found

    def _is_opened(self, name: str) -> bool:
        return any(name in text for text in self._handed.sources.values())

    def _place(self, name: str) -> Place:
        lone = self._tasks[0].id if len(self._tasks) == 1 else None
        return self._names.place(posixpath.splitext(name)[0], lone=lone)


def _as_backup(upload: Upload) -> str:
    """Returns a name that sets the file aside. Data keeps its own, by which code may find it."""
    stem, suffix = posixpath.splitext(upload.name)
    return f"{stem} (old){suffix}" if is_source(upload.name) or suffix == ".zip" else upload.name
