"""Looks for an input on which a mutant and the reference differ, and writes it as a case."""

import json
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from grader import values
from grader.feedback.attempts import Attempt, Solver
from grader.feedback.probes import Probes
from grader.feedback.rounds import SMALL_ROUNDS
from grader.feedback.sizes import weight
from grader.key.model import Case, Input, Part
from grader.kinds.protocol import Fields
from grader.kinds.trial import EXHAUSTED
from grader.values.typed import SHARED, mapped, plain

_NUMBER = re.compile(r"(?<![\w.])\d{1,18}(\.\d{1,9})?(?![\w.])")
_TEXT = re.compile(r"""(["'])([^"'\\]{1,40})\1""")
_MOST_GUESSES, _MOST_ORIGINS, _MOST_PLACES, _MOST_STEPS = 500, 6, 6, 300
_LARGEST = 2000
"""A bulkier input is not pasted in."""


class Witness(NamedTuple):
    part: Part
    case: Case
    is_certain: bool
    """Whether the course shows that the task allows this input."""

    @property
    def text(self) -> str:
        """The case, as an entry of `cases`."""
        fields = _written(self.case.given.fields).items()
        kept = {name: v for name, v in fields if v or name in ("input", "argv")} or {"args": []}
        entries = (f"{name}: {_as_yaml(values.encode(each))}" for name, each in kept.items())
        return "- {" + ", ".join(entries) + "}"


def tells_apart(attempt: Attempt) -> bool:
    return attempt.is_wrong or attempt.verdict in EXHAUSTED


def witness_for(mutant: Solver, probes: Probes, code: str, deadline: float) -> Witness | None:
    """Returns a small input that catches the mutant. `code` is what stands near the change."""

    def first(inputs: Iterable[Input]) -> Case | None:
        fit = (each for each in inputs if weight(each).bulk <= _LARGEST)
        for attempt in mutant.attempts(probes.cases(_as_pasted(fit, probes), 8), 8):
            if tells_apart(attempt):
                return attempt.case
            if time.monotonic() > deadline:
                break
        return None

    def is_certain(given: Input) -> bool:
        return probes.may_show(given) or probes.is_allowed(given)

    small = [each for number in probes.rounds[:SMALL_ROUNDS] for each in probes.round(number)]
    small += probes.valid(_guesses(probes, code))
    larger = (each for number in probes.rounds[SMALL_ROUNDS:] for each in probes.round(number))
    ordered = sorted(dict.fromkeys(small), key=lambda each: (not is_certain(each), weight(each)))
    if (case := first(chain(ordered, larger))) is None:
        return None
    was_certain = is_certain(case.given)
    for _ in range(_MOST_STEPS):
        if time.monotonic() > deadline or not (smaller := first(probes.smaller(case.given))):
            break
        case = smaller
    return Witness(mutant.part, case, was_certain)


def _as_pasted(inputs: Iterable[Input], probes: Probes) -> Iterator[Input]:
    """Yields each input as `tasks.yaml` would give it back."""
    for given in inputs:
        is_typed = "$typed" in repr(given)
        yield from probes.inputs_of([_written(given.fields)]) if is_typed else [given]


def _written(value: Any) -> Any:
    """Returns a value without the forms that only a generator can give it."""
    while type(value) is values.Typed and value.form[0] == SHARED:
        value = value.content
    if type(value) is values.Typed and value.form[0] == "array" and value.form[2:]:
        return values.Array(plain(value.content), tuple(value.form[2:]))
    return _written(value.content) if type(value) is values.Typed else mapped(value, _written)


def _as_yaml(data: Any) -> str:
    text = json.dumps(data, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in text)


def _guesses(probes: Probes, code: str) -> list[Input]:
    """Returns some of the part's inputs, with the code's constants or their neighbours in them."""
    numbers = [(float if found[1] else int)(found[0]) for found in _NUMBER.finditer(code)]
    near = [each + step for each in numbers for step in (0, -1, 1, -2, 2)]
    constants = [*near, 0, 1, -1, *(found[2] for found in _TEXT.finditer(code)), ""]
    own = sorted(dict.fromkeys(case.given for case in probes.part.cases), key=weight)
    origins = [each for each in own if weight(each).bulk <= _LARGEST // 10]
    origins = origins[:: len(origins) // _MOST_ORIGINS + 1]
    changed = (
        given.fields | {name: other}
        for constant in dict.fromkeys(constants)
        for given in origins
        for name, value in given.fields.items()
        for other in islice(_with(value, constant, name == "calls"), _MOST_PLACES)
    )
    akin = (other for given in origins for other in _akin(given.fields))
    guesses = (*islice(changed, _MOST_GUESSES), *islice(akin, _MOST_GUESSES // 2))
    return list(dict.fromkeys(probes.inputs_of(guesses)))


def _akin(fields: Fields) -> Iterator[Fields]:
    """Yields a case with its defaults left out, or with one argument changed in a usual way."""
    arguments, text = fields.get("args", []), fields.get("input")
    yield from (fields | {"input": each} for each in (_untidy(text) if text else ()))
    yield from (
        fields | {"args": arguments[:n], "kwargs": {}}
        for n in range(len(arguments) + 1)
        if not text
    )
    yield from (fields | {"args": each} for each in _with_twins(arguments))
    for n, value in enumerate(arguments):
        others: Iterable[Any] = _untidy(value) if type(value) is str else ()
        if type(value) is float or (type(value) is int and 20 <= abs(value) < 1e300):
            others = (
                type(value)(f"{value * 1.03**step:.{3 * (type(value) is float)}f}")
                for step in range(-24, 25)
            )
        yield from (
            fields | {"args": [*arguments[:n], each, *arguments[n + 1 :]]} for each in others
        )


def _untidy(text: str) -> tuple[str, ...]:
    return text.capitalize(), text.upper(), text.lower(), f" {text}", f"{text.rstrip()} "


def _with(value: Any, constant: Any, are_calls: bool = False) -> Iterator[Any]:
    """Yields the value with the constant in one place at a time, or with it as a length."""
    cls, is_text = type(value), type(constant) is str
    if cls in (int, float) and not is_text and (cls is float or type(constant) is int):
        yield cls(constant)
    elif cls is str and is_text:
        yield from (constant, constant + value, value.rstrip("\n") + constant)
    elif cls is str:
        yield from (
            f"{value[: e.start()]}{constant}{value[e.end() :]}" for e in _NUMBER.finditer(value)
        )
    elif cls is dict:
        yield from (
            value | {k: other} for k, item in value.items() for other in _with(item, constant)
        )
    elif cls in (list, tuple):
        for n, item in enumerate(value):
            if are_calls:
                others: Iterable[Any] = ([item[0], *each] for each in _with(item[1:], constant))
            else:
                others = chain(_with(item, constant), _stretched(item, constant))
            yield from (cls((*value[:n], other, *value[n + 1 :])) for other in others)


def _stretched(value: Any, length: Any) -> Iterator[Any]:
    if type(length) is int and 0 <= length <= 100 and type(value) in (list, str) and value:
        yield (value * length)[:length]


def _with_twins(arguments: Sequence[Any]) -> Iterator[list[Any]]:
    """Yields the arguments with two of them equal, where `<` and `<=` part."""
    for one, value in enumerate(arguments):
        for other in (
            n for n, each in enumerate(arguments) if n != one and type(each) is type(value)
        ):
            yield [*arguments[:other], value, *arguments[other + 1 :]]
