"""What the lessons offer for a task: hints step by step, and a suggested solution."""

import re

from grader.grading.folders import source_of
from grader.grading.reference import Reference
from grader.grading.solutions import solutions
from grader.key.model import Task
from grader.languages.protocol import Language
from grader.text import decode
from grader.wording import LANGS, Translated

_HEADING = re.compile(r"^#{1,3}\s+`?(.*?)`?\s*$")
_ITEM = re.compile(r"^(?:\d{1,3}[.)]|[-*])\s+")


def hint_sections(reference: Reference) -> dict[str, dict[str, list[str]]]:
    """Returns, for each language, the steps under each heading of `hints.<lang>.md`."""
    texts = {lang: decode(reference.files.get(f"hints.{lang}.md", b"")) for lang in LANGS}
    return {lang: _sections(text) for lang, text in texts.items() if text}


def steps_of(reference: Reference, part: str) -> tuple[str, ...]:
    lists = {lang: found[part] for lang, found in hint_sections(reference).items() if part in found}
    return tuple(
        Translated({lang: steps[number] for lang, steps in lists.items() if number < len(steps)})
        for number in range(max(map(len, lists.values()), default=0))
    )


def suggested_solution(
    reference: Reference, task: Task, language: Language
) -> tuple[str, str] | None:
    """Returns a name and source, preferring an accepted solution to the reference."""
    programs = [program for _, program in solutions(reference, "accepted", task)]
    programs += [reference.program(reference.solution)] if reference.solution else []
    best = min(programs, key=lambda program: program.language != language.name, default=None)
    return best and (best.entry, source_of(best))


def _sections(text: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    steps: list[str] = []
    indent, in_code = 0, False
    for line in text.split("\n"):
        if not in_code and (heading := _HEADING.match(line)):
            steps = sections.setdefault(heading[1], [])
        elif not in_code and (item := _ITEM.match(line)):
            steps.append(line[(indent := item.end()) :])
        elif steps:
            steps[-1] += "\n" + re.sub(rf"^ {{0,{indent}}}", "", line)
        in_code ^= line.lstrip().startswith("```")
    return {name: [step.strip() for step in steps] for name, steps in sections.items() if steps}
