"""Finds the jars of JUnit, and of whatever else the tests import."""

import os
import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.errors import GraderError
from grader.wording import told

VARIABLE = "GRADER_JUNIT"
_LAUNCHER = "org/junit/platform/launcher/core/LauncherFactory.class"
_SYSTEM = Path("/usr/share/java")
_OF_THE_SYSTEM = (
    *(f"junit-platform-{name}" for name in ("launcher", "engine", "commons")),
    *(f"junit-jupiter-{name}" for name in ("api", "engine", "params")),
    *("junit-vintage-engine", "junit4", "opentest4j", "apiguardian-api", "univocity-parsers"),
    *("hamcrest", "assertj-core", "byte-buddy"),
)
"""As Debian and Ubuntu name them."""


def find_jars(own: Sequence[Path]) -> list[Path]:
    """Returns the tests' own jars, and then those of the machine. JUnit must be among them."""
    named = os.environ.get(VARIABLE, "").strip('" ')
    if not named:
        others = [jar for name in _OF_THE_SYSTEM if (jar := _SYSTEM / f"{name}.jar").is_file()]
    elif Path(named).is_dir():
        others = sorted(Path(named).glob("*.jar"))
    else:
        others = [Path(named)]
    # Two releases of JUnit do not mix.
    jars = list(own) if any(map(_has_launcher, own)) else [*own, *others]
    if not any(map(_has_launcher, jars)):
        raise GraderError(told("junit_absent", variable=VARIABLE))
    for jar in jars:  # Java opens these by itself, so a confined JVM must be allowed to.
        jars += (each for each in _class_path(jar) if each not in jars and each.is_file())
    return list(dict.fromkeys(jar.resolve() for jar in jars))


def _class_path(jar: Path) -> list[Path]:
    """Returns the jars that a jar's manifest asks for."""
    with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(jar) as archive:
        manifest = archive.read("META-INF/MANIFEST.MF").decode(errors="replace")
        if line := re.search(r"(?m)^Class-Path: (.*)", re.sub(r"\r?\n ", "", manifest)):
            return [(jar.parent / n).resolve() for n in line[1].split() if n.endswith(".jar")]
    return []


def _has_launcher(jar: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(jar) as archive:
        return _LAUNCHER in archive.namelist()
    return False
