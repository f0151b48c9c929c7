"""Finds the file in which a student tests a task."""

from collections.abc import Mapping

from grader.grading.names import Place, is_backup, is_named_test
from grader.grading.sources import Handed
from grader.grading.strays import Strays
from grader.grading.wanted import Wanted
from grader.languages.registry import LANGUAGES, language_of
from grader.reasons import Cause, Reason, because
from grader.results.model import Finding, Verdict
from grader.text import name_key, stem_of


def file_of_tests(
    task: Wanted, handed: Handed, places: Mapping[str, Place], strays: Strays
) -> str | Finding:
    """Returns the file, or why there is none."""
    usual = _usual(task)
    ranks = {
        path: (
            path in handed.untouched,
            places[path].task not in (None, task.id),
            is_backup(path.removeprefix(handed.wrapper), task),
            not language_of(path).suites.own_tests_file(task.id),
        )
        for path in handed.paths
        if are_own_tests(path, task, handed) and _is_about(path, task, handed, places[path])
    }
    best = [path for path, rank in ranks.items() if rank == min(ranks.values())]
    for path in best:
        if path in handed.unreadable:
            return Finding(Verdict.NOT_GRADED, handed.unreadable[path])
    if best and all(handed.are_alike(best[0], path) for path in best[1:]):
        return min(best, key=len)
    if best:
        return _open(because(Cause.SEVERAL_FILES, "own_tests_several", files=", ".join(best)))
    if inside := next((p for p in handed.sources if _has_tests(p, task, handed, places[p])), None):
        return _open(because(Cause.OTHER_FILE_NAME, "own_tests_inside", file=inside, name=usual))
    if doubt := next(strays(), None):
        return _open(
            because(doubt.cause, "own_tests_missing_but", name=usual, doubt=doubt, file=doubt.file)
        )
    return Finding(Verdict.MISSING, because(Cause.NO_WORK, "own_tests_missing", name=usual))


def are_own_tests(path: str, task: Wanted, handed: Handed) -> bool:
    if handed.is_provided(path) or stem_of(path) in ("conftest", "setup", "__init__"):
        return False
    if handed.defines(path, (name for names in task.functions for name in names)):
        return name_key(stem_of(path)) == name_key(stem_of(_usual(task)))
    return is_named_test(path.rpartition("/")[2], task) or handed.only_tests(path, task)


def _is_about(path: str, task: Wanted, handed: Handed, place: Place) -> bool:
    """Returns whether a file is named for the task, or uses what the task asks for."""
    if place.task == task.id:
        return True
    used = set(map(name_key, language_of(path).reader.used_names(handed.sources.get(path, ""))))
    is_imported = not used.isdisjoint(map(name_key, (task.id, *task.aliases)))
    functions = (name for names in task.functions for name in names)
    return is_imported or (not place.task and handed.mentions(path, functions))


def _has_tests(path: str, task: Wanted, handed: Handed, place: Place) -> bool:
    routines = language_of(path).reader.routines(handed.sources[path])
    has_test = any(each.name.casefold().startswith("test") for each in routines)
    return has_test and place.task in (None, task.id) and not handed.is_provided(path)


def _open(reason: Reason) -> Finding:
    return Finding(Verdict.NOT_GRADED, reason)


def _usual(task: Wanted) -> str:
    return LANGUAGES[0].suites.own_tests_file(task.id)
