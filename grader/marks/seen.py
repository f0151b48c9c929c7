"""Remembers which tasks, which work and which points each of the teacher's decisions was made for.

That is not in the cache or the reports, which may be deleted, and not in the teacher's own file.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from grader.errors import GraderError
from grader.results.model import TaskFiles
from grader.wording import told
from grader.writing.files import write_file

SEEN_FILE = "overrides.seen.json"
_FORMAT = 2


@dataclass
class Grounds:
    """What the teacher had before them in one task. The first format noted no points."""

    files: TaskFiles
    automatic: float | None = None
    worth: float | None = None


@dataclass
class Memory:
    """What is known of one decision."""

    tasks: list[str] = field(default_factory=list)
    """Those that were graded when it was first used, if it names none itself."""
    apart: list[str] = field(default_factory=list)
    """Tasks that were graded apart from those, and so are another week's."""
    is_unclear: bool = False
    """Whether it may just as well have been meant for the run before."""
    is_removed: bool = False
    """Whether the last run's overrides lacked it."""
    grounds: dict[str, Grounds] = field(default_factory=dict)


@dataclass
class _Stored:
    decisions: dict[str, Memory] = field(default_factory=dict)
    solutions: dict[str, str] = field(default_factory=dict)


class Seen:
    def __init__(self, folder: Path) -> None:
        self._path = folder / SEEN_FILE
        self._stored = self._read()
        self._as_read = asdict(self._stored)
        self.decisions = self._stored.decisions
        """By a digest of the decision, so one with another value is a new one."""
        self.solutions = self._stored.solutions
        """A digest of each task's reference, by which a renamed task is known again."""

    def save(self) -> None:
        if not self.decisions or (updated := asdict(self._stored)) == self._as_read:
            return
        # `_read` has refused a file that is not ours.
        write_file(self._path, json.dumps({"format": _FORMAT} | updated).encode(), lambda _: True)

    def _read(self) -> _Stored:
        try:
            stored = json.loads(data := self._path.read_bytes())
            if stored["format"] == 1:
                return _from_format_1(stored["decisions"])
            if stored["format"] != _FORMAT:
                raise GraderError(told("seen_too_new", file=str(self._path)))
            return TypeAdapter(_Stored).validate_json(data)
        except FileNotFoundError:
            return _Stored()
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise GraderError(told("seen_damaged", file=str(self._path))) from None


def _from_format_1(decisions: dict[str, Any]) -> _Stored:
    """Returns the file in which a decision had the submission's fingerprint, and then its tasks."""
    stored = _Stored()
    for key, (work, *tasks) in decisions.items():
        grounds = {str(task): Grounds(TaskFiles(str(work))) for task in tasks}
        stored.decisions[key] = Memory(tasks=list(grounds), grounds=grounds)
    return stored
