"""Finds a JDK: by its files if they tell, and else by asking its launcher."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.wording import Message, message

OLDEST = 17
_ENDINGS = (".exe", ".cmd", ".bat") if os.name == "nt" else ("",)
_PATIENCE_SECONDS = 60
# Java 19 renamed the first. A home may have any letter in its name.
_SHOW_SETTINGS = (
    *("-Dsun.stderr.encoding=UTF-8", "-Dstderr.encoding=UTF-8"),
    *("-XshowSettings:properties", "-version"),
)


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

    @property
    def fault(self) -> Message | None:
        """Why it cannot be used, if it cannot."""
        if int(self.version.partition(".")[0]) < OLDEST:
            return message("java_too_old", home=str(self.home), version=self.version, oldest=OLDEST)
        if not _program(self.home / "bin", "javac"):
            return message("java_without_compiler", home=str(self.home))
        return None


def find_jdk() -> Jdk | None:
    """Returns the JDK in JAVA_HOME, or else the first on the PATH that can be used."""
    return next((each for each in _candidates() if not each.fault), None)


def account() -> Iterator[Message]:
    """Yields what `find_jdk` passes over and why, and then what it takes."""
    if (named := _named_home()) and not _javas_in(named):
        yield message("java_home_empty", home=named)
    for each in dict.fromkeys(_candidates()):
        yield each.fault or message("java_taken", home=str(each.home))
        if not each.fault:
            return
    yield message("java_to_install", oldest=OLDEST)


def _candidates() -> Iterator[Jdk]:
    yield from _javas_in(named) if (named := _named_home()) else ()
    # Not `shutil.which`: on Windows it looks in the current folder, among a student's files.
    folders = [Path(each) for each in os.get_exec_path() if os.path.isabs(each)]
    for name in ("javac", "java"):
        launchers = (_program(folder, name) for folder in folders)
        yield from filter(None, map(_behind, filter(None, launchers)))


def _named_home() -> str:
    return os.environ.get("JAVA_HOME", "").strip('" ')  # `set` in cmd.exe keeps the quotes.


def _javas_in(home: str) -> list[Jdk]:
    """Returns the Java that JAVA_HOME means. People also name its `bin`, or macOS's bundle."""
    folders = (Path(home, inner).absolute() for inner in ("bin", "", "Contents/Home/bin"))
    launchers = (_program(folder, name) for folder in folders for name in ("javac", "java"))
    launcher = next(filter(None, launchers), None)
    return [found] if launcher and (found := _behind(launcher)) else []


def _program(folder: Path, name: str) -> Path | None:
    files = (folder / f"{name}{ending}" for ending in _ENDINGS)
    return next((f for f in files if os.path.isfile(f) and os.access(f, os.X_OK)), None)


def _behind(launcher: Path) -> Jdk | None:
    """Returns the Java that a launcher starts. A stub lies outside it, so it has to be asked."""
    home = launcher.resolve().parent.parent
    with suppress(OSError):
        if found := re.search(rb'JAVA_VERSION="(\d+(\.[^"]*)?)', (home / "release").read_bytes()):
            return Jdk(home, found[1].decode())
    said = _settings(launcher)
    folder = re.search(r"^ +java\.home = (.+)$", said, re.MULTILINE)
    version = re.search(r"^ +java\.version = (\d+(\.\S*)?)", said, re.MULTILINE)
    return Jdk(Path(folder[1]).resolve(), version[1]) if folder and version else None


def _settings(launcher: Path) -> str:
    options = [f"-J{each}" if launcher.stem == "javac" else each for each in _SHOW_SETTINGS]
    # Not a pipe, which a process that the launcher leaves behind could hold open for ever.
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as said:
        with suppress(OSError, subprocess.TimeoutExpired):
            subprocess.run(
                [launcher, *options],
                stdin=subprocess.DEVNULL,
                stdout=said,
                stderr=said,
                timeout=_PATIENCE_SECONDS,
            )
        said.seek(0)
        return said.read()
