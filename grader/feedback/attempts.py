"""Runs a program on cases, and puts each answer into a form that can be compared with another's."""

import hashlib
import json
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar

from grader import values
from grader.execution.model import WHOLE_PROGRAM, Language, Outcome, Role, Stop
from grader.execution.reply import read_reply
from grader.judging import output
from grader.judging.key import Case, Part
from grader.judging.marking import Marking
from grader.judging.reading import NO_ANSWER, Reading
from grader.judging.results import CaseResult, Verdict

RIGHT, ERROR = "right", "error"
_ANSWERED = (Verdict.PASSED, Verdict.WRONG_ANSWER)
_LONGEST_ANSWER = 64
# Two crashes are alike if their exceptions are, in whichever language.
_FAMILIES = {
    kind: family
    for family, kinds in {
        "lookup": "LookupError IndexOutOfBoundsException NoSuchElementException "
        "EmptyStackException",
        "arithmetic": "ArithmeticError ArithmeticException",
        "value": "ValueError IllegalArgumentException",
        "recursion": "RecursionError StackOverflowError",
        "type": "TypeError AttributeError NullPointerException ClassCastException",
        "name": "NameError",
        "input": "EOFError",
    }.items()
    for kind in kinds.split()
}
_Item = TypeVar("_Item")


class Attempt(NamedTuple):
    case: Case
    result: CaseResult
    outcome: Outcome
    got: Any
    answer: str | None
    """Equal for equal behaviour in any language, or None if nothing can be told from it."""

    @property
    def verdict(self) -> Verdict:
        return self.result.finding.verdict

    @property
    def is_wrong(self) -> bool:
        return self.answer not in (RIGHT, None)


class Solver:
    """One program, read as `marking` decided, on one part. Threads may share it."""

    def __init__(self, marking: Marking, part: Part, function: str | None = None) -> None:
        """`function` is called in place of the part's."""
        self.marking, self.part = marking, part
        self.patience: float | None = None
        """The most time that a further case gets."""
        self.seconds = 0.0
        self._function = function
        self._lock = threading.Lock()
        self._attempts: dict[Case, Attempt] = {}

    @property
    def reading(self) -> Reading:
        reading = self.marking.readings[self.part.id]
        return reading if isinstance(reading, Reading) else Reading()

    @property
    def at_once(self) -> int:
        """A JVM does not outlive a run of the reference, so it gets more cases at a time."""
        return 12 if self.marking.program.language is Language.JAVA else 1

    def note(self, case: Case, result: CaseResult, outcome: Outcome) -> Attempt:
        got = _got(case, outcome, self.reading)
        attempt = Attempt(case, result, outcome, got, _answer(case, result, outcome, got))
        self._attempts[case] = attempt
        return attempt

    def attempts(self, cases: Iterable[Case], at_once: int | None = None) -> Iterator[Attempt]:
        """In order and lazily."""
        for chunk in in_growing_chunks(cases, at_once or self.at_once):
            for place, case in enumerate(chunk):
                if case not in self._attempts:
                    self._run(chunk[place:])
                yield self._attempts[case]

    def answers(self, cases: Iterable[Case]) -> Iterator[str | None]:
        return (attempt.answer for attempt in self.attempts(cases))

    def _run(self, cases: list[Case]) -> None:
        with self._lock:
            new = [case for case in cases if case not in self._attempts]
            judged = self.marking.judged([(self.part, self._adapted(case)) for case in new])
            for case, (adapted, result) in zip(new, judged, strict=True):
                outcome = self.marking.outcomes.pop(adapted, Outcome(Stop.FAILED))
                self.seconds += outcome.cpu + outcome.idle
                if self.note(case, result, outcome).verdict not in _ANSWERED:
                    return  # These are slow, and the caller may have seen enough.

    def _adapted(self, case: Case) -> Case:
        run = case.run
        if self.patience and self.patience < run.limits.time:
            run = run._replace(limits=run.limits._replace(time=self.patience))
        if self._function:
            run = run._replace(
                calls=(run.calls[0]._replace(function=self._function), *run.calls[1:])
            )
        return case if run is case.run else replace(case, run=run)


def in_growing_chunks(items: Iterable[_Item], first: int) -> Iterator[list[_Item]]:
    """For a search that mostly ends early, and otherwise should not pay for each step alone."""
    rest = iter(items)
    for doubled in count():
        if not (chunk := list(islice(rest, min(first << doubled, 32)))):
            return
        yield chunk


def _got(case: Case, outcome: Outcome, reading: Reading) -> Any:
    reply, first = read_reply(outcome.reply), case.run.calls[0]
    if case.is_simple:
        return reading.answer(case, outcome, reply)
    if outcome.stop is not Stop.ENDED or (reply and reply.failure and first.function):
        return NO_ANSWER
    if first.function == WHOLE_PROGRAM:
        return output.without_prompts(outcome.printed)
    if not reply or not reply.values:
        return NO_ANSWER
    if first.role is not Role.NEW:
        return reply.values[0]
    return [None if step in case.ignored else value for step, value in enumerate(reply.values)]


def _answer(case: Case, result: CaseResult, outcome: Outcome, got: Any) -> str | None:
    """Handouts store these texts, so they must stay as they are."""
    verdict, reply = result.finding.verdict, read_reply(outcome.reply)
    if verdict is Verdict.ERROR:
        failure = reply and (reply.failure or next(iter(reply.raised.values()), None))
        kinds = failure.kinds if failure else ()
        return f"{ERROR} {next((_FAMILIES[kind] for kind in kinds if kind in _FAMILIES), 'other')}"
    if verdict is not Verdict.WRONG_ANSWER:
        return RIGHT if verdict is Verdict.PASSED else None
    if got is NO_ANSWER or (0 in case.ignored and type(got) is not list):
        got = None
    if case.is_text and type(got) in (str, int, bool):
        got = str(values.encode(got)).strip().lower()
    done = _plain(got, case.comparison.ignore_order)
    if not case.is_simple and reply:
        printed = None if case.printed is None else output.without_prompts(outcome.printed)
        files = {
            n: text and output.tidy(text) for n, text in json.loads(outcome.files or "{}").items()
        }
        changed = [_plain(value) for n, value in enumerate(reply.arguments) if n in case.arguments]
        done = [done, changed, sorted(reply.raised), printed, files]
    text = json.dumps(done, sort_keys=True)
    short = len(text) <= _LONGEST_ANSWER
    return "=" + (text if short else hashlib.sha256(text.encode()).hexdigest()[:32])


def _plain(value: Any, unordered: bool = False) -> Any:
    """Without what differs between two languages, or two ways to round."""
    kind = type(value)
    if kind is float and abs(value) < 1e300:
        return int(value) if value.is_integer() else float(f"{value:.7g}")
    if kind is dict:
        return sorted((_plain(pair) for pair in value.items()), key=json.dumps)
    if kind in (list, tuple, set, frozenset):
        items = list(map(_plain, value))
        return items if kind in (list, tuple) and not unordered else sorted(items, key=json.dumps)
    return values.encode(value)
