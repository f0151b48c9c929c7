"""Checks what a course offers for feedback: mistakes, hints, `smaller()` and `draw()`."""

from collections.abc import Iterator
from functools import partial
from xml.etree import ElementTree

from grader.errors import Problem
from grader.feedback.diagnosis import matches
from grader.feedback.explainer import PartExplainer
from grader.feedback.explaining import Explaining
from grader.feedback.lessons import hint_sections
from grader.feedback.mistakes import Mistake, stages
from grader.judging.answers import Answers
from grader.judging.key import Task
from grader.judging.reference import INPUTS, Fault, Reference
from grader.judging.runner import Runner
from grader.judging.verify import Advice, Check
from grader.wording import LANGUAGES


def checks(answers: Answers, runner: Runner) -> Iterator[Check]:
    explaining = Explaining(answers, runner, reveal=False)
    for task in answers.key.tasks:
        groups = [group for group in answers.groups if group.task.id == task.id]
        if not groups or any(group.problems or not group.cases for group in groups):
            continue
        reference = groups[0].reference
        yield Check(f"{task.id}/hints", partial(_check_hints, reference, task))
        for part in (part for part in task.parts if part.counted):
            check = partial(_check_part, reference, explaining.explainer(task, part))
            yield Check(f"{task.id}/{part.id}/feedback", check)


def _check_hints(reference: Reference, task: Task) -> Iterator[Problem]:
    sections = hint_sections(reference)
    for lang in LANGUAGES:
        if f"hints.{lang}.md" in reference.files and not sections.get(lang):
            cause = "holds no list of steps below a heading with a part's id"
            yield Advice(f"{reference.name}/hints.{lang}.md", None, cause)
    for lang, found in sections.items():
        file = f"{reference.name}/hints.{lang}.md"
        for heading in sorted(found.keys() - {part.id for part in task.parts}):
            yield Advice(file, None, f"the heading `{heading}` is the id of no part")
        for heading, steps in found.items():
            if len(steps) < max(len(other.get(heading, ())) for other in sections.values()):
                yield Advice(file, None, f"`{heading}` has more steps in the other language")


def _check_part(reference: Reference, explainer: PartExplainer) -> Iterator[Problem]:
    yield from _check_authoring(reference, explainer)
    for mistake in explainer.mistakes:
        if not mistake.hint:
            yield Advice(
                mistake.file, None, "has no hint; add comments `# en: ...` and `# de: ...`"
            )
        if not mistake.never_finishes:
            yield from _check_told_apart(mistake, explainer)


def _check_authoring(reference: Reference, explainer: PartExplainer) -> Iterator[Problem]:
    probes = explainer.probes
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
                yield Advice(f"{reference.name}/{INPUTS}", line, f"{name}() fails: {fault.cause}")


def _check_svg(picture: str) -> None:
    try:
        root = ElementTree.fromstring(picture.strip())
    except ElementTree.ParseError as error:
        raise Fault(f"its SVG is not well-formed: {error}") from None
    if root.find("{*}title") is None:
        raise Fault("its SVG has no <title> that tells in words what it shows")


def _check_told_apart(mistake: Mistake, explainer: PartExplainer) -> Iterator[Problem]:
    """Each form is diagnosed as if a student had handed it in."""
    probes, part = explainer.probes, explainer.probes.part
    others = [each for each in explainer.suspects if each.name != mistake.name]
    for form in mistake.forms if others else ():
        first = next((a for a in form.attempts(part.counted) if a.is_wrong or not a.answer), None)
        if not (first and first.is_wrong):
            continue
        for twin in matches(form.answers, others, stages([first.case], part.counted, probes)):
            cause = (
                f"cannot be told apart from the mistake `{twin.name}` on {part.id}, so neither is "
                "ever named; merge them, or add a case on which they differ"
            )
            # A course without hints does not count on names.
            yield (Problem if mistake.hint and twin.hint else Advice)(mistake.file, None, cause)
