"""Java is found behind a launcher stub, and by JAVA_HOME however people write it."""

import os

import pytest
from support import DOUBLE_YAML, RIGHT, doubling, grade_here, java_after

from grader.languages.java.jdk import account, find_jdk
from grader.wording import Wording

pytestmark = pytest.mark.skipif(os.name == "nt", reason="its stubs are shell scripts")


def script(file, body):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return file.parent


def made_up_java(home, version, programs=("java", "javac")):
    for name in programs:
        script(home / "bin" / name, "exit 1")
    (home / "release").write_text(f'JAVA_VERSION="{version}"\n')
    return home


@pytest.fixture
def surround(monkeypatch):
    def set_up(*path, java_home=""):
        monkeypatch.setenv("PATH", os.pathsep.join(map(str, path)))
        monkeypatch.setenv("JAVA_HOME", str(java_home))
        return find_jdk(), list(map(Wording("en"), account()))

    return set_up


@pytest.fixture
def real(jdk):
    return find_jdk()


@pytest.mark.parametrize("name", ["java", "javac"])
def test_a_stub_is_asked_for_its_home(name, real, surround, tmp_path):
    stubs = script(tmp_path / "usr/bin" / name, f'exec "{real.home}/bin/{name}" "$@"')
    assert surround(stubs) == (real, [f"It is in {real.home}."])


def test_java_behind_a_stub_is_graded(real, surround, tmp_path):
    stubs = script(tmp_path / "usr/bin/java", f'exec "{real.home}/bin/java" "$@"')
    surround(stubs)
    yaml = DOUBLE_YAML.replace("      - id: double", "      - id: twice")
    reference = {"reference/double/solution.py": RIGHT.replace("double", "twice")}
    course = doubling(tmp_path / "course", {"ada": java_after("")}, yaml, **reference)
    assert grade_here(course).points() == {"ada": 2}


@pytest.mark.parametrize("form", ["{}", '"{}" ', "{}/", "{}/bin", "{}/../.."])
def test_java_home_wins_over_the_path(form, surround, tmp_path):
    named = made_up_java(tmp_path / "Büro 21.jdk/Contents/Home", "21.0.2")
    other = made_up_java(tmp_path / "other", "25")
    found, _ = surround(other / "bin", java_home=form.format(named))
    assert (found.home, found.version) == (named, "21.0.2")


def test_what_cannot_be_used_is_passed_over_and_told(surround, tmp_path):
    old = made_up_java(tmp_path / "old", "1.8.0_402")
    new = made_up_java(tmp_path / "new", "17")
    found, told = surround(old / "bin", new / "bin", java_home=tmp_path / "removed")
    assert found.home == new
    assert told == [
        f"JAVA_HOME names {tmp_path}/removed, where no Java works.",
        f"The Java in {old} is 1.8.0_402, and we need 17 or later.",
        f"It is in {new}.",
    ]


def test_a_runtime_alone_and_a_stub_without_java_are_no_jdk(surround, tmp_path):
    runtime = made_up_java(tmp_path / "jre", "21", ["java"])
    stubs = script(tmp_path / "usr/bin/javac", "echo Unable to locate a Java Runtime. >&2; exit 1")
    found, told = surround(stubs, runtime / "bin")
    assert found is None
    assert "not a JRE" in told[0] and "install a JDK" in told[1]


def test_a_launcher_in_the_current_folder_is_not_run(surround, tmp_path, monkeypatch):
    monkeypatch.chdir(script(tmp_path / "javac", ": > ran"))
    assert surround("", ".")[0] is None
    assert not (tmp_path / "ran").exists()
