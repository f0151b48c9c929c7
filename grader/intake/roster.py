"""A class as its download has it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from grader.intake.submission import Submission


@dataclass(frozen=True)
class Roster:
    platform: str | None
    """None for plain folders."""
    submissions: list[Submission]
    strays: list[str]
    """Files that belong to nobody."""
    wrappers: tuple[str, ...] = ()
    """The names of the zips and folders around the students' files, outermost first."""


def in_order(submissions: Iterable[Submission]) -> list[Submission]:
    """Returns the submissions by name, and with no id used twice."""
    ordered = sorted(submissions, key=lambda each: (each.name.casefold(), each.name, each.id))
    seen: Counter[str] = Counter()
    for index, each in enumerate(ordered):
        seen[each.id] += 1
        if seen[each.id] > 1:
            ordered[index] = replace(each, id=f"{each.id} ({seen[each.id]})")
    return ordered
