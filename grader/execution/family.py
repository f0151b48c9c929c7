"""Finds, measures and ends all processes that descend from one."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Protocol

import psutil


class Family(Protocol):
    """A child and all that it started. On Windows, that is a `Job`."""

    def members(self) -> list[psutil.Process]: ...

    def cpu(self, members: list[psutil.Process]) -> float:
        """Returns the seconds that these have used, with those that have ended."""

    def cap(self, seconds: float, memory: int) -> None:
        """Has the system itself hold them to these, in case that this worker is held up."""


class Group:
    """A process group, with or without its leader."""

    def __init__(self, leader: int, *, counts_leader: bool = True) -> None:
        self._leader, self._counts_leader = leader, counts_leader

    def members(self) -> list[psutil.Process]:
        found = _matching(os.getpgid, self._leader)
        return [each for each in found if self._counts_leader or each.pid != self._leader]

    def cpu(self, members: list[psutil.Process]) -> float:
        seconds = 0.0
        for member in members:
            with suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:4])
        return seconds

    def cap(self, seconds: float, memory: int) -> None:
        """Does nothing, as a group has no limits of its own."""


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def kill_tree(leader: int) -> None:
    """Kills an unconfined child, and even those of its children that left its group."""
    descendants = []
    with suppress(psutil.Error):
        process = psutil.Process(leader)
        descendants = [process, *process.children(recursive=True)]
    kill_group(leader)
    _kill(descendants)


def kill_family(worker: int) -> None:
    """Kills what a worker started, even if that worker is dead. Windows does that by itself."""
    if os.name != "nt":
        _kill([process for process in _matching(os.getsid, worker) if process.pid != worker])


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
