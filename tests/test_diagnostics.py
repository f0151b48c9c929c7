"""What a user needs to report a fault: the version, the steps, and the log."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support import RIGHT, ROOT, WRONG, doubling, grader, grader_here

from grader import stamps

FAILING = """
from unittest.mock import patch
from grader.cli import main

def planted_fault(*arguments, **options):
    raise RuntimeError("a planted " + "detail")

with patch({target!r}, planted_fault):
    main()
"""


def grade_with_a_fault_in(target, tmp_path):
    course = doubling(tmp_path / "course", {"ada": RIGHT, "ben": WRONG})
    call = [sys.executable, "-c", FAILING.format(target=target), "grade", "--trust", "--jobs", "1"]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run(call, cwd=course, env=env, capture_output=True, encoding="utf-8")
    assert not re.search("Traceback|planted", done.stdout + done.stderr)
    return done, course / "reports"


def assert_names_a_log_with_the_traceback(text):
    log = Path(re.search(r"RuntimeError; the details are in (.*?\.log)", text)[1]).read_text()
    assert log.startswith("Traceback") and "in planted_fault" in log
    assert "RuntimeError: a planted detail" in log
    assert "a planted detail" not in text  # It might quote a hidden case.


def test_the_version_is_the_packages():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    done = grader_here("--version")
    assert (done.exit_code, done.output) == (0, f"course-grader {version}\n")


def test_verbose_tells_the_steps_before_or_after_the_command(tmp_path):
    course, options = doubling(tmp_path, {"ada": RIGHT}), ("--trust", "--jobs", "1")
    for words in (["grade"], ["--verbose", "grade"], ["grade", "--verbose"]):
        done = grader(*words, *options, cwd=course)
        assert done.returncode == 0
        assert ("Grading ada" in done.stderr) == ("--verbose" in words)
        assert "Grading ada" not in done.stdout


def test_every_command_takes_verbose():
    commands = re.findall(r"^  (\w+)  ", grader_here("--help").output, re.MULTILINE)
    assert "grade" in commands
    assert [
        each for each in commands if "--verbose" not in grader_here(each, "--help").output
    ] == []


def test_a_fault_in_grading_a_student_is_logged_and_awaits_a_person(tmp_path):
    done, out = grade_with_a_fault_in("grader.grading.exam.Exam.results", tmp_path)
    assert done.returncode == 3
    assert_names_a_log_with_the_traceback(done.stdout + done.stderr)
    for student in json.loads((out / "results.json").read_text())["students"]:
        assert student["needs_review"]
        assert_names_a_log_with_the_traceback(student["review"][0])


def test_a_fault_in_the_explainer_is_logged_and_changes_no_mark(tmp_path):
    done, out = grade_with_a_fault_in("grader.feedback.explainer.diagnose", tmp_path)
    students = json.loads((out / "results.json").read_text())["students"]
    assert done.returncode == 0
    assert [(each["points"], each["needs_review"]) for each in students] == [(2, False), (0, False)]
    assert_names_a_log_with_the_traceback((out / students[1]["report"]).read_text("utf-8"))


def test_any_other_fault_is_logged(tmp_path):
    done, out = grade_with_a_fault_in("grader.classroom.reports.Reports.finish", tmp_path)
    assert (done.returncode, (out / "results.json").exists()) == (3, False)
    assert_names_a_log_with_the_traceback(done.stderr)


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of the grader, of which `stamp` then is the stamp."""
    caches = shutil.ignore_patterns("__pycache__")
    copy = shutil.copytree(ROOT / "grader", tmp_path / "grader", ignore=caches)
    monkeypatch.setattr(stamps, "__file__", str(copy / "stamps.py"))
    yield copy
    stamps.own_code.cache_clear()


def stamp():
    stamps.own_code.cache_clear()
    return stamps.own_code()


def test_the_stamp_changes_with_any_file_of_the_package(package):
    seen = [stamp()]
    files = sorted(path for path in package.rglob("*") if path.is_file())
    for file in {(path.parent, path.suffix): path for path in files}.values():  # One of each sort.
        file.write_bytes(file.read_bytes() + b" ")
        seen.append(stamp())
    assert len(set(seen)) == len(seen) > 30


def test_the_stamp_changes_when_a_file_moves_and_not_with_bytecode(package):
    first = stamp()
    (package / "__pycache__").mkdir()
    (package / "__pycache__/log.pyc").write_bytes(b"compiled")
    assert stamp() == first
    renamed = (package / "log.py").rename(package / "log2.py")
    second = stamp()
    renamed.rename(package / "results/log2.py")
    assert len({first, second, stamp()}) == 3
