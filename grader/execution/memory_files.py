"""Linux's files in memory. They come from the C library, as conda's Python is built without."""

import ctypes
import fcntl
import os

_MFD_CLOEXEC, _MFD_ALLOW_SEALING = 1, 2
_F_ADD_SEALS, _F_SEAL_SHRINK = 1033, 2
_create = ctypes.CDLL(None, use_errno=True).memfd_create


def memory_file() -> int:
    """Returns the descriptor of an empty file that has no path, and that can only grow."""
    descriptor: int = _create(b"grader", _MFD_CLOEXEC | _MFD_ALLOW_SEALING)
    if descriptor < 0:
        raise OSError(number := ctypes.get_errno(), os.strerror(number))
    fcntl.fcntl(descriptor, _F_ADD_SEALS, _F_SEAL_SHRINK)
    return descriptor
