"""Joins the cases that are tests into sessions: one for the visible, and one for the hidden."""

from collections.abc import Sequence
from dataclasses import replace

from grader.execution.model import Session, Suite
from grader.key.model import Case


def in_sessions(cases: Sequence[Case], suite: Suite) -> list[Case]:
    """Returns the cases, each with its session. They must be in the order in which they run."""
    runs = [case.run for case in cases]
    sessions = {
        shown: Session(suite, tuple(run.test for run in runs if run.test and run.shown is shown))
        for shown in (True, False)
    }
    return [replace(c, run=c.run._replace(session=sessions[c.run.shown])) for c in cases]
