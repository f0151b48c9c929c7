"""Where a program without `main` starts. In BlueJ, its author runs that by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from grader.languages.java.outline import methods
from grader.languages.java.tree import modifiers
from grader.languages.syntax import field

if TYPE_CHECKING:
    from tree_sitter import Node

    from grader.languages.protocol import Routine

_NO_STARTS = ("toString", "equals", "hashCode", "compareTo", "sampleMethod", "beispielMethode")
"""What the library calls, and what BlueJ puts into each new class."""


class Start(NamedTuple):
    routine: Routine
    node: Node

    @property
    def needs_nobody(self) -> bool:
        """Whether it runs without a person who types arguments, or reads a returned value."""
        return not self.routine.parameters and field(self.node, "type") in ("", "void")


def plausible_starts(source: str) -> list[Start]:
    """Returns the methods that no other calls, or else the constructors that no other calls."""
    declared = [Start(*each) for each in methods(source)]
    called = {name for routine, _ in declared for name in routine.calls - {routine.name}}
    made_inside = called & {routine.owner for routine, _ in declared}
    free = [
        each
        for each in declared
        if each.routine.name not in (*called, *_NO_STARTS)
        and each.routine.owner not in made_inside
        and modifiers(each.node).isdisjoint({"private", "abstract", "@Override"})
    ]
    return [each for each in free if each.node.type == "method_declaration"] or free
