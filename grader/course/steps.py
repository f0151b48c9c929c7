"""What stands first in a call of a class's case: a method, an operator, or another object."""

import re
from typing import NamedTuple

FIRST_OBJECT = "obj"
_NAME = r"[^\W\d]\w*"
_OPERATOR = r"\*\*|//|[=!<>]=|[-+*/%@<>&|^]"
_STEP = re.compile(
    rf"(?:(?P<kept_as>{_NAME}) *=(?!=) *)?"
    rf"(?:(?P<on>{_NAME})(?:\.(?={_NAME})| *(?={_OPERATOR})))?"
    rf"(?P<member>{_NAME}|{_OPERATOR})"
)


class Step(NamedTuple):
    kept_as: str
    on: str
    member: str

    @property
    def is_new(self) -> bool:
        """Whether it makes an object, as `b = Stack` does."""
        return bool(self.kept_as) and not self.on and self.member.isidentifier()


def read_step(text: str) -> Step | None:
    if text.isidentifier():
        return Step("", "", text)
    return Step(**found.groupdict("")) if (found := _STEP.fullmatch(text)) else None


def is_maker(text: str) -> bool:
    """Returns whether a step gives a name to an object."""
    return bool((step := read_step(text)) and step.kept_as)
