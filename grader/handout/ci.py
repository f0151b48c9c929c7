"""Workflows for the teacher's own repository, with the grader that they install."""

import os
from contextlib import closing

from grader.course.model import Course
from grader.execution.model import Setup
from grader.execution.pool import Pool
from grader.handout.templates import set_up
from grader.handout.wheel import WHEELS, is_own_wheel, is_requirements, own_wheel, requirements
from grader.languages.registry import HOSTS, short_versions
from grader.writing.folder import Folder
from grader.writing.standing import Standing

_RECORD, _REQUIREMENTS = "ci/written.json", "ci/requirements.txt"
_WORKFLOWS = {
    ".github/workflows/grade.yml": "teacher-github.yml",
    ".gitlab-ci.yml": "teacher-gitlab.yml",
}


def write_ci(course: Course) -> list[str]:
    """Renews the wheel. Keeps workflows that exist and others' wheels, and returns their names."""
    packages = course.settings.packages

    def guess(name: str, data: bytes) -> Standing:
        is_ours = is_requirements(data, packages) if name == _REQUIREMENTS else False
        return Standing.OURS if is_ours or is_own_wheel(name, data) else Standing.FOREIGN

    folder = Folder(course.folder, _RECORD, guess)
    name, wheel = own_wheel()
    files = {f"ci/{name}": wheel, _REQUIREMENTS: requirements(f"ci/{name}", packages)}
    kept = [file for file in _WORKFLOWS if os.path.lexists(course.folder / file)]
    for file in [file for file, data in files.items() if not folder.can_write(file, data)]:
        if folder.is_news(file, files[file]):
            raise folder.refusal(file)
        kept.append(file)
    files |= _workflows([file for file in _WORKFLOWS if file not in kept])
    wheels = sorted(f"ci/{each.name}" for each in course.folder.glob(f"ci/{WHEELS}"))
    with folder.staging():
        for file in (file for file in files if file not in kept):
            folder.write(file, files[file])
        kept += [file for file in wheels if file not in files and not folder.remove(file)]
        folder.commit()
    return kept


def _workflows(names: list[str]) -> dict[str, bytes]:
    if not names:
        return {}
    with closing(Pool(Setup(HOSTS), jobs=1)) as pool:
        versions = short_versions(pool.runtime)
    return {name: set_up(_WORKFLOWS[name], versions) for name in names}
