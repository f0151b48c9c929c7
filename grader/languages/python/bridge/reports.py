"""Puts what became of a test into the fields of `grader.execution.sessions.Report`."""

import os
import reprlib
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType
from typing import Any

from grader.languages.python.bridge.teacher import Record, Teacher, line_number

_LONGEST = 3000
_PAIRS = (("first", "second"), ("seq1", "seq2"), ("list1", "list2"), ("d1", "d2"))
"""What unittest's methods call the two values that they compare."""
_short = reprlib.Repr()
_short.maxlevel, _short.maxstring, _short.maxother, _short.maxlong = 6, 600, 600, 600
_short.maxlist = _short.maxtuple = _short.maxset = _short.maxdict = _short.maxdeque = 60


def shown(value: Any) -> str:
    try:
        return _short.repr(value)[:_LONGEST]
    except BaseException:
        return f"<{type(value).__name__}>"


def place_in(tests: str, error: BaseException) -> list[Any]:
    """Returns the last file and line of the tests that an exception passed."""
    if isinstance(error, SyntaxError) and str(error.filename).startswith(tests):
        return [_relative(str(error.filename), tests), error.lineno or 1]
    places = [(f.f_code.co_filename, n) for f, n in _frames(error)]
    own = [[_relative(file, tests), line] for file, line in places if file.startswith(tests)]
    return own[-1] if own else []


def message_of(error: BaseException, tests: str) -> str:
    if "got" in (doctest := _fields(error)):
        return f">>> {doctest['example'].source.strip()}"
    try:
        text = str(error)[:_LONGEST].replace(tests + os.sep, "")
    except BaseException:
        text = ""
    return text if type(error) is AssertionError else f"{type(error).__name__}: {text}"


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """Yields an exception and what led to it, also within doctests and groups."""
    for _ in range(20):
        if error is None:
            return
        yield error
        own = vars(error) if type(error).__module__ in ("doctest", "_pytest.doctest") else {}
        inner = [*own.get("failures", ()), *own.get("exc_info", ())[1:2]]
        error = inner[0] if inner else error.__cause__ or error.__context__


def students_failure(record: Record, error: BaseException) -> dict[str, Any]:
    """Returns the keys of a reply for the student's exception that ended a test, if one did."""
    if record.was_refused:
        record.uncrossed = record.uncrossed or "the code needs more of a test's object than it may"
    for each in causes(error):
        if type(each) is AttributeError and (name := vars(each).get("_missing")):
            record.missing = record.missing or name
        if id(each) in record.failures:
            described = record.failures[id(each)][1]
            is_unfit = type(each) is TypeError and not described["frames"]
            return {"failure": described} | ({"misfit": True} if is_unfit else {})
        if isinstance(each, AssertionError):
            break  # The test expected an exception, and found fault with it.
    return {}


def details(teacher: Teacher, error: BaseException, compared: tuple[Any, ...]) -> dict[str, Any]:
    """Returns the last call of the student's code, and both values that a test compared."""
    record = teacher.record
    last, returned, fields = record.last_call, record.returned, dict[str, Any]()
    if doctest := next((own for own in map(_fields, causes(error)) if "got" in own), None):
        got = str(doctest["got"]).strip()[:_LONGEST]
        fields = {"expected": doctest["example"].want.strip(), "got": got}
    elif pair := compared or _compared_by_unittest(error):
        got, expected = pair[::-1] if returned and pair[1] is returned[0] is not pair[0] else pair
        fields = {"expected": shown(expected), "got": shown(got)}
    if last:
        function, arguments, keywords = last
        words = [*map(shown, arguments), *(f"{k}={shown(v)}" for k, v in keywords.items())]
        fields["call"] = f"{teacher.names.get(id(function), '…')}({', '.join(words)})"[:_LONGEST]
        with suppress(Exception):
            match teacher.request("place", function):
                case (str(file), int(line)) if type(file) is str and type(line) is int:
                    fields["place"] = [file[:_LONGEST], line_number(line)]
    return fields


def _fields(error: BaseException) -> dict[str, Any]:
    return vars(error) if type(error).__module__ == "doctest" else {}


def _compared_by_unittest(error: BaseException) -> tuple[Any, ...]:
    for frame, _ in _frames(error):
        is_equality = frame.f_code.co_name.endswith("Equal") and "Not" not in frame.f_code.co_name
        if is_equality and frame.f_globals.get("__name__") == "unittest.case":
            own = frame.f_locals
            return next(((own[a], own[b]) for a, b in _PAIRS if a in own and b in own), ())
    return ()


def _frames(error: BaseException) -> Iterator[tuple[FrameType, int]]:
    trace = error.__traceback__
    while trace:
        yield trace.tb_frame, trace.tb_lineno
        trace = trace.tb_next


def _relative(file: str, tests: str) -> str:
    return os.path.relpath(file, tests).replace(os.sep, "/")
