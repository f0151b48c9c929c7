"""Seccomp: which system calls a child may make. It closes what Landlock leaves open."""

import errno
import fcntl
import mmap
import os
import termios
from typing import Any

import pyseccomp as seccomp
from pyseccomp import ALLOW, EQ, ERRNO, GT, MASKED_EQ, Arg

_ALLOWED = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile
    open openat creat close close_range dup dup2 dup3 pipe pipe2 fcntl fadvise64
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    getdents getdents64 getcwd chdir fchdir readlink readlinkat umask ftruncate
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
    mknod mknodat
    mmap munmap mremap mprotect madvise mincore msync brk membarrier
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2
    recvfrom recvmsg sendto sendmsg shutdown getsockname getpeername getsockopt
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack pause alarm setitimer getitimer restart_syscall
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield getcpu
    sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
    sched_get_priority_min
    fork vfork execve wait4 waitid exit exit_group
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getresuid getresgid
    getrlimit setrlimit getrusage getrandom uname sysinfo
"""
# Landlock does not guard modes, owners and times. Ignoring them keeps `shutil.copy` working.
_IGNORED = """
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes utimensat futimesat
    fsync fdatasync flock
"""
_UNSUPPORTED = """
    getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr
    fallocate
"""
_REFUSED = """
    socket connect bind listen accept accept4 setsid setpgid ptrace process_vm_readv
    process_vm_writev setpriority setuid setgid mount unshare
"""
_SIGNALS = ("kill", "tkill", "tgkill")
_IOCTLS = ("TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX")
_INT = 0xFFFFFFFF
_NEW_NAMESPACES = 0x7E020000
_CLONE_PARENT = 0x8000
_PR_SET_NAME, _PR_GET_NAME = 15, 16
# By number, as Python has only the names that the C library of its build had.
F_SETOWN, F_SETSIG, _F_SETOWN_EX, _F_SETLEASE, _F_NOTIFY = 8, 10, 15, 1024, 1026
_F_OFD_SETLK, _F_OFD_SETLKW = 37, 38
_AF_UNIX = _SOCK_STREAM = 1


def allow_list(landlock_version: int) -> Any:
    """Returns the filter. Other calls seem not to exist, so libraries fall back to older ones."""
    rules = seccomp.SyscallFilter(ERRNO(errno.ENOSYS))
    _add(rules, ALLOW, _ALLOWED)
    _add(rules, ERRNO(0), _IGNORED)
    _add(rules, ERRNO(errno.EOPNOTSUPP), _UNSUPPORTED)
    _add(rules, ERRNO(errno.EPERM), _REFUSED)
    # Landlock guards truncation from version 3 on, and signals from version 6 on.
    _add(rules, ALLOW if landlock_version >= 3 else ERRNO(errno.EACCES), "truncate")
    _add(rules, ALLOW if landlock_version >= 6 else ERRNO(errno.EPERM), " ".join(_SIGNALS))
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _NEW_NAMESPACES | _CLONE_PARENT, 0))
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0))
    # A datagram pair could still send to any socket that has a path.
    rules.add_rule(ALLOW, "socketpair", Arg(0, EQ, _AF_UNIX), Arg(1, MASKED_EQ, 0xF, _SOCK_STREAM))
    for option in (_PR_SET_NAME, _PR_GET_NAME):
        rules.add_rule(ALLOW, "prctl", Arg(0, EQ, option))
    for request in _IOCTLS:
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, getattr(termios, request)))
    return rules


def deny_list() -> Any:
    """Returns the exceptions to the allow-list, for the calling process as the group leader."""
    rules = seccomp.SyscallFilter(ALLOW)
    refuse = ERRNO(errno.EPERM)
    # The leader shares its children's Landlock domain. 0 and below would reach it by its group.
    for call in _SIGNALS:
        rules.add_rule(refuse, call, Arg(0, MASKED_EQ, _INT, os.getpid()))
    rules.add_rule(refuse, "kill", Arg(0, MASKED_EQ, _INT, 0))
    rules.add_rule(refuse, "kill", Arg(0, MASKED_EQ, 1 << 31, 1 << 31))
    # These send signals too, or hold up others who open a file.
    for command in (F_SETOWN, _F_SETOWN_EX, _F_SETLEASE, _F_NOTIFY):
        rules.add_rule(refuse, "fcntl", Arg(1, MASKED_EQ, _INT, command))
    # Other workers' children could read a lock on a library file like a message.
    for command in (fcntl.F_SETLK, fcntl.F_SETLKW, _F_OFD_SETLK, _F_OFD_SETLKW):
        rules.add_rule(ERRNO(0), "fcntl", Arg(1, MASKED_EQ, _INT, command))
    # Before version 3, Landlock lets a file that is opened without writing be truncated.
    for call, flags in (("open", 1), ("openat", 2)):
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            truncating = Arg(flags, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC)
            rules.add_rule(ERRNO(errno.EACCES), call, truncating)
    # Shared pages can be dropped from a process's account while they stay in memory.
    shared = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
    large = Arg(1, GT, 1 << 20)
    rules.add_rule(ERRNO(errno.ENOMEM), "mmap", large, Arg(3, MASKED_EQ, shared, shared))
    return rules


def _add(rules: Any, action: int, names: str) -> None:
    for name in names.split():
        # -1 is a name that this libseccomp does not know; such a call stays forbidden.
        if (number := seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)) != -1:
            rules.add_rule(action, number)
