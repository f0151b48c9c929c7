"""Reads `results.json` back. Files from before it had a `basis` are read too."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from grader.intake.submission import Submission
from grader.judging.record import Basis, Origin, Record

FORMAT = 1
BASIS_FORMAT = 1
MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError)


class Standing(NamedTuple):
    """What counts as a student's mark."""

    points: float
    max_points: float
    needs_review: bool
    mark: str | None
    absent: bool
    blank: bool


@dataclass(frozen=True)
class LastRun:
    entries: dict[str, dict[str, Any]]
    """Each student as the file has them, by id, and so are the other mappings."""
    standings: dict[str, Standing]
    records: dict[str, Record]
    extras: dict[str, Any]
    """What the class page needs of a kept student, and their entry does not say."""
    origin: Origin
    confined: bool
    uploads: list[str]

    @property
    def tasks(self) -> list[str]:
        return [task["id"] for task in next(iter(self.entries.values()))["tasks"]]

    @property
    def students(self) -> list[Submission]:
        """By name only, without their work."""
        return [
            Submission(id_, entry["name"], tuple, team=str(entry.get("team", "")), absent=True)
            for id_, entry in self.entries.items()
        ]


def last_run_in(out: Path) -> LastRun | None:
    try:
        return read_last_run((out / "results.json").read_bytes())
    except OSError:
        return None


def read_last_run(data: bytes) -> LastRun | None:
    """None if it is damaged, or from a later version."""
    try:
        whole = json.loads(data)
        basis = whole.get("basis", {})
        basis = basis if basis.get("format") == BASIS_FORMAT else {}
        if whole["format"] != FORMAT or not whole["students"]:
            return None
        entries = {str(entry["id"]): entry for entry in whole["students"]}
        noted = basis.get("students", {})
        source, gradebook, column, tasks = basis.get("origin", Origin())
        return LastRun(
            entries,
            {id_: _standing(entry) for id_, entry in entries.items()},
            {id_: _record(entry, noted.get(id_)) for id_, entry in entries.items()},
            dict(basis.get("extras", {})),
            Origin(str(source), str(gradebook), str(column), tuple(map(str, tasks))),
            bool(whole.get("confined", True)),
            list(map(str, basis.get("uploads", []))),
        )
    except MALFORMED:
        return None


def _standing(entry: dict[str, Any]) -> Standing:
    entry["name"] = str(entry["name"])
    cases = (case for task in entry["tasks"] for part in task["parts"] for case in part["cases"])
    if not all("id" in case and "verdict" in case for case in cases):
        raise ValueError
    points, most, mark = float(entry["points"]), float(entry["max_points"]), entry.get("mark")
    absent, blank = entry.get("handed_in") is False, bool(entry.get("blank"))
    return Standing(points, most, bool(entry["needs_review"]), mark and str(mark), absent, blank)


def _record(entry: dict[str, Any], noted: dict[str, Any] | None) -> Record:
    tasks = {
        str(task["id"]): Basis(float(task["points"]), [part["points"] for part in task["parts"]])
        for task in entry["tasks"]
    }
    if noted is None:
        return Record(tasks)
    for name, (points, automatic, *digests) in noted["tasks"].items():
        tasks[name] = Basis(float(points), list(automatic), *digests)
    texts: dict[str, Any] = {
        name: noted[name] if name == "is_team_page" or noted[name] is None else str(noted[name])
        for name in vars(Record()).keys() & noted.keys() - {"tasks"}
    }
    return Record(tasks, **texts)
