"""Files that belong to no task, and might hold work that seems to be missing."""

import re
from collections.abc import Container, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cached_property

from grader.grading.names import Names, Naming, Place, is_named_test
from grader.grading.sources import MAX_SOURCE, Handed
from grader.intake.submission import PASTED
from grader.languages.registry import is_source, language_of, without_suffix
from grader.reasons import Cause, Reason, because
from grader.text import decode, stem_of

_LOOKS_LIKE_CODE = re.compile(
    r"\b(def|class|void|function|int)\s+\w+\s*[({:]|\bprint\w*\s*\(|\"cell_type\"|\{\\rtf"
)
_EDITORS_COPIES = (".bak", ".orig", ".old", ".save", ".tmp")


@dataclass
class Strays:
    handed: Handed
    names: Names
    places: Mapping[str, Place]
    entries: Set[str]
    """The files that are graded, or await a choice."""
    task_count: int

    def __call__(self) -> Iterator[Reason]:
        """Returns a reason for each such file."""
        return iter(self._reasons)

    @cached_property
    def _reasons(self) -> list[Reason]:
        return list(self._search())

    def _search(self) -> Iterator[Reason]:
        handed = self.handed
        yield from (why for path, why in handed.unreadable.items() if not self._is_placed(path))
        for path, data in handed.contents.files.items():
            if self._is_placed(path) or path in handed.unreadable or not data.strip():
                continue
            if path == f"{PASTED}.txt":
                yield because(Cause.PASTED, "pasted_text")
            elif reason := self._of_source(path) if is_source(path) else self._of_other(path, data):
                yield reason

    def named_for(self, task: str, known: Container[str]) -> Reason | None:
        """Returns a doubt about a file that was taken for another task, as `01/2.py` may be."""
        others = (path for path in self.handed.sources if path not in known)
        named = (path for path in others if task in self.names.tasks_in(path))
        return next((_code_in(path) for path in named if not self.handed.is_blank(path)), None)

    def _is_placed(self, path: str) -> bool:
        if path in self.entries or path in self.handed.untouched or self.handed.is_provided(path):
            return True
        if self.entries and is_source(path) and stem_of(path) in self.handed.neighbours:
            return True
        if (place := self.places.get(path)) is None:
            return False
        if place.naming is Naming.IN_FOLDER and not self._is_variant(path):
            # A zip or a project may be named for one task, and hold the others too.
            return self.names.place(f"{self.handed.wrapper}_").task != place.task
        if place.naming is Naming.LONGER_NAME:  # `sum_table.py` need not be for the task `sum`.
            return any(map(str.isdigit, stem_of(path)))
        return bool(place.task) or (bool(place.foreign) and self._is_whole_series)

    def _is_variant(self, path: str) -> bool:
        """Returns whether a file's name is an entry's, with something added."""
        return path.startswith(tuple(map(without_suffix, self.entries)))

    @cached_property
    def _is_whole_series(self) -> bool:
        """Whether there are more other days, say, than could be our tasks under wrong numbers."""
        return len({place.foreign for place in self.places.values()} - {None}) > self.task_count

    def _of_source(self, path: str) -> Reason | None:
        handed = self.handed
        if handed.is_blank(path) or (self._written and self._is_tooling(path)):
            return None
        # A lone header may still be the work.
        can_serve = language_of(path).has_calls or not all(
            language_of(entry).has_calls for entry in self.entries
        )
        users = (user for user in handed.sources if handed.uses(user, [path]))
        is_used = any(not self._is_tooling(u) and not handed.uses(path, [u]) for u in users)
        is_used = is_used or any(handed.uses(entry, [path]) for entry in self.entries)
        return None if can_serve and (is_used or handed.is_support(path)) else _code_in(path)

    @cached_property
    def _written(self) -> set[str]:
        """The entries that hold work."""
        return {p for p in self.entries - self.handed.untouched if not self.handed.is_blank(p)}

    def _is_tooling(self, path: str) -> bool:
        """Returns whether a file only tests, packages or starts other code."""
        handed = self.handed
        if handed.only_tests(path) or stem_of(path) in ("setup", "conftest"):
            return True
        is_driver = not handed.has_routines(path) and handed.uses(path, self.entries)
        return is_driver and (is_named_test(path) or self.places[path].naming is Naming.MAIN)

    def _of_other(self, path: str, data: bytes) -> Reason | None:
        if data.startswith((b"%PDF", b"Rar!")) or (text := decode(data[:MAX_SOURCE])) is None:
            return because(Cause.UNREADABLE_FILE, "unsupported_file", file=path)
        is_copy = (
            path.lower().endswith(_EDITORS_COPIES) and path.rpartition(".")[0] in self._written
        )
        if stem_of(path).lower() == "readme" or is_copy:
            return None
        return _code_in(path) if _LOOKS_LIKE_CODE.search(text) else None


def _code_in(path: str) -> Reason:
    return because(Cause.STRAY_CODE, "unmatched_source", file=path)
