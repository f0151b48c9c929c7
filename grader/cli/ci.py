"""What `check`, `grade` and `verify` leave for a CI system."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.exports.ci_items import Item
from grader.exports.github import annotations, step_summary
from grader.exports.junit import junit_xml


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
        with open(summary, "ab") as file:
            file.write(step_summary(heading, table, make_items(), file.tell()))


def save(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)


def in_workspace(folder: Path, file: str) -> str | None:
    """Returns a file's path as GitHub names it: from the root of the repository."""
    root = Path(os.environ.get("GITHUB_WORKSPACE") or ".").resolve()
    if not os.path.isfile(path := folder / file):
        return None
    path = path.resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
