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


def _is_course(file: Path) -> bool:
    """Returns whether a `tasks.yaml` is a course's, and not that of another tool."""
    has_solution = any((file.parent / "reference").glob("*/[sS]olution.*"))
    return has_solution and b"parts" in file.read_bytes().replace(b"\0", b"")
