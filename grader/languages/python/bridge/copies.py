"""The values that cannot change, and so cross as copies: each as its type's name and some parts."""

import sys
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple

SCALARS = frozenset((type(None), bool, int, float, str))
"""JSON has these."""


class Form(NamedTuple):
    apart: Callable[[Any], tuple[Any, ...]]
    together: Callable[..., Any]


def library(name: str) -> Any:
    return sys.modules.get(name) or import_module(name)


def _fields(make: Callable[..., Any], names: str) -> Form:
    return Form(lambda value: tuple(getattr(value, name) for name in names.split()), make)


def _as_text(make: Callable[[str], Any]) -> Form:
    return Form(lambda value: (str(value),), lambda text: make(str(text)))


def _clock(make: Callable[..., Any], names: str) -> Form:
    fields = f"{names} hour minute second microsecond tzinfo fold"
    return _fields(lambda *parts: make(*parts[:-1], fold=parts[-1]), fields)


_OWN: dict[type, Form] = {
    tuple: Form(lambda value: value, lambda *items: items),
    frozenset: Form(tuple, lambda *items: frozenset(items)),
    bytes: Form(lambda value: (value.hex(),), bytes.fromhex),
    complex: _fields(complex, "real imag"),
    range: _fields(range, "start stop step"),
    slice: _fields(slice, "start stop step"),
    type(...): Form(lambda _: (), lambda: ...),
    type(NotImplemented): Form(lambda _: (), lambda: NotImplemented),
    Decimal: _as_text(Decimal),
    Fraction: _fields(Fraction, "numerator denominator"),
    date: _fields(date, "year month day"),
    time: _clock(time, ""),
    datetime: _clock(datetime, "year month day"),
    timedelta: _fields(timedelta, "days seconds microseconds"),
    timezone: Form(lambda zone: zone.__getinitargs__(), timezone),
    type(Path()): _as_text(Path),
    PurePosixPath: _as_text(PurePosixPath),
    PureWindowsPath: _as_text(PureWindowsPath),
    type({}.keys()): Form(tuple, lambda *keys: dict.fromkeys(keys).keys()),
    type({}.values()): Form(tuple, lambda *values: dict(enumerate(values)).values()),
    type({}.items()): Form(tuple, lambda *pairs: dict(pairs).items()),
}
_NAMES = {cls: cls.__name__ for cls in _OWN}
FORMS = {cls.__name__: form for cls, form in _OWN.items()} | {
    "zoneinfo.ZoneInfo": _fields(lambda key: library("zoneinfo").ZoneInfo(key), "key"),
    "_pytest.LocalPath": _as_text(Path),
    "uuid.UUID": _as_text(lambda text: library("uuid").UUID(text)),
    "re.Pattern": _fields(lambda *parts: library("re").compile(*parts), "pattern flags"),
}
"""By name. `tables` adds those of numpy and pandas."""
TYPES = frozenset((*SCALARS, *_OWN))


def form_name(cls: type) -> str | None:
    """Returns the name under which values of exactly this type are copied, if they are."""
    name = _NAMES.get(cls) or library_name(cls)
    return name if name in FORMS else None


def library_name(cls: type) -> str:
    """Returns a name such as `pandas.Series`, which holds whichever inner module defines it."""
    return f"{str(cls.__module__).partition('.')[0]}.{cls.__name__}"
