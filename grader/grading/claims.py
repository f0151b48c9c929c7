"""Which files lay claim to a task: by their name, their folder, or what they hold."""

import posixpath
from collections.abc import Mapping, Sequence

from grader.grading.names import Label, Naming, Place
from grader.grading.sources import Handed
from grader.grading.wanted import Wanted
from grader.intake.submission import PASTED
from grader.languages.registry import language_of, without_suffix
from grader.text import spelling, words_in

Claims = dict[str, Place]
"""The files that may be for a task, each with what its path says."""


def claims_on(
    task: Wanted,
    handed: Handed,
    places: Mapping[str, Place],
    graded: Sequence[Wanted],
    others: Sequence[Wanted],
) -> Claims:
    """Returns the files that may be for a task. `others` are the tasks that are not graded now."""
    telling = _telling_names(task, (*graded, *others))
    claims = {}
    for path, place in places.items():
        if place.task == task.id:
            claim: Place | None = place
        elif place.task and place.naming is Naming.NAME:
            claim = None
        elif not place.task and _may_be_unnamed(path, place, task, handed, graded, others):
            claim = place._replace(naming=Naming.FOLDER) if place.label.is_worded else place
        else:
            unnamed = place._replace(naming=Naming.UNNAMED, label=Label())
            claim = unnamed if handed.defines(path, telling) else None
        if claim and _may_be_work(path, claim, task, handed):
            claims[path] = _without_version(path, claim, task, handed)
    return claims


def _telling_names(task: Wanted, every: Sequence[Wanted]) -> set[str]:
    """Returns the functions that the task demands, and no other task has."""
    own = {n for p, names in enumerate(task.functions) if task.needs_function(p) for n in names}
    shared = (n for each in every if each is not task for names in each.functions for n in names)
    return set(map(spelling, own)) - {"main", *map(spelling, shared)}


def _may_be_unnamed(
    path: str,
    place: Place,
    task: Wanted,
    handed: Handed,
    graded: Sequence[Wanted],
    others: Sequence[Wanted],
) -> bool:
    """Returns whether a file that names no task may be for this one, as no other is graded."""
    if without_suffix(path) == PASTED:
        functions = (names[0] for names in task.functions if names)
        return len(graded) == 1 or not words_in(handed.sources.get(path, "")).isdisjoint(functions)
    if len(graded) > 1:
        return False
    if place.foreign:
        return not others and len(handed.paths) == 1
    functions = (name for names in task.functions for name in names or ("main",))
    return not others or place.naming is Naming.MAIN or handed.defines(path, functions)


def _may_be_work(path: str, claim: Place, task: Wanted, handed: Handed) -> bool:
    """Returns whether a file could be graded. One with the task's very name always can."""
    language = language_of(path)
    is_entry = language.reader.may_be_entry(posixpath.basename(path))
    if claim.naming is Naming.NAME and is_entry:
        return True
    if handed.is_provided(path) or not (is_entry or language.has_calls):
        return False
    if handed.is_blank(path):
        return is_entry and claim.naming in (Naming.FOLDER, Naming.MAIN)
    functions = (name for names in task.functions for name in names)
    return handed.defines(path, functions) or not handed.only_tests(path, task)


def _without_version(path: str, claim: Place, task: Wanted, handed: Handed) -> Place:
    """Returns the claim without its part, if the file's number can only count versions."""
    if not claim.label.is_digit or len(set(task.functions)) < 2:
        return claim
    needed = (names for n, names in enumerate(task.functions) if task.needs_function(n))
    is_whole = sum(handed.defines(path, names) for names in needed) == len(task.parts)
    return claim._replace(label=Label(has_rest=claim.label.has_rest)) if is_whole else claim
