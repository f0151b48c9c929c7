"""Skips the pauses that a program makes for its reader, and moves its clocks on instead."""

import sys
import time

from grader.languages.python.inside.scene import is_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WAITED = 0.25
"""So many seconds are really slept before any are skipped."""
_LONGEST, _IN_ALL = 5, 600
_CLOCKS = ("time", "monotonic", "perf_counter")
_sleep = time.sleep


class _Clock:
    waited = skipped = 0.0


def install() -> None:
    """Replaces `sleep`. The clocks are replaced only for a program that needs it."""
    time.sleep = staticmethod(_pause)  # type: ignore[assignment]


def move_clocks(seconds: float = 0) -> None:
    """Makes the clocks show what was skipped. Call it before the program can import one."""
    _Clock.skipped = seconds
    for name in _CLOCKS:
        setattr(time, name, _moved(getattr(time, name), 1))
        setattr(time, f"{name}_ns", _moved(getattr(time, f"{name}_ns"), 10**9))


def _moved(clock: "Any", unit: int) -> "Any":
    kind = float if unit == 1 else int
    return staticmethod(lambda: clock() + kind(_Clock.skipped * unit))


def _pause(seconds: float, /) -> None:
    is_short = isinstance(seconds, int | float) and 0 < seconds <= _LONGEST
    if not (is_short and is_own(sys._getframe(1).f_code.co_filename) and _is_alone()):
        _sleep(seconds)
    elif _Clock.waited + seconds <= _WAITED or _Clock.skipped > _IN_ALL:
        _Clock.waited += seconds
        _sleep(seconds)
    else:
        _Clock.skipped += seconds


def _is_alone() -> bool:
    """Returns whether nothing else can be at work, which the pause might be meant to wait for."""
    threads = sys.modules.get("threading")
    has_threads = threads is not None and threads.active_count() > 1
    return not has_threads and not {"multiprocessing", "subprocess"} & sys.modules.keys()
