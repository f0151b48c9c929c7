"""What a build or a system lacks costs no mark: grading works, or stops as `doctor` foretells."""

import os
import signal
import subprocess
import sys
import time

import pytest
from support import DATA, DOUBLE_YAML, RIGHT, WRONG, command, doubling, grade, grader, write

REFUSE = "def refuse(*_): raise PermissionError(1, 'Operation not permitted')\n"
NO_MEMORY_FILES = """
import ctypes
find = ctypes.CDLL.__getitem__
ctypes.CDLL.__getitem__ = lambda own, name: find(own, name.replace("memfd_create", "too_new"))
"""
NO_LIBSECCOMP = """
import ctypes.util
find = ctypes.util.find_library
ctypes.util.find_library = lambda name: None if name == "seccomp" else find(name)
"""
NO_LANDLOCK = """
import py_landlock
def absent(): raise py_landlock.LandlockError("not built in")
py_landlock.get_abi_version = absent
"""
OLD_BUILD = """
import fcntl, os
for name in [each for each in vars(fcntl) if each.startswith(("F_OFD", "F_ADD", "F_SEAL"))]:
    delattr(fcntl, name)
del fcntl.F_SETSIG, fcntl.F_SETLEASE, fcntl.F_NOTIFY, os.sched_setaffinity
for name in ("memfd_create", "pidfd_open", "unshare"):
    vars(os).pop(name, None)
"""


def lacking(tmp_path, code):
    """The environment of a Python in which this code has run first."""
    return {"PYTHONPATH": str(write(tmp_path / "site", {"sitecustomize.py": code}))}


@pytest.fixture
def course(tmp_path):
    return doubling(tmp_path / "course", {"ada": RIGHT, "ben": WRONG})


@pytest.mark.parametrize(
    "code",
    [OLD_BUILD, f"import os\n{REFUSE}os.sched_setaffinity = os.sched_getaffinity = refuse"],
    ids=["old-build", "no-affinity"],
)
def test_it_stays_confined_without(code, course, tmp_path, confinement):
    env = lacking(tmp_path, code)
    assert "NO " not in grader("doctor", env=env).stdout
    assert grader("grade", "--course", course, env=env).returncode == 0
    assert grade(course, env=env).points() == {"ada": 2, "ben": 0}


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (NO_LIBSECCOMP, "libseccomp is not installed"),
        (NO_LANDLOCK, "this kernel has no Landlock"),
        (NO_MEMORY_FILES, "undefined symbol"),
        ("import sys; sys.modules['_ctypes'] = None", "_ctypes"),
    ],
    ids=["libseccomp", "landlock", "memfd", "ctypes"],
)
def test_it_needs_trust_without(code, cause, course, tmp_path, confinement):
    env = lacking(tmp_path, code)
    reason = grader("doctor", env=env).stdout.partition("Not confined: ")[2].partition(". `")[0]
    refused = grader("grade", "--course", course, env=env)
    assert cause in reason and reason in refused.stderr and refused.returncode == 2
    assert grade(course, env=env).points() == {"ada": 2, "ben": 0}


@pytest.mark.parametrize("module", ["_sqlite3", "pydantic_core", "psutil"])
def test_both_commands_name_a_module_that_does_not_load(module, course, tmp_path):
    env = lacking(tmp_path, f"import sys; sys.modules[{module!r}] = None")
    doctor, refused = grader("doctor", env=env), grader("grade", "--course", course, env=env)
    assert f"cannot load its module `{module}`" in doctor.stderr and doctor.stderr in refused.stderr
    assert doctor.returncode == refused.returncode == 2


def test_time_zones_need_no_files_of_the_system(course):
    write(course, {"tasks.yaml": DOUBLE_YAML + "timezone: Europe/Berlin\n"})
    assert grade(course, env={"PYTHONTZPATH": ""}).points()["ada"] == 2


def test_a_slow_start_is_not_the_solutions_time(course, tmp_path):
    burn = "import time\nwhile time.process_time() < 1: pass\n"
    start = f"os.execv({sys._base_executable!r}, [{sys._base_executable!r}, *sys.argv[1:]])"
    slow = write(
        tmp_path, {"python": f"#!{sys._base_executable} -S\nimport os, sys\n{burn}{start}"}
    )
    (slow / "python").chmod(0o755)
    code = (DATA / "no_unix/sitecustomize.py").read_text()
    env = lacking(tmp_path, f"{code}\nsys._base_executable = {str(slow / 'python')!r}")
    assert grade(course, env=env, explained=False).points() == {"ada": 2, "ben": 0}


SIGNAL_AT_IMPORT = """
import os, signal, sys

class Interrupt:
    left = {count}
    def find_spec(self, name, *_):
        if "grader.cli" in sys.modules and name != "grader.cli" and sys.argv[0] != "-c":
            self.left -= 1
            if self.left == 0:
                {action}

class Finalised:
    def __del__(self):
        os.kill(os.getpid(), signal.SIGINT)
        for _ in range(1000): pass

def disguise():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise RuntimeError("Error calling __set_name__") from None

sys.meta_path.insert(0, Interrupt())
"""


@pytest.mark.parametrize("count", [1, 30, 150, 300])
@pytest.mark.parametrize(
    "action", ["signal.raise_signal(signal.SIGINT)", "Finalised()", "disguise()"]
)
def test_ctrl_c_while_modules_load_ends_quietly(count, action, course, tmp_path):
    env = lacking(tmp_path, SIGNAL_AT_IMPORT.format(count=count, action=action))
    (scratch := tmp_path / "tmp").mkdir()
    done = grader("grade", "--course", course, "--trust", env=env | {"TMPDIR": str(scratch)})
    assert done.returncode == 130
    assert done.stderr == "" or done.stderr.startswith("Interrupted.")
    assert os.listdir(scratch) == []


def test_ctrl_c_twice_in_the_terminal_ends_quietly(course):
    write(course, {"submissions/ada/double.py": "import time\ntime.sleep(5)"})
    for delay in range(1, 9):
        call = command("grade", "--course", course, "--trust", "--verbose", "--no-cache")
        with subprocess.Popen(call, stderr=subprocess.PIPE, text=True, process_group=0) as run:
            run.stderr.readline()
            os.killpg(run.pid, signal.SIGINT)
            time.sleep(delay / 500)
            os.killpg(run.pid, signal.SIGINT)
            assert "Traceback" not in run.stderr.read()
        assert run.returncode == 130


def test_a_small_stack_costs_no_point(course, tmp_path):
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        pytest.skip("these Pythons limit such a recursion by a count")
    deep = "import functools, sys, threading\nsys.setrecursionlimit(10**6)\n"
    deep += "down = functools.cache(lambda left: left and down(left - 1))\ndef double(n):\n"
    deep += "    assert not threading.Thread().daemon\n    return down(9000) + 2 * n\n"
    crash = "import os\ndef double(n):\n    os.abort()\n"
    write(course, {"submissions/ada/double.py": deep, "submissions/ben/double.py": crash})
    small = "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (1 << 20, -1))\n"
    env = lacking(tmp_path, small + (DATA / "no_unix/sitecustomize.py").read_text())
    assert grade(course, env=env).points() == {"ada": 2, "ben": 0}
