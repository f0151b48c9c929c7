"""Why a part lost points: the data that `feedback` finds and the pages show."""

from typing import Any, NamedTuple

from grader.judging.results import Example, Finding, Place
from grader.wording import Message


class Counterexample(NamedTuple):
    """A small input on which the student's code fails."""

    finding: Finding
    example: Example
    data: dict[str, Any]
    """The input and both answers, as `results.json` holds them."""
    reproduce: str = ""
    """Code to paste, if `example.call` does not say all."""
    picture: str | None = None
    """SVG from the task's `draw()`."""


class Slowness(NamedTuple):
    sizes: Message | None
    """How far the code got."""
    place: Place | None
    """Where the time went."""
    hints: tuple[str, ...]


class Explanation(NamedTuple):
    counterexample: Counterexample | None = None
    known: Message | None = None
    """What the search found out, if it found nothing small."""
    mistake: str | None = None
    hint: str | None = None
    """The mistake's."""
    slowness: Slowness | None = None
    steps: tuple[str, ...] = ()
    """The lesson's hints, in Markdown."""
    answers: str = ""
    """A digest that is equal for students who gave the same wrong answers."""

    @property
    def places(self) -> list[Place]:
        finding = self.counterexample and self.counterexample.finding
        traced = finding.trace.places if finding and finding.trace else ()
        others = (finding and finding.place, self.slowness and self.slowness.place)
        return [*traced, *filter(None, others)]
