"""Calls the functions of `inputs.py` many at a time. It must cope with inputs never foreseen."""

from importlib import import_module
from itertools import islice
from random import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_SMALLER = 300
inputs = import_module("inputs")


def offers() -> list[str]:
    return [name for name in ("valid", "smaller", "draw") if hasattr(inputs, name)]


def generate(name: str, size: int, seeds: list[str]) -> "list[Any]":
    made = []
    for seed in seeds:
        try:  # noqa: SIM105 (contextlib would slow every fork)
            made.append(getattr(inputs, name)(Random(seed), size))
        except Exception:
            pass
    return made


def valid(calls: "list[Any]") -> list[bool]:
    verdicts = []
    for arguments, keywords in calls:
        try:
            verdicts.append(bool(inputs.valid(*arguments, **keywords)))
        except Exception:
            verdicts.append(False)
    return verdicts


def smaller(arguments: "list[Any]", keywords: "dict[str, Any]") -> "list[Any]":
    return list(islice(inputs.smaller(*arguments, **keywords) or (), _MAX_SMALLER))


def draw(arguments: "list[Any]", keywords: "dict[str, Any]", offered: dict[str, str]) -> "Any":
    code = inputs.draw.__code__
    names = code.co_varnames[len(arguments) : code.co_argcount + code.co_kwonlyargcount]
    return inputs.draw(*arguments, **keywords, **{n: offered[n] for n in names if n in offered})
