"""Writes the course, and says what became of the teacher's files. It runs none of them."""

import os
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from grader.course.create import IGNORED
from grader.course.load import TASKS_FILE
from grader.course.schema import SCHEMA_FILE, schema_text
from grader.errors import GraderError
from grader.languages.registry import LANGUAGES
from grader.languages.suites import Exercise
from grader.moving.source import Source, read_source
from grader.moving.tasks_file import tasks_text
from grader.wording import Wording, joined, told
from grader.writing.files import create_files

_MOST_LISTED = 20


def move_in(path: Path, folder: Path, lang: str) -> list[str]:
    """Writes a course, unless that would overwrite a file, and returns the lines to tell."""
    source = read_source(path)
    found = [e for each in LANGUAGES for e in each.suites.exercises(source.files, source.name)]
    faults = sorted(note for each in LANGUAGES for note in each.suites.unreadable(source.files))
    # Two languages may have an exercise of one name, and a task has only one reference.
    exercises = list({each.id: each for each in reversed(found) if each.groups}.values())[::-1]
    if not exercises:
        raise GraderError(joined(" ", (told("move_no_tests", path=str(path)), *faults[:1])))
    files = {
        TASKS_FILE: tasks_text(source.name or folder.name, exercises, Wording(lang)).encode(),
        SCHEMA_FILE: schema_text().encode(),
    }
    if not os.path.lexists(folder / ".gitignore"):
        files[".gitignore"] = IGNORED.encode()
    files |= {f"reference/{e.id}/{name}": d for e in exercises for name, d in e.files.items()}
    create_files(folder, files)
    notes = dict.fromkeys((*faults, *(note for each in found for note in each.notes)))
    return [
        *map(_summary, exercises),
        *notes,
        *_leftovers(source, exercises),
        *_advice(exercises),
        told("move_written", folder=str(folder)),
    ]


def _summary(exercise: Exercise) -> str:
    return told(
        "move_task",
        task=exercise.id,
        points=sum(group.points for group in exercise.groups),
        groups=len(exercise.groups),
        visible=sum(group.visible for group in exercise.groups),
    )


def _leftovers(source: Source, exercises: Sequence[Exercise]) -> Iterator[str]:
    used = set().union(*(each.used for each in exercises))
    left = sorted({*source.files, *source.unread} - used, key=lambda p: ("/." in f"/{p}", p))
    if names := ", ".join(left[:_MOST_LISTED]):
        more = len(left) - _MOST_LISTED
        yield told("move_left_more" if more > 0 else "move_left", files=names, more=more)


def _advice(exercises: Sequence[Exercise]) -> Iterator[str]:
    packages = set().union(*(each.packages for each in exercises))
    if lacking := packages and packages - metadata.packages_distributions().keys():
        yield told("move_install", packages=", ".join(sorted(lacking)))
    if not all(any(group.visible for group in each.groups) for each in exercises):
        yield told("move_hidden")
