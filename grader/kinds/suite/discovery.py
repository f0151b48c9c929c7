"""Finds a task's tests, gives each to its group, and has the reference pass them."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.errors import Advice, Problem
from grader.execution.model import WHOLE_PROGRAM, Call, Limits, Outcome, Run, Session, Suite, Test
from grader.execution.sessions import PASSED, SKIPPED, UNCROSSED, Found, Report, report_of
from grader.key.model import Case, Input
from grader.key.sessions import in_sessions
from grader.kinds.protocol import Author, FoundCases, Slot
from grader.text import shorten
from grader.wording import told

TESTS = "tests"
_LISTING = Limits(time=60.0, memory=1024, output=64)
_CALLS = (Call(WHOLE_PROGRAM, "[]"),)
"""The tests may use any of the student's code, so rules hold for all of it."""


class _Entry(NamedTuple):
    slot: Slot
    found: Found
    case: Case


def discover(author: Author) -> FoundCases:
    return _Discovery(author).cases()


def selects(selector: str, test: Found) -> bool:
    """Returns whether a node id names the test, or its function, class, file or folder."""
    selector = _as_node_id(selector)
    below = (f"{selector}/", f"{selector}::")
    return selector in (".", test.id, test.name) or test.id.startswith(below)


def _as_node_id(selector: str) -> str:
    path, colons, rest = selector.strip().partition("::")
    return (path.replace("\\", "/").removeprefix("./").rstrip("/") or ".") + colons + rest


class _Discovery:
    def __init__(self, author: Author) -> None:
        self._author, self._folder = author, f"{author.name}/{TESTS}"
        self._problems: list[Problem] = []
        self._notices: list[Problem] = []
        files = author.tree(TESTS)
        self._suite = Suite(tuple(files.items()), author.names, author.neighbours, author.language)

    def cases(self) -> FoundCases:
        self._report_idle_selectors(tests := self._listed())
        entries = [] if self._problems else self._passed(list(self._entries(tests)))
        cases: dict[Slot, list[Case]] = {slot: [] for slot in self._author.slots}
        joined = in_sessions([each.case for each in entries], self._suite)
        for entry, case in zip(entries, joined, strict=True):
            cases[entry.slot].append(case)
        for slot in () if self._problems else (s for s, own in cases.items() if not own):
            self._problems += (*self._notices, slot.problem(told("tests_none_count")))
        return FoundCases(cases, self._problems, self._notices)

    def _listed(self) -> list[Found]:
        paths = [name for name, _ in self._suite.files]
        if not paths:
            cause = told("tests_no_folder", folder=self._folder)
            self._problems.append(self._author.slots[0].problem(cause))
            return []
        named = (
            _as_node_id(each).partition("::")[0] for s in self._author.slots for each in s.tests
        )
        roots = (n for n in named if n == "." or any(f"{p}/".startswith(f"{n}/") for p in paths))
        session = Session(self._suite, None, roots=tuple(dict.fromkeys(roots)))
        [outcome] = self._author.outcomes([Run(_CALLS, _LISTING, session=session)])
        reply = json.loads(outcome.reply or "{}")
        if "found" not in reply:
            self._problems.append(self._author.problem(outcome, _LISTING, self._folder))
            return []
        for file, line, cause in reply["errors"]:
            said = shorten(cause, 300)
            said += "; " + told("code_package") if cause.startswith("ModuleNotFoundError") else ""
            self._problems.append(Problem(f"{self._folder}/{file}", line, said))
        self._suite = self._suite._replace(shape=reply["shape"])
        return [Found(*each) for each in reply["found"]]

    def _entries(self, tests: Sequence[Found]) -> Iterator[_Entry]:
        """Yields each selected test, in the first group that selects it."""
        slots, taken = self._author.slots, Counter[tuple[str, str]]()
        for found in tests:
            if slot := next((s for s in slots if any(selects(e, found) for e in s.tests)), None):
                name = found.name.rpartition("::")[2]
                taken[slot.part, name] += 1
                number = taken[slot.part, name]
                id_ = name if number == 1 and found.id == found.name else f"{name}-{number}"
                group = f"{slot.part}.{slot.group}"
                test = Test(found.name, found.number, slot.limits, group, slot.patience)
                run = Run(_CALLS, slot.limits, shown=slot.visible, test=test)
                case = Case(id_, Input(), run, None, is_text=False, source=found.source)
                yield _Entry(slot, found, case)

    def _report_idle_selectors(self, tests: Sequence[Found]) -> None:
        for slot in () if self._problems else self._author.slots:
            for selector in (e for e in slot.tests if not any(selects(e, t) for t in tests)):
                cause = told("tests_none_selected", selector=selector, folder=self._folder)
                self._problems.append(slot.problem(cause))

    def _passed(self, entries: list[_Entry]) -> list[_Entry]:
        """Returns the tests that count, each with what the reference's objects did in it."""
        hidden = (each.found.file for each in entries if not each.case.run.shown)
        self._suite = self._suite._replace(hidden=tuple(dict.fromkeys(hidden)))
        runs = [case.run for case in in_sessions([each.case for each in entries], self._suite)]
        # A function's source holds all of its parameters, the hidden ones too.
        secret = {each.found.source for each in entries if not each.case.run.shown}
        entries = [
            each._replace(case=replace(each.case, source=""))
            if each.case.run.shown and each.found.source in secret
            else each
            for each in entries
        ]
        kept = []
        for entry, run, outcome in zip(entries, runs, self._author.outcomes(runs), strict=True):
            report = report_of(outcome)
            if report and report.state == PASSED and not report.missing:
                usual = {"operators": list(report.operators), "gullible": report.gullible}
                kept.append(entry._replace(case=replace(entry.case, expected=usual)))
                if report.tainted:
                    self._notices.append(Advice(self._place(entry)[0], None, told("tests_mixed")))
            elif not report or report.state != SKIPPED:
                self._explain(entry, run, outcome, report)
        return kept

    def _explain(self, entry: _Entry, run: Run, outcome: Outcome, report: Report | None) -> None:
        """Reports a test that the reference fails: here only, or within one process too."""
        assert run.session
        name, place = entry.found.id, self._place(entry, report)
        [alone] = self._author.outcomes([run._replace(session=replace(run.session, direct=True))])
        direct = report_of(alone)
        if report and (report.state == UNCROSSED or (direct and direct.state == PASSED)):
            cause = shorten(report.message.partition("\n")[0], 200)
            self._notices.append(Problem(*place, told("tests_uncrossed", test=name, cause=cause)))
        elif report:
            cause = shorten(" ".join(report.message.split()), 300)
            self._problems.append(Problem(*place, told("tests_fail", test=name, cause=cause)))
        else:
            self._problems.append(self._author.problem(outcome, run.limits, name))

    def _place(self, entry: _Entry, report: Report | None = None) -> tuple[str, int]:
        file, line = (report and report.line) or (entry.found.file, entry.found.line)
        return f"{self._folder}/{file}", line
