"""A manual part has no cases, so it waits for the teacher's points."""

from typing import TYPE_CHECKING

from grader.key.model import Part, Task
from grader.kinds.function.kind import Function

if TYPE_CHECKING:
    from grader.course import model


class Manual(Function):
    name = "manual"
    needs_calls = False

    def is_declared(self, part: "model.Part") -> bool:
        return part.manual

    def fits(self, task: Task, part: Part) -> bool:
        return not part.groups
