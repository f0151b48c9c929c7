"""Digests of what a mark rests on. They must stay equal across machines and versions."""

import hashlib
from collections.abc import Collection

from grader.course.model import Course, Entry, Task
from grader.grading.reference import SOLUTION, Reference

_WORDS_ONLY = ("title", "deadline", "public_checker")


def digest_of(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:10]


def task_digest(course: Course, task: Task) -> str:
    """Returns a digest of all in the course that decides a task's automatic points."""
    reference = Reference.read(course.folder, task.id)
    has_tests = any(group.tests for part in task.parts for group in part.groups)
    files = sorted(
        (name, hashlib.sha256(data).hexdigest())
        for found in (reference.files, reference.provided)
        for name, data in found.items()
        if not name.endswith(".md") or (has_tests and name.startswith("tests/"))
    )
    inputs = sorted(item for item in course.input_files.items() if item[0][0] == task.id)
    shared = _given(course.settings, ("limits", "packages", "require_function"))
    return digest_of(_plain(task), shared, course.seed, files, inputs)


def solution_digest(course: Course, task: str) -> str:
    """Returns a digest of a task's reference solution, or "" if it has none."""
    try:
        return digest_of((course.folder / "reference" / task / SOLUTION).read_bytes().split())
    except OSError:
        return ""


def policy_digest(course: Course) -> str:
    """Returns a digest of the deadlines, the scale, and the rules for late or missing work."""
    settings = course.settings
    deadlines = sorted({str(settings.deadline_of(task)) for task in settings.tasks})
    scale = settings.scale and settings.scale.steps
    return digest_of(deadlines, scale, _given(settings, ("late_penalty", "no_submission")))


def _given(entry: Entry, keys: Collection[str]) -> list[tuple[str, object]]:
    """Returns only what the teacher wrote, so that a new key with a default changes nothing."""
    return [(k, _plain(getattr(entry, k))) for k in sorted(entry.model_fields_set) if k in keys]


def _plain(value: object) -> object:
    if isinstance(value, Entry):
        return _given(value, value.model_fields_set.difference(_WORDS_ONLY))
    if isinstance(value, dict):
        return [(str(key), _plain(item)) for key, item in value.items()]
    return list(map(_plain, value)) if isinstance(value, tuple) else str(value)
