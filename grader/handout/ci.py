"""Workflows for the teacher's own repository, with the grader that they install."""

from contextlib import closing

from grader.course.model import Course
from grader.execution.model import Setup
from grader.execution.pool import Pool
from grader.handout.templates import set_up
from grader.handout.wheel import WHEELS, own_wheel, requirements
from grader.languages.registry import HOSTS, short_versions


def write_ci(course: Course) -> list[str]:
    """Renews the wheel, and keeps workflows that exist. Returns the names of those."""
    name, wheel = own_wheel()
    with closing(Pool(Setup(HOSTS), jobs=1)) as pool:
        versions = short_versions(pool.runtime)
    workflows = {
        ".github/workflows/grade.yml": set_up("teacher-github.yml", versions),
        ".gitlab-ci.yml": set_up("teacher-gitlab.yml", versions),
    }
    kept = [file for file in workflows if (course.folder / file).exists()]
    files = {file: data for file, data in workflows.items() if file not in kept}
    files[f"ci/{name}"] = wheel
    files["ci/requirements.txt"] = requirements(f"ci/{name}", course.settings.packages)
    for outdated in course.folder.glob(f"ci/{WHEELS}"):
        outdated.unlink()
    for file, data in files.items():
        (course.folder / file).parent.mkdir(parents=True, exist_ok=True)
        (course.folder / file).write_bytes(data)
    return kept
