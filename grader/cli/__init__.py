"""The command line. This module imports nothing slow, so that Ctrl-C is caught from the start."""

import _signal  # type: ignore[import-not-found]
import _thread
import sys

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
interruptions: list[int] = []
"""The signals so far. A library that is being imported may turn one into any other error."""


def main() -> None:
    try:
        _signal.signal(_signal.SIGTERM, _interrupt)
        if _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler:
            _signal.signal(_signal.SIGINT, _interrupt)
        sys.unraisablehook = _unraisable
        from grader.cli.start import start

        try:
            start()
        finally:  # What is left is to end the workers, and that should finish.
            _signal.signal(_signal.SIGINT, _signal.SIG_IGN)
    except BaseException as error:
        if isinstance(error, SystemExit) or not interruptions:
            raise
        sys.exit(INTERRUPTED)


def _interrupt(number: int, frame: object) -> None:
    interruptions.append(number)
    raise KeyboardInterrupt


def _unraisable(details: "sys.UnraisableHookArgs") -> None:
    """Repeats a Ctrl-C that came within a finaliser, where Python would print it and go on."""
    if details.exc_type is KeyboardInterrupt:
        _thread.start_new_thread(_thread.interrupt_main, (_signal.SIGTERM,))
    else:
        sys.__unraisablehook__(details)
