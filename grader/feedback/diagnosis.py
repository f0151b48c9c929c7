"""Names the mistake whose answers a student shares. In doubt it names none."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.feedback.attempts import RIGHT
from grader.key.model import Case

Answerer = Callable[[Iterable[Case]], Iterator[str | None]]
"""Gives `Attempt.answer` for each case, lazily."""
LEAST_AGREEING = 16


class Suspect(NamedTuple):
    """One form of a known mistake."""

    name: str
    hint: str | None
    answers: Answerer


def matches(
    student: Answerer, suspects: Sequence[Suspect], stages: Iterable[Sequence[Case]]
) -> list[Suspect]:
    """Returns the suspects that answer as the student does, ruling them out stage by stage."""
    left = list(suspects)
    evidence: dict[Suspect, dict[Case, str]] = {suspect: {} for suspect in left}
    for stage in stages:
        left = [each for each in left if _agree(student, each.answers, stage, evidence[each])]
        if not left:
            return []
    return [suspect for suspect in left if _is_beyond_chance(list(evidence[suspect].values()))]


def diagnose(
    student: Answerer, suspects: Sequence[Suspect], stages: Iterable[Sequence[Case]]
) -> Suspect | None:
    found = matches(student, suspects, stages)
    return found[0] if len({suspect.name for suspect in found}) == 1 else None


def _agree(
    student: Answerer, other: Answerer, cases: Sequence[Case], agreed: dict[Case, str]
) -> bool:
    unknown = 0
    for case, ours, theirs in zip(cases, student(cases), other(cases), strict=True):
        if ours is None or theirs is None:
            unknown += 1
        elif ours == theirs:
            agreed[case] = ours
        if unknown > 2 or (ours and theirs and ours != theirs):
            return False
    return True


def _is_beyond_chance(answers: list[str]) -> bool:
    """Returns whether the shared answers are many and varied, unlike always crashing."""
    return len(answers) >= LEAST_AGREEING and len(set(answers)) > 1 and set(answers) != {RIGHT}
