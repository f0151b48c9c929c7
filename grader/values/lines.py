"""Decides whether printed or written lines are the expected ones."""

import re
from functools import partial
from unicodedata import normalize

from grader.values.compare import Comparison
from grader.values.numbers import close
from grader.values.pairing import Outline, Pairing

# After a word, a number or a bracket, a sign is a hyphen or an operator. In `-0,5` and `-0:30`,
# it belongs to more than the zero. There it is compared as text.
_NUMBER = re.compile(
    r"((?:(?<![\w)\]])[-+](?!0[^\s.0-9]0*[1-9]))?"
    r"(?:[0-9]{1,300}(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|\b(?:nan|NaN|inf|Infinity)\b))"
)
_ROUNDING_NOISE = re.compile(r"\.[0-9]{10}")
# How some languages print, unasked, a float that is very large, very small or not finite.
_UNFORMATTED = re.compile(r"-?(?:[1-9]\.[0-9]+E-?[1-9][0-9]*|NaN|Infinity)|-nan")


def same_lines(expected: list[str], got: list[str], comparison: Comparison) -> bool:
    """Returns whether each line is the expected one, in any order if the comparison allows it."""
    if len(expected) != len(got):
        return False
    accepts = partial(same_line, tolerance=comparison.tolerance)
    if all(map(accepts, expected, got)):
        return True
    return comparison.ignore_order and (
        sorted(expected) == sorted(got)
        or Pairing(_outline, accepts, comparison.tolerance).leftover(expected, got) is None
    )


def same_line(expected: str, got: str, tolerance: float | None) -> bool:
    """Returns whether two lines differ only in their Unicode form, or by equal numbers."""
    if expected == got:
        return True
    old, new = _pieces(expected), _pieces(got)
    if len(old) != len(new):
        return False
    numbers = list(zip(old[1::2], new[1::2], strict=True))
    growth = [0, *(len(b) - len(a) for a, b in numbers), 0]
    is_laid_out_alike = all(map(_same_between, old[::2], new[::2], growth, growth[1:]))
    return is_laid_out_alike and all(_same_number(a, b, tolerance) for a, b in numbers)


def _pieces(line: str) -> list[str]:
    """Returns the line's numbers, at the odd places, and what stands around them."""
    return _NUMBER.split(normalize("NFC", line))


def _same_between(expected: str, got: str, before: int, after: int) -> bool:
    """Returns whether two texts agree, but for padding that the numbers beside them took up."""
    shrinkage = len(expected) - len(got)
    return expected == got or (
        expected.strip(" ") == got.strip(" ")
        and shrinkage != 0
        and shrinkage in (before, after, before + after)
    )


def _same_number(expected: str, got: str, tolerance: float | None) -> bool:
    if expected == got:
        return True
    a, b = _number(expected), _number(got)
    if a == b == 0 and "-" in (expected[0], got[0]) and expected.lstrip("+-") == got.lstrip("+-"):
        return True
    if a >= 0 and b >= 0 and (expected[0] == "+") != (got[0] == "+"):
        return False  # A plus sign is never rounding.
    # Without a tolerance the digits are part of the format, unless nobody chose them.
    may_differ = tolerance is not None or any(
        _ROUNDING_NOISE.search(each) or _UNFORMATTED.fullmatch(each) for each in (expected, got)
    )
    return may_differ and close(a, b, tolerance)


def _number(text: str) -> int | float:
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def _outline(line: str) -> Outline:
    pieces = _pieces(line)
    return Outline(tuple(each.strip(" ") for each in pieces[::2]), list(map(_number, pieces[1::2])))
