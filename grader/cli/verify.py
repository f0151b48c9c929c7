"""`grader verify`."""

from pathlib import Path

from grader.cli.ci import check_junit, in_workspace, report_to_ci
from grader.cli.terminal import progress, say
from grader.errors import Advice, CourseError, Problem, in_file_order
from grader.exports.ci_items import Item
from grader.verify.plan import plan_checks

_Found = dict[str, list[Problem]]


def run(folder: Path, jobs: int | None, junit: Path | None) -> int:
    check_junit(junit)
    found: _Found = {}
    try:
        with plan_checks(folder, jobs) as plan, progress("Verifying") as advance:
            results = plan.runner.each(lambda check: list(check.run()), plan.checks)
            for check, problems in zip(plan.checks, results, strict=True):
                found[check.name] = problems
                advance(len(plan.checks))
    except CourseError as error:
        _to_ci(junit, "The course cannot be read.", {"tasks.yaml": list(error.problems)}, folder)
        raise
    everything = in_file_order(each for problems in found.values() for each in problems)
    faults = [each for each in everything if not isinstance(each, Advice)]
    for warning in (each for each in everything if isinstance(each, Advice)):
        say(f"warning: {warning}")
    for fault in faults:
        say(str(fault))
    verdict = (
        f"The course is not sound: {len(faults)} to mend."
        if faults
        else f"The course is sound. Cases: {plan.cases}. "
        f"Accepted solutions and mistakes: {plan.solutions}."
    )
    say(verdict)
    _to_ci(junit, verdict, found, folder)
    return 1 if faults else 0


def _to_ci(junit: Path | None, verdict: str, found: _Found, folder: Path) -> None:
    items = []
    for name, problems in found.items():
        test = Item("verify", name, "failed")
        items += [
            test._replace(lines=(str(each),), file=in_workspace(folder, each.file), line=each.line)
            for each in problems
            if not isinstance(each, Advice)
        ] or [Item("verify", name)]
    report_to_ci(junit, verdict, [], lambda: items)
