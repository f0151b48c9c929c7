"""Arranges one student's results for their page."""

from fractions import Fraction
from itertools import groupby

from grader.results.model import CaseResult, Explanation, PartResult, Place, TaskResult, Verdict
from grader.results.places import line_at
from grader.text import shorten

SMALL_TEXT = 160
"""A counterexample with a longer input is not called small."""


def passed_examples(part: PartResult, visible: bool) -> list[CaseResult]:
    """Returns the passed cases with an example, which a hidden one has only if it is revealed."""
    cases = (case for group in part.groups if group.visible is visible for case in group.cases)
    return [case for case in cases if case.example and case.finding.verdict is Verdict.PASSED]


def tone(points: Fraction | None, max_points: Fraction) -> str:
    """Returns the CSS class that colours these points."""
    if points is None:
        return "open"
    if not max_points:
        return "good" if points else "free"
    return "good" if points >= max_points else "some" if points else "bad"


def faulty_places(task: TaskResult) -> set[Place]:
    """Returns the lines to highlight in the student's code."""
    places = {finding.place for part in task.parts for finding in part.findings if finding.place}
    explanations = [part.explanation for part in task.parts if part.explanation]
    return places.union(*(each.places[-1:] for each in explanations))


def steps(places: tuple[Place, ...]) -> list[tuple[Place, int]]:
    """Returns a trace with each repetition counted, so that a recursion takes one line."""
    return [(place, len(list(repeats))) for place, repeats in groupby(places)]


def source_line(task: TaskResult, place: Place) -> str:
    return shorten(line_at(task, place), 200)


def anchor(task: TaskResult, place: Place) -> str:
    return f"{task.id}:{list(dict(task.sources)).index(place.file)}:{place.line}"


def code_anchor(task: TaskResult, explanation: Explanation) -> str:
    """Returns the anchor of the line that an explanation ends at, or of the first line."""
    return anchor(task, (explanation.places or [Place(task.sources[0][0], 1)])[-1])


def legible(text: str) -> str:
    """Returns the text, with signs for white space if it would look like no input at all."""
    return text if text.strip() else text.replace(" ", "·").replace("\n", "↵\n")
