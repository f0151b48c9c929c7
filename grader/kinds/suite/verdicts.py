"""Turns what the test process reports of a test into a verdict."""

from grader.execution.model import Stop
from grader.execution.sessions import PASSED as TEST_PASSED
from grader.execution.sessions import SKIPPED, UNCROSSED, Report, report_of
from grader.kinds.trial import NO_ANSWER, PASSED, Code, Judgement, Trial, wrong
from grader.reasons import Cause, because
from grader.results.model import Finding, Place, Verdict

_UNCROSSED = Finding(Verdict.NOT_GRADED, because(Cause.UNSUPPORTED, "test_uncrossed"))
_OWN_OPERATOR = Finding(Verdict.NOT_GRADED, because(Cause.UNCLEAR_READING, "test_own_operator"))


def judge_test(trial: Trial) -> Judgement:
    if trial.outcome.stop is not Stop.ENDED or (report := report_of(trial.outcome)) is None:
        return Judgement(trial.stop(), tainted=_may_be_tainted(trial))
    finding = _finding(trial, report)
    expected, got = (NO_ANSWER if e is None else Code(e) for e in (report.expected, report.got))
    return Judgement(
        finding, expected, got, call=report.call, said=report.message, tainted=report.tainted
    )


def _may_be_tainted(trial: Trial) -> bool:
    """Returns whether a file with a hidden test was loaded, where no report says what it did."""
    session = trial.run.session
    assert session
    return any(test.name.partition("::")[0] in session.suite.hidden for test in session.places)


def _finding(trial: Trial, report: Report) -> Finding:
    # What the reference's own objects do in this test is no sign of a trick.
    usual = trial.case.expected
    if report.missing:
        return Finding(Verdict.MISSING, because(Cause.UNDEFINED, "no_name", name=report.missing))
    if report.state == UNCROSSED:
        return _UNCROSSED
    if report.state == TEST_PASSED:
        if report.gullible and not usual["gullible"]:
            return wrong(Cause.WRONG_VALUE, "test_always_equal")
        return PASSED if set(report.operators) <= set(usual["operators"]) else _OWN_OPERATOR
    if trial.reply and trial.reply.misfit:
        return Finding(Verdict.ERROR, because(Cause.WRONG_SIGNATURE, "wrong_parameters"))
    if trial.reply and trial.reply.failure:
        return trial.error(trial.reply.failure, trial.reply.loading)
    finding = wrong(Cause.WRONG_VALUE, "test_skipped" if report.state == SKIPPED else "test_failed")
    return finding._replace(place=_checked_place(trial, report))


def _checked_place(trial: Trial, report: Report) -> Place | None:
    match report.place:
        case [str(file), int(line)] if file in trial.solution.sources:
            is_there = 0 < line <= trial.solution.sources[file].count("\n") + 1
            return Place(file, line) if is_there else None
    return None
