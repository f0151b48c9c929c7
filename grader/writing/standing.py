"""Whose a file is, and the refusal if it is not ours."""

import os
import stat
from enum import Enum, auto
from pathlib import Path

from grader.errors import GraderError
from grader.wording import told


class Standing(Enum):
    FREE = auto()
    """Nothing is there."""
    OURS = auto()
    EDITED = auto()
    """We wrote it, and it has changed since."""
    UNSURE = auto()
    """We wrote it, and nothing tells whether it has changed."""
    FOREIGN = auto()

    @property
    def is_writable(self) -> bool:
        return self in (Standing.FREE, Standing.OURS)


def obstacle(path: Path) -> Path | None:
    """Returns a link, folder or device at the path, or what is in the place of a folder of it."""
    try:
        return None if stat.S_ISREG(os.lstat(path).st_mode) else path
    except (FileNotFoundError, NotADirectoryError):
        if os.path.isdir(os.path.dirname(path)):  # As for each new page. `parents` is slow.
            return None
        nearest = next((each for each in path.parents if os.path.lexists(each)), None)
        return None if nearest is None or nearest.is_dir() else nearest


def refusal(path: Path, standing: Standing = Standing.FOREIGN) -> GraderError:
    if (other := obstacle(path)) and other != path:
        return GraderError(told("guard_no_folder", file=str(other)))
    if other:
        return GraderError(told("guard_no_file", file=str(path)))
    key = "guard_foreign" if standing is Standing.FOREIGN else "guard_edited"
    return GraderError(told(key, file=str(path)))
