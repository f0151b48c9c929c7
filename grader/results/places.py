"""Names a line of a student's code: in a notebook, by its cell."""

from dataclasses import replace
from typing import TypeVar

from grader.notebooks import as_written, located
from grader.results.model import Place, TaskResult
from grader.wording import Message, message

_Message = TypeVar("_Message", bound=Message)


def place_name(source: str, place: Place) -> Message:
    if found := located(source, place.line):
        return message("line_of_cell", file=place.file, cell=found[0], line=found[1])
    return message("line_of", file=place.file, line=place.line)


def name_in(task: TaskResult, place: Place) -> Message:
    return place_name(dict(task.sources)[place.file], place)


def line_at(task: TaskResult, place: Place) -> str:
    return as_written(dict(task.sources)[place.file].split("\n")[place.line - 1]).strip()


def with_cell(reason: _Message, source: str) -> _Message:
    """Returns a reason that names a line by its number, with the cell if the line is in one."""
    fields = dict(reason.fields)
    if type(line := fields.get("line")) is not int or not (found := located(source, line)):
        return reason
    fields["line"] = message("line_in_cell", cell=found[0], line=found[1])
    return replace(reason, fields=tuple(fields.items()))
