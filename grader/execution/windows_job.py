"""A Windows Job Object: holds a child and all that it starts, counts their time, and ends them."""

import ctypes
import sys
import time
from contextlib import suppress
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any

import psutil

from grader.execution.model import MAX_PROCESSES

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
_ACCOUNTING, _PROCESS_IDS, _EXTENDED_LIMITS = 1, 3, 9
_LIMIT_JOB_TIME, _LIMIT_ACTIVE_PROCESS, _LIMIT_JOB_MEMORY = 0x4, 0x8, 0x200
_NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x400, 0x2000
_SET_QUOTA_AND_TERMINATE = 0x100 | 0x1
_TICKS_A_SECOND = 10**7
_MOST_PROCESSES = 2 * MAX_PROCESSES
"""More than are allowed, so that `Watch` sees that limit passed and can name it."""
_ENDING_SECONDS = 10
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p


class _Accounting(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION."""

    _fields_ = (
        ("user_time", c_int64),
        ("kernel_time", c_int64),
        ("times_in_this_period", c_int64 * 2),
        ("page_faults", c_uint32),
        ("all_processes", c_uint32),
        ("active_processes", c_uint32),
        ("terminated_processes", c_uint32),
    )


class _ProcessIds(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * 1024))


class _BasicLimits(ctypes.Structure):
    """JOBOBJECT_BASIC_LIMIT_INFORMATION."""

    _fields_ = (
        ("process_time", c_int64),
        ("job_time", c_int64),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("active_processes", c_uint32),
        ("affinity", c_size_t),
        ("priority_and_scheduling", c_uint32 * 2),
    )


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


class Job:
    """Windows kills its processes when it is closed, and so also when this worker is killed."""

    def __init__(self) -> None:
        self._handle = c_void_p(_checked(_kernel.CreateJobObjectW(None, None)))
        self._set(_Limits())

    def start(self, pid: int) -> None:
        """Takes in a suspended process and lets it run, so that nothing starts outside the job."""
        process = c_void_p(_checked(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid)))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
        finally:
            _kernel.CloseHandle(process)
        psutil.Process(pid).resume()

    def cap(self, seconds: float, memory: int) -> None:
        """Has Windows allow so much more CPU time from now on, and so many bytes in all."""
        flags = _LIMIT_JOB_TIME | _LIMIT_JOB_MEMORY
        basic = _BasicLimits(job_time=int(seconds * _TICKS_A_SECOND), flags=flags)
        self._set(_Limits(basic=basic, job_memory=min(memory, sys.maxsize)))

    def members(self) -> list[psutil.Process]:
        listing, found = self._query(_PROCESS_IDS, _ProcessIds()), []
        for pid in listing.ids[: listing.listed]:
            with suppress(psutil.Error):
                found.append(psutil.Process(pid))
        return found

    def cpu(self, members: list[psutil.Process]) -> float:
        account = self._query(_ACCOUNTING, _Accounting())
        seconds: float = (account.user_time + account.kernel_time) / _TICKS_A_SECOND
        # Wine counts nothing for a job, and gives the asker's own times for any process.
        for member in () if seconds else members:
            with suppress(psutil.Error, OSError):
                seconds += sum(each.user_time + each.system_time for each in member.threads())
        return seconds

    def end(self) -> None:
        """Kills all members, and waits: Windows cannot remove a file that one still has open."""
        if not self._handle:
            return
        _kernel.TerminateJobObject(self._handle, 1)
        deadline = time.monotonic() + _ENDING_SECONDS
        while self._query(_ACCOUNTING, _Accounting()).active_processes:
            if time.monotonic() > deadline:
                break
            time.sleep(0.001)
        handle, self._handle = self._handle, c_void_p()
        _kernel.CloseHandle(handle)

    def _set(self, limits: _Limits) -> None:
        limits.basic.flags |= _KILL_ON_CLOSE | _NO_CRASH_DIALOG | _LIMIT_ACTIVE_PROCESS
        limits.basic.active_processes = _MOST_PROCESSES
        given = ctypes.byref(limits), ctypes.sizeof(limits)
        _checked(_kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMITS, *given))

    def _query(self, which: int, answer: ctypes.Structure) -> Any:
        if self._handle:  # Without one, Windows would tell of the job that we ourselves are in.
            room = ctypes.byref(answer), ctypes.sizeof(answer)
            _checked(_kernel.QueryInformationJobObject(self._handle, which, *room, None))
        return answer


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
