"""When two numbers are equal: how much rounding and a tolerance allow for each type."""

import math
import sys
from decimal import Decimal
from fractions import Fraction
from typing import Any

from grader.values import Single

NUMBERS = frozenset({int, float, Single, Fraction, Decimal})
ROUNDING = 1e-9
_SINGLE_ROUNDING = 1e-5
# Python's decimals are rounded to 28 digits.
_DECIMAL_ROUNDING = Fraction(1, 10**25)
# However large a whole number is, rounding does not explain its neighbour.
_WHOLE_ROUNDING = 1e-3
_LARGEST = sys.float_info.max


def close(expected: Any, got: Any, tolerance: float | None) -> bool:
    """Returns whether a number is the expected one, but for rounding and the tolerance."""
    types = {type(expected), type(got)}
    if types == {int}:
        return bool(expected == got)
    if types == {float}:
        return _floats_close(expected, got, tolerance, ROUNDING)
    if isinstance(expected, float) and isinstance(got, float):
        return _floats_close(expected, got, tolerance, _SINGLE_ROUNDING)
    if any(isinstance(n, float) and not math.isfinite(n) for n in (expected, got)):
        return False
    if expected == got:
        return True
    a, b, rounding = Fraction(expected), Fraction(got), Fraction(rounding_of(types))
    relative = rounding * max(abs(a), abs(b))
    if type(expected) is int:
        relative = min(relative, Fraction(_WHOLE_ROUNDING))
    return bool(abs(a - b) <= max(relative, _absolute(tolerance, rounding)))


def rounding_of(types: set[type]) -> float | Fraction:
    """Returns how far rounding may put numbers of these types off, relative or absolute."""
    if Single in types:
        return _SINGLE_ROUNDING
    return ROUNDING if float in types else _DECIMAL_ROUNDING if Decimal in types else 0


def reach(number: float, tolerance: float | None, rounding: float) -> float:
    """Returns a distance beyond which nothing is close to a number."""
    return 1.001 * ((tolerance or 0) + rounding * (1 + abs(number)))


def as_finite(number: Any) -> float:
    """Returns the nearest finite float. NaN has no place in an order, so it counts as 0."""
    return float(min(max(number, -_LARGEST), _LARGEST)) if number == number else 0.0


def _floats_close(expected: float, got: float, tolerance: float | None, rounding: float) -> bool:
    is_close = math.isclose(expected, got, rel_tol=rounding, abs_tol=_absolute(tolerance, rounding))
    return is_close or (math.isnan(expected) and math.isnan(got))


def _absolute(tolerance: float | None, rounding: Any) -> Any:
    # A hair more than the tolerance, or 1.01 would not be within 0.01 of 1.
    return rounding if tolerance is None else tolerance * (1 + ROUNDING)
