"""Decides for which calls a child reads the objects and iterators that it gets back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.errors import Fault
from grader.execution.model import Call
from grader.key.model import Case
from grader.values.aligning import needs_unfolding, parts_of
from grader.values.forms import Record, Yielded
from grader.wording import told

MOST_YIELDED = 100_000
WHOLE = MOST_YIELDED + 1
"""What a call takes before the reference has answered, unless the part names a number."""
_LEAST_TAKEN = 100


def check_readable(answer: Any, takes: int) -> None:
    """Raises Fault if a part of the reference's answer cannot be compared."""
    for each in parts_of(answer):
        if type(each) is Yielded and each.goes_on and takes == WHOLE:
            raise Fault(told("code_endless", limit=MOST_YIELDED))
        if type(each) is Record and not each.fields:
            key = "code_no_fields" if each.name else "code_answer_chain"
            raise Fault(told(key, name=each.name))


def unfolding_calls(cases: Sequence[Case], answers: Sequence[list[Any]]) -> set[str]:
    """Returns the functions and methods that the reference ever answers with such values."""
    return {
        call.function
        for case, own in zip(cases, answers, strict=True)
        for call, answer in zip(case.run.calls, own, strict=False)
        if needs_unfolding(answer)
    }


def with_bounds(case: Case, unfolding: set[str]) -> Case:
    """Returns the case as a student gets it. A bound tells no more than a power of ten."""
    if not any(call.takes for call in case.run.calls):
        return case
    bound = _LEAST_TAKEN
    if unfolding:
        lengths = (len(e.items) for e in parts_of(case.expected) if type(e) is Yielded)
        bound = min(max(10 ** len(str(max(lengths, default=0))), bound), WHOLE)

    def bounded(call: Call) -> Call:
        takes = bound if call.takes == WHOLE else call.takes
        return call._replace(takes=takes if call.function in unfolding else 0)

    return replace(case, run=case.run._replace(calls=tuple(map(bounded, case.run.calls))))
