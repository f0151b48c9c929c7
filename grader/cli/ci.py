"""What `check`, `grade` and `verify` leave for a CI system."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from grader.exports.ci_items import Item
from grader.exports.github import annotations, step_summary
from grader.exports.junit import is_own_junit, junit_xml
from grader.writing.files import append_file, is_sealed, require_file, sealed, write_file


def report_to_ci(
    junit: Path | None,
    heading: str,
    table: Sequence[Sequence[str]],
    make_items: Callable[[], Sequence[Item]],
) -> None:
    """Writes the JUnit file if one is named, and what GitHub Actions shows if it runs us."""
    if junit:
        save(junit, junit_xml(make_items()))
    if os.environ.get("GITHUB_ACTIONS") == "true":
        print(*annotations(make_items()), sep="\n")
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        append_file(Path(summary), partial(step_summary, heading, table, make_items()))


def check_junit(file: Path | None) -> None:
    """Raises GraderError if the JUnit file would take the place of a user's file."""
    if file:
        require_file(file, _is_junit)


def save(file: Path, junit: bytes) -> None:
    write_file(file, sealed(junit), _is_junit)


def _is_junit(data: bytes) -> bool:
    return is_sealed(data) or is_own_junit(data)  # The first release set no seal.


def in_workspace(folder: Path, file: str) -> str | None:
    """Returns a file's path as GitHub names it: from the root of the repository."""
    root = Path(os.environ.get("GITHUB_WORKSPACE") or ".").resolve()
    if not os.path.isfile(path := folder / file):
        return None
    path = path.resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
