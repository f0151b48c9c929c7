"""Finds the course's packages in a bare interpreter, also after that has given up root."""

import os
import sys
from importlib import machinery

Origins = dict[str, tuple[str | None, list[str] | None]]


class Packages:
    """Finds the course's packages, without opening the folder that they share with others."""

    def __init__(self, origins: Origins) -> None:
        self._origins = origins

    def find_spec(self, name: str, *_: object) -> machinery.ModuleSpec | None:
        if name not in self._origins:
            return None
        from importlib.util import spec_from_file_location

        file, folders = self._origins[name]
        spec = spec_from_file_location(name, file) if file else machinery.ModuleSpec(name, None)
        if spec:
            spec.submodule_search_locations = folders
        return spec


def become(user: int, origins: Origins) -> None:
    sys.path[:] = [_reachable(folder) for folder in sys.path if os.path.isdir(folder)]
    for module in list(sys.modules.values()):
        if hasattr(module, "__path__"):
            module.__path__ = [_reachable(folder) for folder in module.__path__]
    for name, (file, folders) in origins.items():
        origins[name] = (file and _reachable(file), folders and list(map(_reachable, folders)))
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    if not os.access(sys.path[0], os.R_OK):
        sys.exit(f"the user {user} cannot read {sys.path[0]}; do not run the grader as root")


def _reachable(path: str) -> str:
    """Returns a path that works even below root's home, where the new user may not enter."""
    if not os.path.isdir("/proc/self/fd"):
        return path
    folder, name = os.path.split(path)
    return f"/proc/self/fd/{os.open(folder, os.O_RDONLY)}/{name}"
