"""Tells a file of tests from a solution that has tests beside its work, in any language."""

from collections.abc import Sequence
from typing import NamedTuple


class Member(NamedTuple):
    """A function or method, as far as testing goes."""

    name: str
    is_for_tests: bool
    """Whether it is a test or a fixture, or plainly serves one."""
    uses: frozenset[str]
    checks: frozenset[str]
    """The functions whose results it asserts something about."""


def has_no_work(members: Sequence[Member]) -> bool:
    """Returns whether every other member is a helper: one that tests use, and do not check."""
    serving = [each for each in members if each.is_for_tests]
    others = [each for each in members if not each.is_for_tests]
    checked = {name for each in members for name in each.checks}
    unused: dict[str, list[Member]] = {}
    for each in others:
        unused.setdefault(each.name, []).append(each)
    for each in serving:
        serving += [helper for name in each.uses for helper in unused.pop(name, ())]
    return not unused and checked.isdisjoint(each.name for each in others)
