"""`grader verify`."""

from pathlib import Path

from grader.cli.ci import check_junit, in_workspace, report_to_ci
from grader.cli.mutants import hunt
from grader.cli.terminal import in_spoken, progress, say
from grader.errors import Advice, CourseError, Problem, in_file_order
from grader.exports.ci_items import Item
from grader.verify.plan import Plan, plan_checks
from grader.wording import told

_Found = dict[str, list[Problem]]


def run(folder: Path, jobs: int | None, junit: Path | None, budget: int | None) -> int:
    """With a `budget` of seconds, a sound course's reference is also mutated."""
    check_junit(junit)
    try:
        with plan_checks(folder, jobs) as plan:
            is_sound = _report(plan, _found(plan), junit, folder)
            if is_sound and budget:
                hunt(plan, budget)
    except CourseError as error:
        _to_ci(junit, told("verify_unreadable"), {"tasks.yaml": list(error.problems)}, folder)
        raise
    return 0 if is_sound else 1


def _found(plan: Plan) -> _Found:
    found: _Found = {}
    with progress(told("verify_progress")) as advance:
        results = plan.runner.each(lambda check: list(check.run()), plan.checks)
        for check, problems in zip(plan.checks, results, strict=True):
            found[check.name] = problems
            advance(len(plan.checks))
    return found


def _report(plan: Plan, found: _Found, junit: Path | None, folder: Path) -> bool:
    """Says what was found, and returns whether the course is sound."""
    everything = in_file_order(each for problems in found.values() for each in problems)
    faults = [each for each in everything if not isinstance(each, Advice)]
    for warning in (each for each in everything if isinstance(each, Advice)):
        say(told("verify_warning", problem=warning.text))
    for fault in faults:
        say(fault.text)
    verdict = (
        told("verify_unsound", faults=len(faults))
        if faults
        else told("verify_sound", cases=plan.cases, solutions=plan.solutions)
    )
    say(verdict)
    _to_ci(junit, verdict, found, folder)
    return not faults


def _to_ci(junit: Path | None, verdict: str, found: _Found, folder: Path) -> None:
    items = []
    for name, problems in found.items():
        test = Item("verify", name, "failed")
        items += [
            test._replace(
                lines=(in_spoken(each.text),), file=in_workspace(folder, each.file), line=each.line
            )
            for each in problems
            if not isinstance(each, Advice)
        ] or [Item("verify", name)]
    report_to_ci(junit, in_spoken(verdict), [], lambda: items)
