"""Lets plain `pytest` collect a course or a handout. Every project loads this, so it stays bare."""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name != "tasks.yaml":
        return None
    folder = file_path.parent
    is_handout = (folder / "practice" / "answer-key.json").is_file()
    if not (is_handout or _is_course(file_path)):
        return None
    from grader.pytest_plugin.items import CourseFile, HandoutFile

    return (HandoutFile if is_handout else CourseFile).from_parent(parent, path=file_path)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """Leaves out a task's test files, which need the grader, and those that students hand in."""
    path = collection_path
    if path.name == "tests" and path.parent.parent.name == "reference":
        file = path.parents[2] / "tasks.yaml"
    elif path.name == "submissions":
        file = path.parent / "tasks.yaml"
    else:
        return None
    has_tests = file.is_file() and b"tests" in file.read_bytes().replace(b"\0", b"")
    return True if has_tests and _is_course(file) else None


def _is_course(file: Path) -> bool:
    """Returns whether a `tasks.yaml` is a course's, and not that of another tool."""
    has_solution = any((file.parent / "reference").glob("*/[sS]olution.*"))
    return has_solution and b"parts" in file.read_bytes().replace(b"\0", b"")
