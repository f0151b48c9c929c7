"""A part's feedback as lines of text, for the terminal, pytest, JUnit and Gradescope."""

from collections.abc import Iterator

from grader.results.losses import losses
from grader.results.model import (
    Example,
    Explanation,
    Finding,
    PartResult,
    Place,
    TaskResult,
    Verdict,
)
from grader.text import printable, shorten
from grader.wording import Wording

_MOST_LINES, _WIDEST = 24, 160


def feedback_lines(task: TaskResult, part: PartResult, words: Wording) -> list[str]:
    """Returns why a part failed. The first line sums it up, in our words or the teacher's."""
    return [printable(line).replace("\n", " ") for line in _feedback(task, part, words)]


def main_place(part: PartResult) -> Place | None:
    """Returns the line of the student's code that best shows why a part failed."""
    places = part.explanation.places[-1:] if part.explanation else []
    return next((each for each in (*places, *(f.place for f in part.findings)) if each), None)


def example_lines(example: Example, words: Wording) -> Iterator[str]:
    if example.text is None:
        yield from _field(words("call"), example.call or None)
    yield from _field(words("input"), example.text)
    for name, text in example.files:
        yield from _field(name, text)
    if example.about:
        yield f"{words('compared')}: {words(example.about)}"
    most = 6 if example.diff else _MOST_LINES
    yield from _field(words("expected"), example.expected, most)
    yield from _field(words("got"), example.got, most)
    if example.difference:
        yield words(example.difference)
    elif example.diff:
        yield from _field(words("difference"), "\n".join(map(" ".join, example.diff)))
    yield from _field(words("printed"), example.printed or None, 6)


def finding_lines(task: TaskResult, finding: Finding, words: Wording) -> Iterator[str]:
    if finding.place:
        yield from _place(task, finding.place, words)
    if finding.trace:
        yield from _quoted(finding.trace.error, 4)


def _feedback(task: TaskResult, part: PartResult, words: Wording) -> Iterator[str]:
    lost = [loss for loss in losses(task, part) if loss.points] or losses(task, part)
    found = part.explanation or Explanation()
    if not lost or part.is_unwritten:
        yield from [words("error_NotImplementedError")] * bool(lost)
        return
    if found.mistake:
        yield f"{words('known_mistake')}: {found.mistake}"
        yield from [words.translate(found.hint)] if found.hint else []
    first = next((case for loss in lost for case in loss.examples), None)
    shown = found.counterexample or first
    finding = shown.finding if shown else lost[0].finding
    yield _headline(finding, words)
    if shown and shown.example:
        yield from example_lines(shown.example, words)
    yield from finding_lines(task, finding, words)
    if found.counterexample and found.counterexample.reproduce:
        yield from _field(words("try_it"), found.counterexample.reproduce)
    if found.known:
        yield words(found.known)
    for other in (loss.finding for loss in lost if loss.finding.verdict is not Verdict.SKIPPED):
        if other[:3] != finding[:3]:
            yield _headline(other, words)
            yield from finding_lines(task, other._replace(trace=None), words)
    if slow := found.slowness:
        yield from [words(slow.sizes)] if slow.sizes else []
        yield from (words("time_goes_to"), *_place(task, slow.place, words)) if slow.place else ()
        yield from [words("often_slow")] if slow.hints else []
        yield from (f"- {words.translate(hint)}" for hint in slow.hints)


def _headline(finding: Finding, words: Wording) -> str:
    verdict = words(f"verdict_{finding.verdict}")
    return f"{verdict}: {words(finding.reason)}" if finding.reason else verdict


def _place(task: TaskResult, place: Place, words: Wording) -> Iterator[str]:
    yield words("line_of", file=place.file, line=place.line) + ":"
    yield from _quoted(dict(task.sources)[place.file].split("\n")[place.line - 1].strip(), 1)


def _field(label: str, text: str | None, most: int = _MOST_LINES) -> Iterator[str]:
    if text is not None and "\n" not in (line := text.removesuffix("\n")):
        yield f"{label}: {shorten(line, 4 * _WIDEST)}"
    elif text is not None:
        yield f"{label}:"
        yield from _quoted(text, most)


def _quoted(text: str, most: int) -> Iterator[str]:
    lines = text.removesuffix("\n").split("\n")
    for line in (*lines[:most], *["…"] * (len(lines) > most)):
        yield f"  | {shorten(line, _WIDEST)}"
