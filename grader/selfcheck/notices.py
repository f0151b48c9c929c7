"""Warns of what works here, and may not on the machine that grades."""

import ast
import re
import sys
from collections.abc import Iterator

from grader.execution.model import Language, Stop
from grader.execution.python.packages import find_packages
from grader.judging.marking import Marking
from grader.judging.results import PartResult, Verdict
from grader.selfcheck.material import SLOWER, Material
from grader.wording import Message, message

_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


def notices(marking: Marking, marked: list[PartResult], material: Material) -> Iterator[Message]:
    yield from _versions(marking, material)
    if marking.program.language is Language.PYTHON:
        yield from _packages(marking, material)
    for part in (part for part in marking.task.parts if _is_tight(part.id, marking, marked)):
        yield message("check_near_limit", task=marking.task.title, part=part.title)


def _versions(marking: Marking, material: Material) -> Iterator[Message]:
    language, entry = marking.program.language, marking.program.entry
    if not material.versions or not (ours := marking.runner.version(language)):
        return
    if (theirs := material.versions.get(language)) is None:
        yield message("check_no_language", language=str(language))
        return
    ours = short_version(language, ours)
    if _numbers(ours) <= _numbers(theirs):
        return
    yield message("check_newer", language=str(language), ours=ours, theirs=theirs)
    if language is Language.PYTHON and (line := _too_new(marking.sources[entry], theirs)):
        yield message("check_too_new", file=entry, line=line, theirs=theirs)


def short_version(language: Language, version: str) -> str:
    """As far as it decides what code may use: 3.11, or 17."""
    return ".".join(map(str, _numbers(version)[: 2 if language is Language.PYTHON else 1]))


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _too_new(source: str, version: str) -> int | None:
    lines = []
    for minor in (_numbers(version)[1], sys.version_info.minor):
        try:
            ast.parse(source, feature_version=(3, minor))
        except SyntaxError as error:
            lines.append(error.lineno)
        except (ValueError, RecursionError, MemoryError):
            return None
    return lines[0] if len(lines) == 1 else None


def _packages(marking: Marking, material: Material) -> Iterator[Message]:
    """Also those that are imported only on a path that no practice case takes."""
    own = {step.removesuffix(".py") for path in marking.program.files for step in path.split("/")}
    entry = marking.program.entry
    found = _IMPORT.findall(marking.sources[entry])
    names = {
        each.split()[0].partition(".")[0]
        for a, b in found
        for each in (a or b).split(",")
        if each.strip()
    }
    allowed = {*own, *sys.stdlib_module_names, *find_packages(material.packages).origins}
    for name in sorted(names - allowed):
        yield message("check_package", module=name, file=entry)


def _is_tight(part: str, marking: Marking, marked: list[PartResult]) -> bool:
    """Whether it passed only because a self-check gives more time."""
    [declared] = (each for each in marking.task.parts if each.id == part)
    results = (each for each in marked if each.id == part)
    passed = {
        c.id
        for r in results
        for g in r.groups
        for c in g.cases
        if c.finding.verdict is Verdict.PASSED
    }
    outcomes = (
        (case, marking.outcomes.get(case)) for case in declared.counted if case.id in passed
    )
    return any(
        outcome and outcome.stop is Stop.ENDED and outcome.cpu > case.run.limits.time / SLOWER
        for case, outcome in outcomes
    )
