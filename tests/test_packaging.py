import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import ROOT, need


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    need(shutil.which("git"), "needs git")
    copy = tmp_path_factory.mktemp("packaging") / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "reports"))
    shutil.copy(ROOT / ".gitignore", copy)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "all"]):
        run("git", *step, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", "..", cwd=repository)
    return next(repository.parent.glob("*.whl"))


def test_the_wheel_holds_templates_and_no_puzzle(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {"grader/pages/templates/student.css", "grader/wording/de/pages.toml"} <= set(names)
    assert [name for name in names if any(p in name for p in ("guard", "dish", "pebbles"))] == []


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_elsewhere_it_starts_a_course_and_grades_it(tmp_path, repository, wheel, origin):
    source = wheel if origin == "wheel" else f"git+{repository.as_uri()}"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--target", tmp_path / "site"]
    run(sys.executable, "-m", "pip", "install", "-q", "--no-compile", *offline, source)
    installed = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = "import grader; print(grader.__file__)"
    assert b"site" in run(sys.executable, "-c", where, capture_output=True, **installed).stdout
    run(tmp_path / "site/bin/grader", "init", ".", **installed)
    run(tmp_path / "site/bin/grader", "grade", "--trust", **installed)
    students = json.loads((tmp_path / "reports/results.json").read_text())["students"]
    assert students[0]["points"] == 10
