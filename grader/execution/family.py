"""Finds and ends all processes that descend from one."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress

import psutil


def family(leader: int) -> list[psutil.Process]:
    """A process that leads its own group, and all that it started."""
    if os.name != "nt":
        return list(_matching(os.getpgid, leader))
    with suppress(psutil.Error):
        process = psutil.Process(leader)
        return [process, *process.children(recursive=True)]
    return []


def kill_group(leader: int) -> None:
    if os.name == "nt":
        _kill(family(leader))
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def kill_family(worker: int) -> None:
    """End what a worker started, even if that worker is dead."""
    _kill(family(worker)[1:] if os.name == "nt" else list(_matching(os.getsid, worker)))


def _matching(identify: Callable[[int], int], wanted: int) -> Iterator[psutil.Process]:
    for pid in psutil.pids():
        try:
            if pid and identify(pid) == wanted:
                yield psutil.Process(pid)
        except (OSError, psutil.Error):
            continue


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
