"""Checks what a course offers for feedback: mistakes, hints, `smaller()` and `draw()`."""

from collections.abc import Iterator
from xml.etree import ElementTree

from grader.errors import Advice, Fault, Problem
from grader.feedback.diagnosis import matches
from grader.feedback.fresh import Fresh
from grader.feedback.lessons import hint_sections
from grader.feedback.mistakes import Mistake, stages
from grader.grading.reference import INPUTS, Reference
from grader.key.model import Task
from grader.wording import LANGS, told


def check_hints(reference: Reference, task: Task) -> Iterator[Problem]:
    sections = hint_sections(reference)
    for lang in LANGS:
        if f"hints.{lang}.md" in reference.files and not sections.get(lang):
            cause = told("verify_no_steps")
            yield Advice(f"{reference.name}/hints.{lang}.md", None, cause)
    for lang, found in sections.items():
        file = f"{reference.name}/hints.{lang}.md"
        for heading in sorted(found.keys() - {part.id for part in task.parts}):
            yield Advice(file, None, told("verify_heading", heading=heading))
        for heading, steps in found.items():
            if len(steps) < max(len(other.get(heading, ())) for other in sections.values()):
                yield Advice(file, None, told("verify_steps", heading=heading))


def check_feedback(reference: Reference, evidence: Fresh) -> Iterator[Problem]:
    yield from _check_authoring(reference, evidence)
    for mistake in evidence.mistakes:
        if not mistake.hint:
            yield Advice(mistake.file, None, told("verify_no_hint"))
        if not mistake.never_finishes:
            yield from _check_told_apart(mistake, evidence)


def _check_authoring(reference: Reference, evidence: Fresh) -> Iterator[Problem]:
    probes = evidence.probes
    wanted = [name for name in ("smaller", "draw") if name in probes.authoring.offers]
    for given in probes.round(0)[-1:] if wanted else ():
        for name in wanted:
            try:
                if name == "smaller":
                    probes.authoring.smaller(given)
                elif picture := probes.authoring.draw(given):
                    _check_svg(picture)
            except Fault as fault:
                line = fault.place[1] if fault.place and fault.place[0].endswith(INPUTS) else None
                yield Advice(
                    f"{reference.name}/{INPUTS}",
                    line,
                    told("verify_aid_fails", name=name, cause=fault.cause),
                )


def _check_svg(picture: str) -> None:
    try:
        root = ElementTree.fromstring(picture.strip())
    except ElementTree.ParseError as error:
        raise Fault(told("verify_svg", cause=error)) from None
    if root.find("{*}title") is None:
        raise Fault(told("verify_svg_title"))


def _check_told_apart(mistake: Mistake, evidence: Fresh) -> Iterator[Problem]:
    """Yields a problem for each other mistake that a form of this one is taken for."""
    probes, part = evidence.probes, evidence.probes.part
    others = [each for each in evidence.suspects if each.name != mistake.name]
    for form in mistake.forms if others else ():
        first = next((a for a in form.attempts(part.counted) if a.is_wrong or not a.answer), None)
        if not (first and first.is_wrong):
            continue
        for twin in matches(form.answers, others, stages([first.case], part.counted, probes)):
            cause = told("verify_twins", name=twin.name, part=part.id)
            # A course without hints does not count on names.
            yield (Problem if mistake.hint and twin.hint else Advice)(mistake.file, None, cause)
