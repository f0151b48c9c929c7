"""Whether work came late, and what that costs. Only the platform or the teacher can tell when."""

import math
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from grader.course.model import LatePenalty
from grader.course.overrides import Override
from grader.reasons import Cause, Reason, because
from grader.results.model import Lateness
from grader.times import HandIn, local_time, show_time
from grader.wording import Message, message


class Timing(NamedTuple):
    late: Lateness | None = None
    note: Message | None = None
    doubt: Reason | None = None
    is_unknown: bool = False


def timing(
    deadline: datetime,
    rule: LatePenalty | None,
    hand_in: HandIn,
    override: Override,
    earned: Fraction,
) -> Timing:
    """Returns whether work was late, and what that costs of the points that it earned."""
    if override.extension is True or hand_in.extension is True:
        return Timing(note=message("lateness_excused"))
    extensions = (each for each in (override.extension, hand_in.extension) if each)
    due = max((deadline, *(local_time(each, deadline) for each in extensions)))
    note = message("extended", time=show_time(due)) if due > deadline else None
    if time := override.handed_in or hand_in.time:
        late = _by_time(time := local_time(time, deadline), due, rule, earned)
        is_open = hand_in.may_be_excused and not (override.handed_in or override.extension)
        if late and late.penalty and is_open:
            return Timing(doubt=because(Cause.LATENESS, "due_date_lacking", time=show_time(time)))
        return Timing(late, note)
    matters = rule is not None and earned > 0
    if hand_in.is_outdated and matters:
        return Timing(note=note, doubt=because(Cause.LATENESS, "time_unknown"))
    if not hand_in.late:
        return Timing(note=note, is_unknown=hand_in.late is None)
    if rule and matters and (rule.per or rule.grace or note):
        return Timing(note=note, doubt=because(Cause.LATENESS, "late_how_much"))
    return Timing(_lateness(message("late_flag"), rule, 1, earned), note)


def _by_time(
    time: datetime, due: datetime, rule: LatePenalty | None, earned: Fraction
) -> Lateness | None:
    # A deadline of 23:59 lasts for that whole minute, as a gradebook may have no seconds.
    time = time if due.second else time.replace(second=0)
    elapsed = time.astimezone(UTC) - due.astimezone(UTC)
    if elapsed <= timedelta(minutes=rule.grace if rule else 0):
        return None
    units = 1
    if rule and rule.per == "hour":
        units = math.ceil(elapsed / timedelta(hours=1))
    elif rule and rule.per == "day":  # By the clock: a day has 25 hours when summer time ends.
        units = max(1, math.ceil((time - due) / timedelta(days=1)))
    when = message("late_at", time=show_time(time), due=show_time(due))
    return _lateness(when, rule, units, earned)


def _lateness(when: Message, rule: LatePenalty | None, units: int, earned: Fraction) -> Lateness:
    if rule is None:
        return Lateness(when, Fraction(0))
    if rule.percent is not None:
        each, cost = earned * rule.percent / 100, message("late_percent", percent=rule.percent)
    else:
        each = rule.points or Fraction(0)
        cost = message("late_points", count=each)
    if rule.per:
        cost = message("late_each", cost=cost, units=message(f"late_{rule.per}s", count=units))
    most = earned if rule.at_most is None else earned * rule.at_most / 100
    if rule.at_most is not None and each * units > most:
        cost = message("late_capped", cost=cost, percent=rule.at_most)
    return Lateness(message("late_costs", when=when, cost=cost), min(each * units, most))
