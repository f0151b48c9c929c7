"""Reads a child's reply. Student code can write anything there, so nothing is taken on trust."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from grader import values


class Failure(NamedTuple):
    """An exception, in the child's own words."""

    types: tuple[str, ...]
    """The names of its class and of that class's bases, most specific first."""
    text: str
    frames: tuple[tuple[str, int], ...]
    """File and line, outermost first."""
    blocked: str
    """What confinement refused, if that seems to be the cause."""
    module: str
    """The module that could not be imported, if any."""


class Reply(NamedTuple):
    values: tuple[Any, ...] = ()
    """What each call returned, up to the first that did not."""
    failure: Failure | None = None
    loading: bool = False
    """Whether `failure` came before any call."""
    skipped: Failure | None = None
    """The first top-level statement that failed after the functions began."""
    absent: bool = False
    """Whether the function to call does not exist."""
    misfit: bool = False
    """Whether it exists, but does not take the arguments."""
    called: tuple[str, int] | None = None
    """The function that was called in the end, and with how many arguments."""
    read: bool = False
    """Whether the program took its feed."""
    errors: tuple[Failure, ...] = ()
    """All of a compiler's errors. `failure` is the first."""
    raised: Mapping[int, Failure] = {}
    """The methods that raised, by the number of their call. Their value is None."""
    opaque: frozenset[int] = frozenset()
    """Likewise those whose value is not plain data."""
    arguments: tuple[Any, ...] = ()
    """A watched function's arguments after the call."""
    not_plain: tuple[str, str] | None = None
    """The reason and the name of `values.NotPlainData`."""


def read_reply(text: str) -> Reply | None:
    """The reply, or None if there is none or it is garbled. Callers must not change it."""
    # Most of a class gives the same short replies.
    return _read_short(text) if len(text) < 200 else _read(text)


def _read(text: str) -> Reply | None:
    if len(text) > values.MAX_BYTES:
        return None
    try:
        data = json.loads(text)
        reason, called = data.get("not_plain"), data.get("called")
        return Reply(
            tuple(map(values.decode, _typed(data["values"], list))),
            _failure(data.get("failure")),
            "loading" in data,
            _failure(data.get("skipped")),
            "absent" in data,
            "misfit" in data,
            None if called is None else (_typed(called[0], str), _typed(called[1], int)),
            "read" in data,
            tuple(filter(None, map(_failure, data.get("errors", ())))),
            {
                _typed(n, int): found
                for n, each in data.get("raised", ())
                if (found := _failure(each))
            },
            frozenset(_typed(step, int) for step in data.get("opaque", ())),
            tuple(map(values.decode, data.get("arguments", ()))),
            None if reason is None else (_typed(reason[0], str), _typed(reason[1], str)),
        )
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None


_read_short = lru_cache(maxsize=4096)(_read)


def _failure(data: Any) -> Failure | None:
    if data is None:
        return None
    first, *bases = (_typed(kind, str) for kind in data["kinds"])
    return Failure(
        (first, *bases),
        _typed(data["text"], str),
        tuple((_typed(file, str), _typed(line, int)) for file, line in data["frames"]),
        _typed(data.get("blocked", ""), str),
        _typed(data.get("module", ""), str),
    )


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value
