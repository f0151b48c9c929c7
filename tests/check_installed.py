"""The installed command works on this Python and system. The students are made up.

It needs nothing but the grader, so `.ci/conda`, `.ci/wine` and other systems run it as it is.
"""

import json
import os
import subprocess
import sys
import time
import zipfile

import psutil
import pytest

LIMITED = """\
seed: limited
tasks:
  - id: twice
    limits: {time: 1, memory: 64}
    parts:
      - id: twice
        groups: [{id: shown, points: 1, visible: true, cases: [{args: [21]}]}]
"""
TESTS = """\
import pytest
from twice import twice
@pytest.mark.parametrize("n", [1, 2, 3])
def test_numbers(n): assert twice(n) == n + n
def test_a_list_and_an_error(tmp_path):
    assert twice([tmp_path]) == [tmp_path, tmp_path]
    with pytest.raises(TypeError, match="NoneType"): twice(None)
"""


def python(statements):
    body = "".join(f"    {line}\n" for line in statements)
    return f"import sys, time\ndef twice(n):\n{body}    return 2 * n\n"


def grader(folder, *arguments, status=0):
    done = subprocess.run(
        [sys.executable, "-m", "grader", *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def students_in(course):
    results = json.loads((course / "reports/results.json").read_text("utf-8"))
    return {each["id"]: each for each in results["students"]}


def limited_course(folder, students):
    files = {"tasks.yaml": LIMITED, "reference/twice/solution.py": python([])}
    for name, text in (files | {f"submissions/{n}": t for n, t in students.items()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def sleepers(mark):
    found = psutil.process_iter(["cmdline", "status"])
    alive = (each for each in found if each.info["status"] != psutil.STATUS_ZOMBIE)
    return [each for each in alive if mark in (each.info["cmdline"] or ())]


def with_a_sleeper(mark, *statements):
    """Starts a process that would end by itself after a minute, and waits until that runs."""
    code = "import time; print(flush=True); time.sleep(60)"
    start = f"subprocess.Popen([sys.executable, '-Sc', {code!r}, {mark!r}], stdout=-1)"
    return python(["import subprocess", f"assert {start}.stdout.readline()", *statements])


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed") / "Übung 1"
    grader(folder.parent, "init", folder.name)
    return folder


@pytest.fixture(scope="module")
def doctor(tmp_path_factory):
    return grader(tmp_path_factory.getbasetemp(), "doctor")


def test_the_course_of_init_is_graded(course):
    grader(course, "grade", *["--trust"] * (sys.platform != "linux"))
    students = students_in(course)
    assert students["sample-right"]["points"] == 10
    parts = students["sample-wrong"]["tasks"][0]["parts"]
    assert [part["points"] < 5 and bool(part["counterexample"]) for part in parts] == [True, True]
    assert not any(each["needs_review"] for each in students.values())


def test_a_student_checks_their_work_in_a_handout(course):
    grader(course, "handout", "../handout")
    work = course.parent / "handout/stats.py"
    work.write_bytes((course / "submissions/sample-right/stats.py").read_bytes())
    assert "All passed" in grader(work.parent, "check")
    work.write_bytes((course / "submissions/sample-wrong/stats.py").read_bytes())
    assert "Fix next" in grader(work.parent, "check", status=1)


def test_the_doctor_tells_what_grade_does(course, doctor):
    assert "NO   is limited" not in doctor and "yes  is limited in memory" in doctor
    if sys.platform == "linux":
        assert "NO " not in doctor and "Confined: Landlock" in doctor
    else:
        assert "NO   cannot read your files" in doctor and "NO   cannot use the network" in doctor
        reason = doctor.partition("Not confined: ")[2].partition(". `grader")[0]
        assert reason and reason in grader(course, "grade", status=2)
    assert "yes  cannot leave a process behind" in doctor or sys.platform == "darwin"


def test_a_loop_a_hog_and_a_stray_are_stopped(tmp_path):
    mark = f"stray-of-{os.getpid()}"
    work = {
        "loop": python(["while time.process_time() < 30: pass"]),
        "hog": python(["kept = [b'x' * 2**20 for _ in range(400)]", "time.sleep(1)"]),
        "stray": with_a_sleeper(mark),
    }
    course = limited_course(tmp_path, {f"{name}/twice.py": code for name, code in work.items()})
    grader(course, "grade", "--trust", "--jobs", "1")
    verdicts = {
        name: student["tasks"][0]["parts"][0]["cases"][0]["verdict"]
        for name, student in students_in(course).items()
    }
    assert verdicts == {"loop": "timeout", "hog": "memory_limit", "stray": "passed"}
    assert sleepers(mark) == []


def test_work_from_another_system_loses_no_point_unseen(tmp_path):
    right = {
        "pauses": ["for _ in range(20): time.sleep(1)"],
        "big-stack": ["import threading", "threading.stack_size(2**28)"],
        "dates": ["assert time.strftime('%-d %#d', time.gmtime(0)) == '1 1'"],
        "deep": [
            "import functools, threading",
            "sys.setrecursionlimit(10**6)",
            "down = functools.cache(lambda left: left and down(left - 1))",
            "down({11: 9000, 12: 300, 13: 300}.get(sys.version_info[1], 6000))",
            "assert not threading.Thread().daemon",
        ],
        "beeps": ["import winsound", "winsound.Beep(440, 20_000)"],
        "neighbour": ["from helpers.sums import twice", "return twice(n)"],
    }
    undecided = {
        "keys": ["import msvcrt", "return int(msvcrt.getch())"],
        "window": ["import tkinter", "tkinter.Tk()"],
        "library": ["try: import colorama", "except ImportError: exit()"],
    }
    (undecided if os.name == "nt" else right).update(
        alarm=["import signal", "signal.alarm(0)"], rlimits=["import resource"]
    )
    files = {f"{name}/twice.py": python(code) for name, code in (right | undecided).items()}
    course = limited_course(tmp_path, files | {"neighbour/sums.py": python([])})
    grader(course, "grade", "--trust")
    students = students_in(course).values()
    assert {each["id"] for each in students if each["points"] == 1} == right.keys()
    assert {each["id"] for each in students if each["needs_review"]} == undecided.keys()


def test_names_that_windows_forbids_cost_no_point(tmp_path):
    long = "/".join(["y" * 55] * 4)
    extras = ("aux.py", "con.txt", "NUL/x.txt", "prn", "a /x.txt", "a/b:c", "why?", f"{long}.txt")
    homes = ("aux", "why?", "a ", long)
    course = limited_course(tmp_path, {})
    with zipfile.ZipFile(course / "class.zip", "w") as archive:
        for name in ("twice.py", *extras):
            archive.writestr(f"Łucja/{name}", python([]) if name == "twice.py" else "# Notes")
        for number, home in enumerate(homes):
            archive.writestr(f"s{number}/{home}/twice.py", python([]))
            archive.writestr(f"s{number}/notes.txt", "Notes")
    said = grader(course, "grade", "class.zip", "--trust", status=3 if os.name == "nt" else 0)
    students = students_in(course)
    assert "Łucja" in said and students.pop("Łucja")["points"] == 1
    assert all(each["points"] == 1 or each["needs_review"] for each in students.values())
    assert ("cannot make the folder `aux`" in said) == (os.name == "nt")


def test_a_teachers_test_file_grades(tmp_path):
    work = {"right": [], "loop": ["while n == 2 and time.process_time() < 30: pass"]}
    course = limited_course(tmp_path, {f"{name}/twice.py": python(e) for name, e in work.items()})
    tasks = LIMITED.replace("points: 1", "points: 4").replace("cases: [{args: [21]}]", "tests: .")
    (course / "tasks.yaml").write_text(tasks)
    (course / "reference/twice/tests").mkdir()
    (course / "reference/twice/tests/test_twice.py").write_text(TESTS)
    grader(course, "grade", "--trust", "--jobs", "1")
    points = {name: each["points"] for name, each in students_in(course).items()}
    assert points == {"right": 4, "loop": 3}


def test_killing_the_grader_and_its_worker_leaves_no_child(tmp_path):
    if sys.platform == "darwin":
        pytest.skip("macOS has no means to end a killed worker's children")
    mark = f"orphan-of-{os.getpid()}"
    course = limited_course(tmp_path, {"a/twice.py": with_a_sleeper(mark, "time.sleep(60)")})
    (course / "tasks.yaml").write_text(LIMITED.replace("time: 1", "time: 30"))
    call = [sys.executable, "-m", "grader", "grade", "--trust", "--jobs", "1"]
    with subprocess.Popen(call, cwd=course, stdout=subprocess.DEVNULL) as run:
        while not sleepers(mark):
            assert run.poll() is None
            time.sleep(0.2)
        ours = psutil.Process(run.pid).children(recursive=True)
        for worker in [each for each in ours if "execution.worker" in "".join(each.cmdline())]:
            worker.kill()
        run.kill()
    deadline = time.monotonic() + 20
    while sleepers(mark):
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_java_is_graded(tmp_path, doctor):
    if "No Java" in doctor:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs a JDK, 17 or later")
    java = "class Twice {{ static int twice(int n) {{ {} return 2 * n; }} }}".format
    spin = "long end = System.nanoTime() + 30_000_000_000L; while (System.nanoTime() < end) {}"
    course = limited_course(tmp_path, {"a/Twice.java": java(""), "b/Twice.java": java(spin)})
    grader(course, "grade", "--trust", "--jobs", "1")
    students = students_in(course)
    assert (students["a"]["points"], students["b"]["points"]) == (1, 0)
    assert students["b"]["tasks"][0]["parts"][0]["cases"][0]["verdict"] == "timeout"
