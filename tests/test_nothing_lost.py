"""The cache, fair timing, and what a run survives."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress

import psutil
import pytest
from support import (
    DOUBLE_YAML,
    RIGHT,
    WRONG,
    Graded,
    command,
    doubling,
    grade,
    grade_here,
    grader,
    is_alive,
    need,
    one_case,
    right_after,
    snapshot,
    wait_until,
    write,
)

from grader import GraderError, load_course, write_reports
from grader import grade as grade_by_api

# What it prints differs each time, so its page tells whether it ran again.
TELLTALE = right_after("print('ran', os.urandom(8).hex())")
PATIENT = DOUBLE_YAML.replace("time: 0.4", "time: 5")
SLEEPY = right_after("n == 21 and os.system('sleep 1.25')")
CACHE = ".grader/outcomes-1.sqlite3"


def stamps(graded):
    return {name: re.findall(r"ran \w{16}", graded.text(name)) for name in graded.students}


@contextmanager
def running(course, *arguments, env=None):
    """A run that has reached the sleepy student, and all its processes."""
    call = command("grade", "--course", course, "--trust", "--jobs", "1", *arguments)
    environment = os.environ | (env or {})
    with subprocess.Popen(
        call, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as run:
        try:
            wait_until(lambda: sleeper(run))
            yield run, psutil.Process(run.pid).children(recursive=True)
        finally:
            run.kill()


def sleeper(run):
    with suppress(psutil.Error):
        family = psutil.Process(run.pid).children(recursive=True)
        return next((p for p in family if is_alive(p) and p.cmdline()[:1] == ["sleep"]), None)


def worker_of(process, run):
    return next(parent for parent in process.parents() if parent.ppid() == run.pid)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    grade(doubling(folder, {"a": TELLTALE, "b": TELLTALE + "# b"}, PATIENT))
    return folder


@pytest.fixture
def course(original, tmp_path):
    """A course with earlier results."""
    return shutil.copytree(original, tmp_path, dirs_exist_ok=True)


def test_only_what_changed_runs_again(course):
    first = stamps(Graded.read(course / "reports"))
    assert stamps(grade_here(course)) == first
    write(course, {"submissions/b/double.py": TELLTALE + "# edited"})
    edited = stamps(grade_here(course))
    assert edited["a"] == first["a"] != []
    assert edited["b"] != first["b"]
    assert stamps(grade_here(course, "--no-cache"))["a"] != first["a"]


@pytest.mark.parametrize(
    "change",
    [{"reference/double/files/data.txt": "new"}, {"tasks.yaml": PATIENT.replace("5", "6")}],
    ids=["provided-file", "limit"],
)
def test_new_conditions_run_everyone_again(course, change):
    first = stamps(Graded.read(course / "reports"))
    assert stamps(grade_here(write(course, change)))["a"] != first["a"]


def test_no_verdict_survives_a_change_to_the_reference(course):
    first = stamps(Graded.read(course / "reports"))
    graded = grade_here(write(course, {"reference/double/solution.py": WRONG}))
    assert graded.points() == {"a": 0, "b": 0}
    assert "Wrong answer" in graded.text("a")
    # A counterexample is a new run, and comes first on the page.
    assert {name: found[-1:] for name, found in stamps(graded).items()} == first


def test_pages_follow_the_class(course):
    write(course, {"reports/students/mine.html": "kept", "reports/students/a.html": "spoiled"})
    (course / "submissions/b").rename(course / "submissions/c")
    assert "Well done" in grade_here(course).text("a")
    assert sorted(os.listdir(course / "reports/students")) == ["a.html", "c.html", "mine.html"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill-9"])
def test_an_interrupted_run_loses_nothing_and_resumes(course, back_end, number):
    earlier = snapshot(course / "reports")
    write(course, {"submissions/c/double.py": right_after("os.system('sleep 8')")})
    with running(course, env=back_end) as (run, family):
        run.send_signal(number)
        output = run.communicate()[0]
        wait_until(lambda: not any(map(is_alive, family)), seconds=5)
    if number == signal.SIGINT:
        assert (run.returncode, output[:12]) == (130, "Interrupted.")
    assert snapshot(course / "reports") == earlier

    with closing(sqlite3.connect(course / CACHE)) as cache:
        kept = str(cache.execute("select outcome from outcomes").fetchall())
    resumed = stamps(grade_here(write(course, {"submissions/c/double.py": RIGHT}), env=back_end))
    # Two students are graded at a time, so one of these was done before the third began.
    assert any(resumed[name][0] in kept for name in "ab")


def test_killing_grader_and_workers_at_once_leaves_no_child(course, confinement):
    write(course, {"submissions/c/double.py": right_after("os.system('sleep 8')")})
    with running(course, "--jobs", "2") as (run, family):
        for process in (*psutil.Process(run.pid).children(), run):
            process.kill()
        wait_until(lambda: not any(map(is_alive, family)), seconds=5)


def test_a_killed_worker_costs_no_mark(course, back_end):
    write(course, {"submissions/c/double.py": SLEEPY})
    with running(course, "--jobs", "2", env=back_end) as (run, _):
        worker_of(sleeper(run), run).kill()
        assert run.wait() == 0
    assert Graded.read(course / "reports").points() == {"a": 2, "b": 2, "c": 2}


def test_a_child_that_is_killed_from_outside_costs_no_mark(course, back_end):
    write(course, {"submissions/c/double.py": SLEEPY})
    with running(course, env=back_end) as (run, _):
        next(each for each in sleeper(run).parents() if "python" in each.name()).kill()
        assert run.wait() == 0
    assert Graded.read(course / "reports").points()["c"] == 2


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_warm_interpreter_that_is_killed_from_outside_costs_no_mark(course, confinement, number):
    write(course, {"submissions/c/double.py": SLEEPY})
    with running(course) as (run, _):
        found = sleeper(run)
        worker = worker_of(found, run)
        next(each for each in found.parents() if each.ppid() == worker.pid).send_signal(number)
        assert run.wait() == 0
    student = Graded.read(course / "reports").students["c"]
    assert (student["points"], student["needs_review"]) == (2, False)


def test_the_graders_own_failure_is_no_zero_and_is_not_cached(course):
    write(course, {"submissions/c/double.py": SLEEPY})
    with running(course) as (run, _):
        while run.poll() is None:
            with suppress(psutil.Error, StopIteration):
                if found := sleeper(run):
                    worker_of(found, run).kill()
            time.sleep(0.02)
        assert run.returncode == 3
        assert "Review c: The grader itself failed" in run.stdout.read()
    graded = Graded.read(course / "reports")
    assert graded.verdicts("c") == ["grader_error", "passed"]
    assert graded.students["c"]["needs_review"]
    assert graded.parts("c")[0]["points"] is None
    assert grade_here(course).points()["c"] == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"garbage" * 1000,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"[42]", b"[43]", 1),
    ],
    ids=["overwritten", "cut-short", "one-byte"],
)
def test_a_damaged_cache_costs_no_mark(course, damage):
    (course / CACHE).write_bytes(damage((course / CACHE).read_bytes()))
    graded = grade_here(course)
    assert graded.points() == {"a": 2, "b": 2}
    assert "was damaged" in graded.terminal
    assert "was damaged" not in grade_here(course).terminal


def test_a_full_disk_keeps_the_earlier_results(course):
    unshare = ["unshare", "--map-root-user", "--mount"]
    need(subprocess.run([*unshare, "true"]).returncode == 0, "needs user namespaces")
    write(course, {"submissions/a/double.py": WRONG})
    script = """
        mkdir small && mount -t tmpfs -o size=1m tmpfs small && cp -r reports .grader tasks.yaml \
            reference submissions small && cd small || exit 99
        head -c 2000000 /dev/zero > filler 2> /dev/null
        "$@"; status=$?
        cp -r reports ../after; exit $status
    """
    call = [*unshare, "sh", "-c", script, "sh", *command("grade", "--trust")]
    done = subprocess.run(call, cwd=course, capture_output=True, text=True)
    assert done.returncode == 2
    assert "No space left on device. Earlier results are unchanged." in done.stderr
    assert snapshot(course / "after") == snapshot(course / "reports")


def test_a_locked_output_file_keeps_all_earlier_results(course, monkeypatch):
    """Only Windows refuses to replace an open file, so its refusal is imitated."""

    def replace(source, target, real=os.replace):
        if str(target).endswith("grades.csv"):
            raise PermissionError(13, "Access is denied")
        real(source, target)

    earlier = snapshot(course / "reports")
    write(course, {"submissions/a/double.py": WRONG, "submissions/new/double.py": RIGHT})
    results = grade_by_api(load_course(course), jobs=1, trust=True)
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(GraderError, match=r"grades\.csv: .* open in another program"):
        write_reports(results, course / "reports")
    assert snapshot(course / "reports") == earlier


def test_a_broken_course_keeps_the_earlier_results(course):
    earlier = snapshot(course / "reports")
    write(course, {"reference/double/solution.py": "1 / 0"})
    assert grader("grade", "--course", course, "--trust").returncode == 2
    assert snapshot(course / "reports") == earlier


def test_a_second_run_waits_for_the_first(course):
    write(course, {"submissions/c/double.py": SLEEPY})
    with running(course) as (first, _):
        first.send_signal(signal.SIGSTOP)
        call = command("grade", "--course", course, "--trust")
        with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as second:
            said = second.stderr.readline()
            first.send_signal(signal.SIGCONT)
            assert (first.wait(), second.wait()) == (0, 0)
    assert said.startswith("Another run is writing")
    assert Graded.read(course / "reports").points() == {"a": 2, "b": 2, "c": 2}


def test_a_borderline_case_gets_a_second_try(tmp_path, back_end):
    """One student is held up once, from outside. The others are too slow each time."""
    yaml = DOUBLE_YAML.replace("time: 0.4", "time: 0.2")
    students = {
        "once-asleep": right_after("n == 21 and os.system('sleep 0.8')"),
        "always-over": right_after(
            "start = time.process_time()\nwhile time.process_time() < start + 0.24: pass"
        ),
        "always-asleep": right_after("n == 21 and time.sleep(9)"),
    }
    with running(doubling(tmp_path, students, yaml), "--jobs", "2", env=back_end) as (run, _):
        sleeper(run).suspend()
        assert run.wait() == 0
    graded = Graded.read(tmp_path / "reports")
    assert graded.points() == {"once-asleep": 2, "always-over": 0, "always-asleep": 1}
    assert "still waiting after 1.4 s" in graded.text("always-asleep")


def test_a_busy_machine_costs_no_mark(tmp_path, back_end):
    """With a ninth of a core, the work lasts 2.7 s. A child may wait for only 1.8 s."""
    need(hasattr(psutil.Process, "cpu_affinity"), "needs to choose a process's core")
    work = """
        os.system('sleep 0.5')
        start = time.process_time()
        while time.process_time() < start + 0.3: pass
    """
    spin = [sys.executable, "-S", "-c", "import time\nwhile time.process_time() < 20: pass"]
    core = psutil.Process().cpu_affinity()[:1]
    with ExitStack() as stack:
        course = doubling(tmp_path, {"a": right_after(work)}, one_case(DOUBLE_YAML))
        run, family = stack.enter_context(running(course, env=back_end))
        for _ in range(8):
            busy = stack.enter_context(subprocess.Popen(spin, start_new_session=True))
            stack.callback(busy.kill)
            family.append(psutil.Process(busy.pid))
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.cpu_affinity(core)
        assert run.wait() == 0
    assert Graded.read(tmp_path / "reports").points() == {"a": 1}
