"""What `check`, `grade` and `verify` leave for a CI system."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.exports.ci_items import Item


def report_to_ci(
    junit: Path | None,
    heading: str,
    table: Callable[[], Sequence[Sequence[str]]],
    make_items: Callable[[], Sequence[Item]],
) -> None:
    on_github = os.environ.get("GITHUB_ACTIONS") == "true"
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    if not (junit or on_github or summary):
        return
    from grader.exports.github import annotations, step_summary
    from grader.exports.junit import junit_xml

    items = make_items()
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(junit_xml(items))
    if on_github:
        print(*annotations(items), sep="\n")
    if summary:
        with open(summary, "ab") as file:
            file.write(step_summary(heading, table(), items, file.tell()))


def in_workspace(folder: Path, file: str) -> str | None:
    """A file as GitHub names it: from the root of the repository."""
    root = Path(os.environ.get("GITHUB_WORKSPACE") or ".").resolve()
    if not os.path.isfile(path := folder / file):
        return None
    path = path.resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
