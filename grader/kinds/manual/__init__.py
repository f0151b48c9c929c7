"""A manual part has no cases, so it waits for the teacher's points."""

from grader.key.model import Part, Task
from grader.kinds.function import Function
from grader.kinds.protocol import Declared


class Manual(Function):
    name = "manual"
    needs_calls = False

    def is_declared(self, part: Declared) -> bool:
        return part.manual

    def fits(self, task: Task, part: Part) -> bool:
        return not part.groups
