"""Finds a compiler without starting it."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

STANDARD = "17"
_HEADERS = ("/usr/include", "/usr/local/include")
_OWN_FOLDERS = ("bin", "include", "lib", "lib64", "libexec", "*-linux-*")
_APPLE_TOOLS = ("/Library/Developer/CommandLineTools", "/Applications/Xcode.app")


class Toolchain(NamedTuple):
    compiler: str
    is_cpp: bool

    @property
    def version(self) -> str:
        """The language's standard, and what changes when the compiler is replaced."""
        file = Path(self.compiler).resolve()
        return f"{STANDARD} {file.name} {file.stat().st_size} {file.stat().st_mtime:.0f}"

    @property
    def path(self) -> str:
        return os.pathsep.join((os.path.dirname(self.compiler), os.defpath))

    @property
    def libraries(self) -> list[str]:
        """All that a compiled program must read to start."""
        return [str(self._prefix / name) for name in ("lib", "lib64")]

    @property
    def readable(self) -> list[str]:
        """All that the compiler must read."""
        own = (str(path) for name in _OWN_FOLDERS for path in self._prefix.glob(name))
        return [*_HEADERS, *own]

    @property
    def _prefix(self) -> Path:
        return Path(self.compiler).resolve().parent.parent


def find_toolchain(is_cpp: bool) -> Toolchain | None:
    """Returns the first of GCC, Clang and the system's own compiler that is on the PATH."""
    # The code in `inside` needs POSIX. Without Apple's tools, `cc` only offers to install them.
    if os.name == "nt" or (sys.platform == "darwin" and not any(map(os.path.isdir, _APPLE_TOOLS))):
        return None
    for name in ("g++", "clang++", "c++") if is_cpp else ("gcc", "clang", "cc"):
        for folder in filter(os.path.isabs, os.get_exec_path()):
            found = shutil.which(name, path=folder)
            if found and "ccache" not in os.path.realpath(found):
                return Toolchain(found, is_cpp)
    return None
