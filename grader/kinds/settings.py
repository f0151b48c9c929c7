"""Tries a lost case again as its author may have seen it: with 1,5, or with standard error."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, product

from grader.execution.model import WHOLE_PROGRAM, Console, Run, Stop
from grader.execution.reply import read_reply
from grader.kinds.trial import PASSED, Judgement, Output, Trial
from grader.reasons import Cause, because
from grader.results.model import Finding, Verdict

_DECIMAL_COMMA = re.compile(r"\d,\d")
_NO_LOCALE = Finding(Verdict.NOT_GRADED, because(Cause.UNSUPPORTED, "blocked_locale"))
_AMID_ERRORS = Finding(Verdict.NOT_GRADED, because(Cause.UNCLEAR_READING, "amid_errors"))


def as_at_home(trial: Trial, judge: Callable[[Trial], Judgement]) -> Judgement:
    """Returns the judgement on a trial, or a better one that other settings give."""
    first = best = judge(trial)
    if first.finding == PASSED or trial.outcome.stop is not Stop.ENDED or trial.run.feed:
        return first
    if trial.run.session:
        return first
    for run in _other_runs(trial, first):
        [outcome] = trial.solution.outcomes([run])
        other = judge(trial._replace(run=run, outcome=outcome, reply=read_reply(outcome.reply)))
        if other.finding == PASSED:
            return other
        if other.finding.cause is Cause.UNCLEAR_READING:
            best = other
        elif run.console and run.console.decimal_comma and "locale" in outcome.lacked.split():
            best = first._replace(finding=_NO_LOCALE, candid=None)
        elif run.shows_errors and _is_amid_errors(first, other):
            best = other._replace(finding=_AMID_ERRORS)
    return best


def _other_runs(trial: Trial, lost: Judgement) -> Iterator[Run]:
    run, case = trial.run, trial.case
    is_program = run.calls[0].function == WHOLE_PROGRAM
    consoles, errors = [run.console], [run.shows_errors]
    typed = case.text if is_program else ""
    if _DECIMAL_COMMA.search(f"{typed} {lost.expected if isinstance(lost.expected, str) else ''}"):
        consoles.append((run.console or Console(""))._replace(decimal_comma=True))
    if (is_program or case.printed is not None) and lost.finding.verdict is Verdict.WRONG_ANSWER:
        errors += [True] if is_program else [True, False]
    for shows, console in islice(product(errors, consoles), 1, None):
        yield run._replace(console=console, shows_errors=shows)


def _is_amid_errors(without: Judgement, shown: Judgement) -> bool:
    """Returns whether lines only lack, and all of them stand among others on standard error."""
    texts = (without.got, without.expected, shown.got)
    if not all(isinstance(each, Output) for each in texts):
        return False
    fewer, wanted, more = (each.splitlines() for each in texts)
    return fewer != wanted and _is_within(fewer, wanted) and _is_within(wanted, more)


def _is_within(lines: list[str], others: list[str]) -> bool:
    rest = iter(others)
    return all(line in rest for line in lines)
