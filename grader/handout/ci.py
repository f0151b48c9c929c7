"""Workflows for the teacher's own repository, with the grader that they install."""

import sys
from pathlib import Path

from grader.course.model import Course
from grader.execution.java.jdk import find_jdk
from grader.execution.model import Language
from grader.handout.templates import filled
from grader.handout.wheel import WHEELS, own_wheel, requirements
from grader.selfcheck.notices import short_version


def write_ci(course: Course) -> list[str]:
    """Renews the wheel, and keeps workflows that exist. Returns the names of those."""
    name, wheel = own_wheel()
    jdk = find_jdk()
    versions = {
        "python": short_version(Language.PYTHON, sys.version),
        "java": short_version(Language.JAVA, jdk.version) if jdk else "17",
    }
    workflows = {
        ".github/workflows/grade.yml": filled("teacher-github.yml", **versions),
        ".gitlab-ci.yml": filled("teacher-gitlab.yml", **versions),
    }
    kept = [file for file in workflows if (course.folder / file).exists()]
    files = {file: data for file, data in workflows.items() if file not in kept}
    files[f"ci/{name}"] = wheel
    files["ci/requirements.txt"] = requirements(f"ci/{name}", course.settings.packages)
    for outdated in course.folder.glob(f"ci/{WHEELS}"):
        outdated.unlink()
    for file, data in files.items():
        Path(course.folder, file).parent.mkdir(parents=True, exist_ok=True)
        Path(course.folder, file).write_bytes(data)
    return kept
