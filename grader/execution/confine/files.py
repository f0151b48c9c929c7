"""Landlock: which files a child may touch."""

import os
from collections.abc import Sequence

from py_landlock import AccessFs, Landlock, LandlockError, get_abi_version

from grader.errors import GraderError
from grader.wording import told

# Exact folders only: Landlock has no deny rule, and /usr/src/app is a usual place for a course.
SYSTEM = (
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/etc/mime.types",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
)
_READ_FILE = AccessFs.READ_FILE | AccessFs.EXECUTE
_DEVICES = AccessFs.MAKE_CHAR | AccessFs.MAKE_BLOCK | AccessFs.MAKE_SOCK | AccessFs.IOCTL_DEV


def landlock_version() -> int:
    try:
        return get_abi_version()
    except LandlockError as error:
        raise GraderError(told("unconfined_landlock", cause=str(error))) from error


def restrict(readable: Sequence[str], writable: Sequence[str], links: bool) -> None:
    """Holds this process to these paths. A new kernel also forbids TCP and outward signals."""
    rules = Landlock(strict=False)
    for path in filter(os.path.exists, (*SYSTEM, *readable)):
        access = _READ_FILE | AccessFs.READ_DIR if os.path.isdir(path) else _READ_FILE
        rules.add_path_rule(path, access=access)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.add_path_rule(*writable, access=~(_DEVICES if links else _DEVICES | AccessFs.MAKE_SYM))
    rules.apply()
