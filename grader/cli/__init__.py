"""The command line. This module imports nothing slow, so that Ctrl-C is caught from the start."""

import signal
import sys

INTERRUPTED = 130
"""The exit status after Ctrl-C."""


def main() -> None:
    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        from grader.cli.start import start

        start()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
