"""Finds the jars of JUnit, and of whatever else the tests import."""

import os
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
    return [jar.resolve() for jar in jars]


def _has_launcher(jar: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(jar) as archive:
        return _LAUNCHER in archive.namelist()
    return False
