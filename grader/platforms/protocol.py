"""What a platform offers: its download, and perhaps a gradebook and a way to deliver pages."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from grader.course.model import Course
from grader.intake.submission import Submission
from grader.intake.tree import Node
from grader.platforms.pairing import Pairing
from grader.results.gradebook import Gradebook, Table
from grader.wording import Message


class Level(NamedTuple):
    """The folder of a download in which the students' files may lie."""

    nodes: list[Node]
    is_wrapped: bool
    """Whether it lies inside other folders, where a plain class has no students."""
    may_be_work: bool = False
    """Whether it is in a zip that lies among students, and so may be one student's work."""


class Clues(NamedTuple):
    """What the course and the languages know, and a download needs."""

    task_keys: Collection[str]
    """The `name_key` of each task's id and aliases."""
    is_source: Callable[[str], bool]
    suffix_for: Callable[[str], str | None]
    """Gives the ending of a file for code that was typed into a text box."""


class Filling(NamedTuple):
    """What goes into one student's row."""

    mark: str
    """Empty if there is none yet."""
    comment: str
    """Plain text."""


class GradebookForm(NamedTuple):
    described: Message
    """For a teacher who gave some other file."""
    is_header: Callable[[list[str]], bool]
    read: Callable[[Table, Course, str | None, bool], Gradebook]
    """Also gets the column that was asked for, and whether only some tasks are graded."""
    pairing: type[Pairing]
    write: Callable[[Gradebook, Mapping[int, Filling]], bytes]
    """Gives the file to upload. The fillings are by their rows' lines."""
    upload_step: Callable[[Gradebook, str], Message]
    """Tells where to upload that file."""
    keeps_marks: bool = False
    """Whether an empty cell leaves an earlier mark on the platform."""


@dataclass(frozen=True, kw_only=True)
class Platform:
    name: str
    owns: Callable[[Node], bool]
    """Whether a name is one that this platform gives."""
    submissions: Callable[[list[Node], Level, Clues], list[Submission]]
    is_sure: Callable[[list[Node], Level], bool] | None = None
    """Tells a download from students' folders with like names. None if no names are alike."""
    gradebook: GradebookForm | None = None
    feedback_name: Callable[[Submission], str] | None = None
    """Gives a page's name in a zip of feedback, or "" if it could not be delivered."""
