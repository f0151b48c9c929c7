"""Finds and ends all processes that descend from one."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress

import psutil


def family(leader: int) -> list[psutil.Process]:
    """Returns a process that leads its own group, and all that it started."""
    return _descendants(leader) if os.name == "nt" else list(_matching(os.getpgid, leader))


def kill_group(leader: int) -> None:
    if os.name != "nt":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def kill_tree(leader: int) -> None:
    """Kills an unconfined child, and even those of its children that left its group."""
    descendants = _descendants(leader)
    kill_group(leader)
    _kill(descendants)


def kill_family(worker: int) -> None:
    """Kills what a worker started, even if that worker is dead."""
    found = _descendants(worker) if os.name == "nt" else _matching(os.getsid, worker)
    _kill([process for process in found if process.pid != worker])


def _descendants(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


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
