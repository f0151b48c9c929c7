"""Capabilities, rlimits and namespaces, for which Python 3.11 has no calls of its own."""

import ctypes
import os
import resource
from collections.abc import Callable
from pathlib import Path

from grader.execution import scratch

_libc = ctypes.CDLL(None, use_errno=True)
_CLONE_NEWNS = 0x20000
_CLONE_NEWUSER = 0x10000000
_MS_NOSUID_NODEV = 2 | 4
_MS_REC_PRIVATE = 0x4000 | 0x40000
_PR_SET_CHILD_SUBREAPER = 36
_CAPABILITY_VERSION_3 = 0x20080522
_SHARED_MEMORY = "/dev/shm"


def drop() -> None:
    """Gives up all capabilities, and lowers the rlimits."""
    # With no_new_privs, which Landlock needs too, even root gets nothing back at exec.
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    _check(_libc.capset(header, (ctypes.c_uint32 * 6)()))
    for which, limit in {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: scratch.MAX_BYTES,
        resource.RLIMIT_NOFILE: 512,
        resource.RLIMIT_SIGPENDING: 256,
        resource.RLIMIT_STACK: 8 << 20,
    }.items():
        hard = resource.getrlimit(which)[1]
        soft = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
        resource.setrlimit(which, (soft, hard if which == resource.RLIMIT_STACK else soft))


def adopt_orphans() -> None:
    """Makes us the parent of what a child leaves behind, so that we can wait for its end."""
    _check(_libc.prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0))))


def private_memory_folder() -> str | None:
    """Gives this process a /dev/shm of its own with a hard size, where namespaces are allowed.

    It serves as the scratch folder, and as the place where `multiprocessing` keeps its locks.
    """
    # Ubuntu lets a process enter the namespace and then refuses the rest, so try it in a fork.
    if not works_in_a_fork(_mount_private):
        return None
    _mount_private()
    return _SHARED_MEMORY


def works_in_a_fork(action: Callable[[], None]) -> bool:
    """Returns whether an action that cannot be undone succeeds, by trying it in a fork."""
    if (pid := os.fork()) == 0:
        try:
            action()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0


def _mount_private() -> None:
    user, group = os.geteuid(), os.getegid()
    if _libc.unshare(_CLONE_NEWNS):
        _check(_libc.unshare(_CLONE_NEWUSER | _CLONE_NEWNS))
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    _check(_libc.mount(None, b"/", None, ctypes.c_ulong(_MS_REC_PRIVATE), None))
    options = f"size={scratch.MAX_BYTES},nr_inodes={scratch.MAX_FILES},mode=700".encode()
    flags = ctypes.c_ulong(_MS_NOSUID_NODEV)
    _check(_libc.mount(b"tmpfs", _SHARED_MEMORY.encode(), b"tmpfs", flags, options))


def _check(result: int) -> None:
    if result:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number))
