"""Dates and times as Moodle prints them and as teachers type them, in English and German."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Literal, NamedTuple

from grader.wording import Translated, told

_MONTHS = "jan|jän feb mar|mär|mrz|mae apr may|mai jun jul aug sep oct|okt nov dec|dez"
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4}|\d\d)",
    r"(?P<day>\d\d?)(\.|st|nd|rd|th)?[ -]?(?P<month>[^\W\d]{3,})\.?,?[ -](?P<year>\d{4}|\d\d)",
    r"(?P<month>[^\W\d]{3,})\.? (?P<day>\d\d?)(st|nd|rd|th)?,? (?P<year>\d{4})",
    r"(?P<first>\d\d?)[/-](?P<second>\d\d?)[/-](?P<year>\d{4}|\d\d)",
)
_WEEKDAY = r"(?:[^\W\d]{2,10}\.?,? (?:den )?)?"
_CLOCK = (
    r"(?:(?:T|,? (?:at |um )?)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?::(?P<seconds>\d\d)(?:\.\d+)?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?| ?uhr)?)?"
)
_ZONE = r"(?: ?(?P<zone>Z|(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?|(?<= )[A-Z][\w/+-]*))?"


class HandIn(NamedTuple):
    """What the platform says of when the work came. Times without a zone are in the course's."""

    time: datetime | None = None
    late: bool | None = None
    extension: datetime | Literal[True] | None = None
    """The student's own, later deadline, or True if they have none at all."""
    is_outdated: bool = False
    """The gradebook was saved before the work came."""
    may_be_excused: bool = False
    """The platform leaves open whether the student has a deadline at all."""


def read_time(text: str) -> datetime:
    """Returns the time in a text, or raises a ValueError whose text goes after a key's name."""
    text = " ".join(text.split())
    forms = (re.fullmatch(_WEEKDAY + date + _CLOCK + _ZONE, text, re.I) for date in _DATES)
    found = next(filter(None, forms), None) if len(text) < 100 else None
    if found is None:
        raise ValueError(told("time_unreadable"))
    parts = found.groupdict()
    month, day = _month_and_day(parts)
    # A day alone means its last minute.
    hour, minute = (int(parts["hour"]), int(parts["minute"])) if parts["hour"] else (23, 59)
    if parts["half"] and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"].lower() == "p")
    zone = read_zone(parts["zone"]) if parts["zone"] else None
    year = int(parts["year"]) + 2000 * (len(parts["year"]) == 2)
    try:
        if not 1970 <= year <= 2999:
            raise ValueError
        if (hour, minute) == (24, 0):
            return datetime(year, month, day, tzinfo=zone) + timedelta(days=1)
        return datetime(year, month, day, hour, minute, int(parts["seconds"] or 0), tzinfo=zone)
    except ValueError:
        raise ValueError(told("time_impossible")) from None


def local_time(time: datetime, deadline: datetime) -> datetime:
    """Returns a time in a deadline's zone, in which it is read if it names none."""
    zone = deadline.tzinfo
    return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)


def show_time(time: datetime) -> Translated:
    return Translated({"en": f"{time:%Y-%m-%d %H:%M}", "de": f"{time:%d.%m.%Y, %H:%M} Uhr"})


def read_zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    if name.upper() in ("Z", "UTC"):
        return UTC
    try:
        if offset := re.fullmatch(r"(?:UTC|GMT)?([-+])(\d\d?)(?::?([0-5]\d))?", name, re.I):
            size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
            return timezone(-size if offset[1] == "-" else size)
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(told("time_zone_unknown")) from None


def _month_and_day(parts: dict[str, str]) -> tuple[int, int]:
    if "first" in parts:
        low, high = sorted((int(parts["first"]), int(parts["second"])))
        if low != high <= 12:
            raise ValueError(told("time_ambiguous"))
        return low, high
    month = parts["month"].lower()
    if month.isdecimal():
        return int(month), int(parts["day"])
    known = (n for n, names in enumerate(_MONTHS.split(), 1) if re.match(names, month))
    return next(known, 0), int(parts["day"])
