"""Takes away what Windows lacks, from every Python that has this folder on its path."""

import os
import select
import signal
import sys

try:
    import psutil  # Its Linux half needs `resource`; its Windows half does not.
except ImportError:
    pass

for name in ("fork", "forkpty", "register_at_fork", "wait4", "pidfd_open", "memfd_create", "sched_getaffinity"):
    if hasattr(os, name):
        delattr(os, name)
for name in ("setitimer", "alarm"):
    delattr(signal, name)
del select.poll, select.epoll
for name in ("termios", "pyseccomp", "py_landlock", "resource"):
    sys.modules[name] = None
