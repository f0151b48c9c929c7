import json
import os
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from shell import blocks
from support import (
    DOUBLE_YAML,
    RIGHT,
    ROOT,
    WRONG,
    Graded,
    command,
    doubling,
    grade,
    grade_here,
    right_after,
    wait_until,
)

QUIET = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def documented(line, address=""):
    """The words of one of the guide's commands, with this test's scheduler."""
    text = blocks(ROOT / "docs/how-to/cluster.md")[0].splitlines()[line].partition("#")[0]
    return text.replace("tcp://scheduler:8786", address).split()


@pytest.fixture
def cluster(tmp_path):
    def start(words, *arguments):
        call = [sys.executable, "-m", *words, *QUIET, *arguments]
        started.append(subprocess.Popen(call, cwd=home, env=env, stderr=subprocess.DEVNULL))

    def address():
        with suppress(OSError, ValueError):
            return json.loads((home / "scheduler.json").read_text())["address"]

    (home := tmp_path / "cluster").mkdir()
    env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(home)}
    started = []
    try:
        start(documented(1), "--port", "0", "--scheduler-file", "scheduler.json")
        found = wait_until(address)
        for _ in range(2):
            start(documented(2, found), "--nthreads", "1", "--no-nanny")
        yield found, [psutil.Process(worker.pid) for worker in started[1:]]
    finally:
        for process in started:
            process.kill()
            process.wait()


def is_grading(worker):
    with suppress(psutil.Error):
        return any(child.name() == "sleep" for child in worker.children(recursive=True))


def test_a_cluster_gives_the_same_marks_though_a_worker_is_killed(tmp_path, cluster):
    address, workers = cluster
    students = {f"slow{n}": right_after("os.system('sleep 0.15')") + f"#{n}" for n in range(8)}
    students |= {"right": RIGHT, "wrong": WRONG, "exits": right_after("os._exit(1)")}
    course = doubling(tmp_path / "course", students, DOUBLE_YAML)
    call = command(*documented(3, address)[1:], "--course", course, "--trust")
    with subprocess.Popen(call) as run:
        wait_until(lambda: all(map(is_grading, workers)))
        workers[0].kill()
    assert run.returncode == 0
    assert Graded.read(course / "reports").students == grade_here(course, "--no-cache").students


def test_an_address_without_a_scheduler_is_a_clear_error(tmp_path):
    course = doubling(tmp_path, {"a": RIGHT})
    grade_here(course)
    done = grade(course, "--scheduler", "nonsense://127.0.0.1", status=2)
    assert "no dask scheduler" in done.terminal
