"""How each platform names the files of its download, one module a platform."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from grader.intake.submission import Submission
from grader.intake.tree import Node


class Level(NamedTuple):
    """The folder of a download in which the students' files may lie."""

    nodes: list[Node]
    is_wrapped: bool
    """Whether it lies inside other folders, where a plain class has no students."""


class Platform(Protocol):
    NAME: str

    def owns(self, node: Node) -> bool:
        """Whether the name is one that this platform gives."""

    def is_sure(self, owned: list[Node], level: Level) -> bool:
        """Whether a plain class could not just as well have these names."""

    def submissions(
        self, owned: list[Node], level: Level, task_keys: Collection[str]
    ) -> list[Submission]: ...
