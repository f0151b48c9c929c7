"""Turns calls as they stand in code into the inputs of a function or a class."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from grader import values
from grader.course.steps import FIRST_OBJECT
from grader.execution.model import OPERATORS
from grader.key.model import Input
from grader.languages.protocol import Written
from grader.text import spelling

if TYPE_CHECKING:
    from grader.course import model


def inputs_of(calls: Sequence[Written], part: "model.Part") -> Iterator[Input]:
    """Yields the inputs that some calls give to a part's function or class."""
    if part.class_name:
        yield from filter(None, [class_input(calls, part.subject)])
    else:
        objects = {each.kept_as for each in calls if each.kept_as}
        yield from function_inputs([e for e in calls if e.on not in objects], part.subject)


def function_inputs(calls: Sequence[Written], function: str) -> Iterator[Input]:
    for call in calls:
        if spelling(call.name) == spelling(function) and call.arguments is not None:
            with suppress(values.NotPlainData):
                yield Input(values.dumps(call.arguments), values.dumps(dict(call.keywords)))


def class_input(calls: Sequence[Written], name: str) -> Input | None:
    """Returns the first object of a class with the calls that follow, while all are written out."""
    made = [n for n, call in enumerate(calls) if call.name == name and call.kept_as]
    if not made or (first := calls[made[0]]).arguments is None:
        return None
    names, steps = {first.kept_as: FIRST_OBJECT}, []
    with suppress(values.NotPlainData):
        for call in calls[made[0] + 1 :]:
            if call.on not in names and not (call.name == name and call.kept_as):
                continue
            if call.arguments is None or call.keywords:
                break
            arguments = values.dumps([_renamed(each, names) for each in call.arguments])
            steps.append((_step(call, names), arguments))
        arguments, keywords = values.dumps(first.arguments), values.dumps(dict(first.keywords))
        return Input(arguments, keywords, calls=tuple(steps)) if steps else None
    return None


def _step(call: Written, names: dict[str, str]) -> str:
    """Returns a call's step as `tasks.yaml` has it, and notes the object that it names."""
    on = names.get(call.on, "")
    is_plain = on == FIRST_OBJECT and not call.kept_as
    step = (
        call.name
        if is_plain or not on
        else on + (" " if call.name in OPERATORS else ".") + call.name
    )
    if not call.kept_as:
        return step
    names[call.kept_as] = call.kept_as + "_" * (call.kept_as == FIRST_OBJECT)
    return f"{names[call.kept_as]} = {step}"


def _renamed(argument: Any, names: dict[str, str]) -> Any:
    is_object = type(argument) is str and argument[:1] == "$" and argument[1:] in names
    return f"${names[argument[1:]]}" if is_object else argument
