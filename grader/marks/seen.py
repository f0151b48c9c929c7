"""Remembers which submission each of the teacher's decisions was made for.

That is not in the cache or the reports, which may be deleted, and not in the teacher's own file.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.course.overrides import TOTAL, Override
from grader.errors import GraderError

SEEN_FILE = "overrides.seen.json"
_FORMAT = 1


class Decision(NamedTuple):
    key: str
    """A digest: a decision with another value is a new one."""
    target: str
    field: str


def decisions_in(override: Override) -> Iterator[Decision]:
    values = [
        *(("points", target, str(points)) for target, points in override.points.items()),
        *(("file", target, name) for target, name in override.files.items()),
        *([("comment", TOTAL, override.comment)] if override.comment else []),
        *([("extension", TOTAL, "")] if override.extension is True else []),
        *([("handed_in", TOTAL, str(override.handed_in))] if override.handed_in else []),
        *([("work_of", TOTAL, override.work_of)] if override.work_of else []),
    ]
    for field, target, value in values:
        text = json.dumps([override.student, field, target, value])
        yield Decision(hashlib.sha256(text.encode()).hexdigest()[:20], target, field)


class Seen:
    def __init__(self, folder: Path, overrides: Iterable[Override]) -> None:
        self._path = folder / SEEN_FILE
        self._stored = self._read()
        current = {each.key for override in overrides for each in decisions_in(override)}
        self.made_for = {key: work for key, work in self._stored.items() if key in current}
        """By decision: the submission's fingerprint, and the tasks that were graded then."""

    def knows(self, override: Override) -> bool:
        return any(each.key in self.made_for for each in decisions_in(override))

    def save(self) -> None:
        # What is no longer in use stays, so that an entry can be commented out for a run.
        if (updated := self._stored | self.made_for) == self._stored:
            return
        new = self._path.with_name(f".{SEEN_FILE}.{os.getpid()}")
        try:
            new.write_text(json.dumps({"format": _FORMAT, "decisions": updated}), "utf-8")
            os.replace(new, self._path)
        finally:
            new.unlink(missing_ok=True)

    def _read(self) -> dict[str, list[str]]:
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["format"] != _FORMAT:
                raise GraderError(f"{self._path}: its format is unknown here; update course-grader")
            return {key: [str(w), *map(str, t)] for key, (w, *t) in stored["decisions"].items()}
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise GraderError(
                f"{self._path}: is damaged. Restore it, or delete it and check by hand that your "
                "overrides still fit the submissions."
            ) from None
