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
    """What confinement refused or this machine lacks, if that seems to be the cause."""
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
    needed: Failure | None = None
    """The first among those that a function may depend on, and that may work at home."""
    cells: tuple[Failure, ...] = ()
    """The errors with which a notebook's cells stopped."""
    spoilt: Failure | None = None
    """The first of those that kept something from running on which a function may depend."""
    random: bool = False
    """Whether the program drew random numbers."""
    found_as: bool = False
    """Whether a file was found only as its author's computer would find it."""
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
    yielded: Any = None
    """What a function's iterator gave before `failure`."""
    status: int | None = None
    """The exit status that a program asked for, if its process does not end with that."""

    @property
    def failures(self) -> list[Failure]:
        """All exceptions that it tells of."""
        own = (self.failure, self.skipped, self.needed)
        return [*(each for each in own if each), *self.raised.values()]


def read_reply(text: str) -> Reply | None:
    """Returns the reply, or None if there is none or it is garbled. Do not change it."""
    # Most of a class gives the same short replies.
    return _read_short(text) if len(text) < 200 else _read(text)


def _read(text: str) -> Reply | None:
    if len(text) > values.MAX_BYTES:
        return None
    try:
        data = json.loads(text)
        reason, called = data.get("not_plain"), data.get("called")
        raised = ((n, _failure(each)) for n, each in data.get("raised", ()))
        return Reply(
            values=tuple(map(values.decode, _typed(data["values"], list))),
            failure=_failure(data.get("failure")),
            loading="loading" in data,
            skipped=_failure(data.get("skipped")),
            needed=_failure(data.get("needed")),
            cells=tuple(filter(None, map(_failure, data.get("cells", ())))),
            spoilt=_failure(data.get("spoilt")),
            random=data.get("random") is True,
            found_as=data.get("found_as") is True,
            absent="absent" in data,
            misfit="misfit" in data,
            called=None if called is None else (_typed(called[0], str), _typed(called[1], int)),
            read="read" in data,
            errors=tuple(filter(None, map(_failure, data.get("errors", ())))),
            raised={_typed(n, int): failure for n, failure in raised if failure},
            opaque=frozenset(_typed(step, int) for step in data.get("opaque", ())),
            arguments=tuple(map(values.decode, data.get("arguments", ()))),
            not_plain=None if reason is None else (_typed(reason[0], str), _typed(reason[1], str)),
            yielded=values.decode(data.get("yielded")),
            status=_typed(data["status"], int) & 0xFF if "status" in data else None,
        )
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None


_read_short = lru_cache(maxsize=4096)(_read)


def _failure(data: Any) -> Failure | None:
    if data is None:
        return None
    first, *bases = (_typed(name, str) for name in data["kinds"])
    return Failure(
        types=(first, *bases),
        text=_typed(data["text"], str),
        frames=tuple((_typed(file, str), _typed(line, int)) for file, line in data["frames"]),
        blocked=_typed(data.get("blocked", ""), str),
        module=_typed(data.get("module", ""), str),
    )


def _typed(value: Any, expected: type) -> Any:
    if type(value) is not expected:
        raise TypeError
    return value
