"""What a part's code uses and calls, in any language, and which rule that breaks."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from grader.languages.protocol import Rules
from grader.reasons import Cause, because
from grader.results.model import Finding, Place, Verdict

START = "start"
"""The unit that links to what the grader itself calls."""
UNREADABLE = Finding(Verdict.NOT_GRADED, because(Cause.RULE, "rules_unreadable"))


class Use(NamedTuple):
    """A keyword, or a name that is not the student's own."""

    name: str
    place: Place
    is_sure: bool = True


class Link(NamedTuple):
    target: Hashable
    is_call: bool
    is_sure: bool


@dataclass
class Usage:
    """A graph of units, such as functions. What the source leaves open is marked as not sure."""

    links: defaultdict[Hashable, dict[Link, None]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    uses: defaultdict[Hashable, list[Use]] = field(default_factory=lambda: defaultdict(list))

    def link(
        self, unit: Hashable, target: Hashable, *, is_call: bool = False, is_sure: bool = True
    ) -> None:
        self.links[unit][Link(target, is_call, is_sure)] = None

    def reached(self, *, surely: bool) -> dict[Hashable, None]:
        """Returns the units that the start leads to, nearest first."""
        found: dict[Hashable, None] = {START: None}
        waiting = list(found)
        for unit in waiting:
            for link in self._links(unit, surely):
                if link.target not in found:
                    found[link.target] = None
                    waiting.append(link.target)
        return found

    def is_recursive(self, *, surely: bool) -> bool:
        calls = {
            unit: [link.target for link in self._links(unit, surely) if link.is_call]
            for unit in self.reached(surely=surely)
        }
        try:
            TopologicalSorter(calls).prepare()
        except CycleError:
            return True
        return False

    def _links(self, unit: Hashable, surely: bool) -> list[Link]:
        return [link for link in self.links[unit] if link.is_sure or not surely]


def ruling(rules: Rules, usage: Usage, imports: Iterable[Use], start: Place) -> Finding | None:
    """Returns the first rule that is surely broken, or else the first that may be.

    `imports` are those that the rules do not allow.
    """
    found = [_finding("import", each, module=each.name) for each in imports]
    found += (_finding("forbidden", each, name=each.name) for each in _used(rules.forbid, usage))
    if rules.recursive and not usage.is_recursive(surely=True):
        is_sure = not usage.is_recursive(surely=False)
        found.append(_finding("recursive", Use("", start, is_sure)))
    return min(found, key=lambda each: each.verdict is Verdict.NOT_GRADED, default=None)


def _used(names: Sequence[str], usage: Usage) -> Iterator[Use]:
    sure = usage.reached(surely=True)
    for unit in usage.reached(surely=False):
        for use in sorted(each for each in usage.uses[unit] if each.name in names):
            yield use._replace(is_sure=use.is_sure and unit in sure)


def _finding(rule: str, use: Use, **details: str) -> Finding:
    if use.is_sure:
        reason = because(Cause.RULE, f"rule_{rule}", **details)
        return Finding(Verdict.RULE_VIOLATION, reason, use.place)
    reason = because(Cause.RULE, f"rule_maybe_{rule}", **details, **use.place._asdict())
    return Finding(Verdict.NOT_GRADED, reason, use.place)
