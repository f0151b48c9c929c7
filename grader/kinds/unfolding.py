"""Decides for which calls a child reads the objects and iterators that it gets back."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from grader.errors import Fault
from grader.execution.model import ONLY_OBJECTS, Call
from grader.key.model import Case
from grader.values.aligning import parts_of
from grader.values.forms import AS_CLASS, Array, Record, Yielded
from grader.values.typed import mapped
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


class Unfolding:
    """What the reference ever answers with in a part. One case must not tell a child that."""

    def __init__(self, answers: Iterable[tuple[Call, Any]]) -> None:
        self._types: dict[str, set[type]] = defaultdict(set)
        self._classes: dict[frozenset[str], set[str]] = defaultdict(set)
        for call, answer in answers:
            for each in (e for e in parts_of(answer) if type(e) in (Record, Yielded, Array)):
                self._types[call.function].add(type(each))
                if type(each) is Record and each.counts_as in ("", AS_CLASS):
                    self._classes[frozenset(each.fields)].add(each.name)

    def applied(self, case: Case) -> Case:
        """Returns the case as a student gets it. A bound tells no more than a power of ten."""
        if not any(call.takes for call in case.run.calls):
            return case
        held = parts_of(case.expected) if self._types else ()
        longest = max((len(each.items) for each in held if type(each) is Yielded), default=0)
        bound = min(max(10 ** len(str(longest)), _LEAST_TAKEN), WHOLE)

        def bounded(call: Call) -> Call:
            types = self._types.get(call.function, ())
            takes = bound if call.takes == WHOLE else call.takes
            return call._replace(takes=takes if Yielded in types else ONLY_OBJECTS * bool(types))

        run = case.run._replace(calls=tuple(map(bounded, case.run.calls)))
        expected = self._with_names(case.expected) if self._classes else case.expected
        return replace(case, run=run, expected=expected)

    def _with_names(self, value: Any) -> Any:
        """Makes an object's class count, where its fields do not tell it from another's."""
        value = mapped(value, self._with_names)
        is_plain = type(value) is Record and not value.counts_as
        has_twin = is_plain and len(self._classes[frozenset(value.fields)]) > 1
        return Record(value.name, value.fields, AS_CLASS) if has_twin else value
