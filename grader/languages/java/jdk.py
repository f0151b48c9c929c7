"""Finds a JDK without starting it."""

import os
import re
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

OLDEST = 17


@dataclass(frozen=True)
class Jdk:
    home: Path
    version: str

    @cached_property
    def readable(self) -> list[str]:
        """The paths that a JVM reads. Debian and Fedora link to settings under /etc."""
        settings = (*self.home.glob("conf/**/*"), *self.home.glob("lib/*.*"), self.home / "conf")
        linked = {path.resolve() for path in settings}
        return [str(self.home), *(str(p) for p in linked if not p.is_relative_to(self.home))]


def find_jdk() -> Jdk | None:
    """Returns the JDK in JAVA_HOME, or else the one on the PATH, if it is new enough."""
    folder = os.environ.get("JAVA_HOME")
    preferred = folder and shutil.which("javac", path=Path(folder, "bin"))
    for compiler in filter(None, (preferred, shutil.which("javac"))):
        home = Path(compiler).resolve().parent.parent
        if (home / "release").is_file():
            found = re.search(rb'JAVA_VERSION="((\d+)[^"]*)', (home / "release").read_bytes())
            if found and int(found[2]) >= OLDEST:
                return Jdk(home, found[1].decode())
    return None
