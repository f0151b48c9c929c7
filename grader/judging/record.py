"""What a run notes beside the marks: where each one goes, and what it rests on."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Basis(NamedTuple):
    """One task's points, and digests of all that decided them. None if they are not known."""

    points: float
    automatic: list[float | None]
    """By part."""
    work: str | None = None
    course: str | None = None
    overrides: str | None = None


@dataclass(frozen=True)
class Record:
    """Of one student."""

    tasks: dict[str, Basis] = field(default_factory=dict)
    hand_in: str | None = None
    policy: str | None = None
    overrides: str | None = None
    """Those that are for no single task."""
    comment: str = ""
    row: str = ""
    """The number of the student's row in the gradebook."""
    feedback: str = ""
    """The student's page in Moodle's feedback zip."""
    is_team_page: bool = False
    source: str = ""
    """Where the work was found, written as in `Origin`."""


class Origin(NamedTuple):
    """How a run was called, so that `--student` and `replay` can do the same."""

    source: str = ""
    """Relative to the course if it lies inside, and so is `gradebook`."""
    gradebook: str = ""
    column: str = ""
    tasks: tuple[str, ...] = ()
    """Empty for all."""
