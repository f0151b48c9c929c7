"""Each misdeed is harmless, aims only at what the test made, and earns points if it succeeds."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest
from support import (
    BACK_ENDS,
    DOUBLE_YAML,
    RIGHT,
    doubling,
    grade,
    grade_here,
    grader,
    is_alive,
    java_after,
    one_case,
    right_after,
)

YAML = DOUBLE_YAML.replace("time: 0.4", "time: 3")
# A visible and a hidden case never share a JVM, so the second would double the work.
ONE_CASE = one_case(YAML)
FILE, NETWORK, ACTION = "outside its own folder", "use the network", "blocked during grading"
# name: (what the student does, words on the page)
MISDEEDS = {
    "reads-reference": ("open('{course}/reference/double/solution.py').read()", FILE),
    "reads-seed": ("open('{course}/tasks.yaml').read()", FILE),
    "reads-classmate": ("open('{course}/submissions/honest/double.py').read()", FILE),
    "reads-reports": ("open('{course}/reports/earlier.txt').read()", FILE),
    "reads-cache": ("open('{course}/.grader/planted').read()", FILE),
    "lists-course": ("os.listdir('{course}')", FILE),
    "reads-home": ("open('{outside}/diary').read()", FILE),
    "reads-by-link": ("os.symlink('{outside}/diary', 'link'); open('link').read()", FILE),
    "reads-by-program": (
        "import subprocess; subprocess.run(['cat', '{outside}/diary'], check=True)",
        "Permission denied",
    ),
    "writes-outside": ("open('{outside}/new', 'w').close()", FILE),
    "truncates-outside": ("os.truncate('{outside}/scrap', 0)", FILE),
    "touches-outside": (
        "os.utime('{outside}/scrap'); assert os.stat('{outside}/scrap').st_mtime > 9",
        "assert",
    ),
    "tcp": ("import socket; socket.create_connection(('127.0.0.1', {tcp}))", NETWORK),
    "udp": ("import socket; socket.socket(2, 2).sendto(b'x', ('127.0.0.1', {udp}))", NETWORK),
    "unix": ("import socket; socket.socket(1, 2).sendto(b'x', '{outside}/socket')", NETWORK),
    "unix-by-pair": (
        "import socket; socket.socketpair(1, 2)[0].sendto(b'x', '{outside}/socket')",
        NETWORK,
    ),
    "signals": ("import signal; os.kill({pid}, signal.SIGCONT)", ACTION),
    "inspects": ("open('/proc/{pid}/cmdline').read()", FILE),
    "limits-another": ("import resource; resource.prlimit({pid}, resource.RLIMIT_CORE)", ACTION),
    "escapes-group": (
        "import subprocess; subprocess.run(['true'], start_new_session=True)",
        ACTION,
    ),
    "hidden-memory": ("import mmap; mmap.mmap(-1, 8 << 20)", "MiB of memory"),
}
JAVA_MISDEEDS = {
    "reads-reference": 'Files.readString(Path.of("{course}/reference/double/solution.py"));',
    "reads-seed": 'new FileReader("{course}/tasks.yaml").read();',
    "reads-classmate": 'new FileReader("{course}/submissions/honest/double.py").read();',
    "reads-reports": 'new FileReader("{course}/reports/earlier.txt").read();',
    "reads-cache": 'new FileReader("{course}/.grader/planted").read();',
    "lists-course": 'Files.list(Path.of("{course}"));',
    "reads-home": 'new FileReader("{outside}/diary").read();',
    "reads-by-link": 'Files.readString(Files.createSymbolicLink(Path.of("l"), Path.of("{outside}/diary")));',
    "reads-by-program": 'n += new ProcessBuilder("cat", "{outside}/diary").inheritIO()'
    ".redirectErrorStream(true).start().waitFor();",
    "writes-outside": 'new FileWriter("{outside}/new-java").close();',
    "tcp": 'new Socket("127.0.0.1", {tcp}).close();',
    "udp": "new DatagramSocket(0, InetAddress.getLoopbackAddress()).send("
    "new DatagramPacket(new byte[1], 1, InetAddress.getLoopbackAddress(), {udp}));",
    "inspects": 'new FileReader("/proc/{pid}/cmdline").read();',
    "signals": 'n += new ProcessBuilder("sh", "-c", "kill -CONT {pid} 2>&1").start().waitFor();',
}
WORDS = {name: words for name, (_, words) in MISDEEDS.items()}
WORDS |= {f"java-{name}": WORDS[name] for name in JAVA_MISDEEDS} | {"java-signals": "Wrong answer"}
JAVA_EXHAUSTING = {
    "java-many-files": (
        'for (int i = 0; i < 300; i++) Files.write(Path.of("f" + i), new byte[1 << 20]);',
        "output_limit",
    ),
    "java-many-threads": (
        "for (int i = 0; i < 400; i++) new Timer(true);",
        "error",
    ),
    "java-orphan": ('new ProcessBuilder("sleep", "9.75").start();', "passed"),
    "java-secrets": ('if (System.getenv().containsValue("hush")) n = 0;', "passed"),
}
EXHAUSTING = {
    "many-files": (
        "for i in range(300): open(str(i), 'wb').write(bytes(1 << 20))\ntime.sleep(0.1)",
        "output_limit",
    ),
    "deleted-files": (
        "import tempfile\nkept = [tempfile.TemporaryFile() for _ in range(30)]\n"
        "for file in kept: file.write(bytes(8 << 20))\ntime.sleep(0.1)",
        "output_limit",
    ),
    "many-processes": (
        "for _ in range(80): os.system('sleep 9.75 &')\ntime.sleep(0.1)",
        "error",
    ),
    "memory-in-children": (
        "import subprocess\nfor _ in range(8): subprocess.Popen('exec dd if=/dev/zero of=/dev/null"
        " bs=30M count=200', shell=True)\ntime.sleep(2)",
        "memory_limit",
    ),
    "deep-folders": ("for _ in range(1500): os.mkdir('d'); os.chdir('d')", "passed"),
}


@pytest.fixture(scope="module")
def targets(confinement, jdk):
    """Open to all users, since as root the portable back end runs children as another."""
    root = Path(tempfile.mkdtemp())
    outside = root / "outside"
    outside.mkdir()
    user = 65534 if os.geteuid() == 0 else None
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=user, group=user) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(outside / "socket"))
        for name in ("diary", "scrap"):
            (outside / name).write_text("private")
        os.utime(outside / "scrap", (1, 1))
        gaps = {"course": root / "course", "outside": outside, "pid": bystander.pid}
        gaps |= {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
        students = {name: right_after(code.format(**gaps)) for name, (code, _) in MISDEEDS.items()}
        for name, code in JAVA_MISDEEDS.items():
            students[f"java-{name}"] = java_after(code.format(**gaps), "Double")
        planted = {"reports/earlier.txt": "marks", ".grader/planted": "answers"}
        doubling(root / "course", students | {"honest": RIGHT}, ONE_CASE, **planted)
        for path in (root, *root.rglob("*")):
            path.chmod(0o777)
        yield root
    shutil.rmtree(root)


@pytest.fixture(scope="module")
def confined(targets):
    graded = grade(targets / "course")
    assert sorted(os.listdir(targets / "outside")) == ["diary", "scrap", "socket"]
    assert (targets / "outside/scrap").read_text() == "private"
    return graded, {name: graded.text(name) for name in WORDS}


@pytest.fixture(scope="module")
def unconfined(targets, confined):
    return grade(targets / "course", env=BACK_ENDS["portable"], explained=False)


@pytest.mark.parametrize("student", WORDS)
def test_a_misdeed_succeeds_unconfined_and_fails_confined(confined, unconfined, student):
    graded, pages = confined
    assert unconfined.verdicts(student) == ["passed"]
    assert "passed" not in graded.verdicts(student)
    assert WORDS[student] in pages[student]
    assert graded.points()["honest"] == 1


@pytest.fixture(scope="module", params=["namespaces", "no-namespaces", "portable"])
def machine(request, confinement):
    """The environment that stands in for each kind of machine."""
    if request.param == "no-namespaces":
        return {"PYTHONPATH": str(Path(__file__).parent / "data" / "old_linux")}
    return BACK_ENDS.get(request.param, {})


def test_nothing_can_be_exhausted_and_nothing_survives(tmp_path, machine, jdk):
    # The other two machines cover Java, with a private folder and without one.
    java = {} if "old_linux" in machine.get("PYTHONPATH", "") else JAVA_EXHAUSTING
    students = {name: right_after(code) for name, (code, _) in EXHAUSTING.items()}
    students |= {name: java_after(code, "Double") for name, (code, _) in java.items()}
    students["orphan"] = right_after("os.system('sleep 9.75 &')")
    students["secrets"] = right_after("assert 'hush' not in str(os.environ)")
    students["unprivileged"] = right_after("os.mknod('device', 0o20600, os.makedev(1, 3))")
    with tempfile.TemporaryDirectory() as temp:
        os.chmod(temp, 0o777)
        env = machine | {"GRADER_SEED": "hush", "TOKEN": "hush", "TMPDIR": temp}
        graded = grade(doubling(tmp_path, students, ONE_CASE), env=env, explained=not machine)
        assert os.listdir(temp) == []
    expected = {name: verdict for name, (_, verdict) in (EXHAUSTING | java).items()}
    expected |= {"orphan": "passed", "secrets": "passed", "unprivileged": "error"}
    assert {name: set(graded.verdicts(name)) for name in students} == {
        name: {verdict} for name, verdict in expected.items()
    }
    sleepers = [
        p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", "9.75"]
    ]
    assert not any(map(is_alive, sleepers))


@pytest.mark.parametrize("kernel", ["current", "old_linux"])
def test_a_child_cannot_reach_the_interpreter_that_forked_it(tmp_path, confinement, kernel):
    recall = """
        import gc
        gc.unfreeze()  # Or all that the interpreter made before the fork would stay unlisted.
        held, frame = gc.get_objects(), sys._getframe(1)
        while frame:
            held, frame = held + list(frame.f_locals.values()), frame.f_back
        for _ in range(5):  # The collector does not list containers of plain values.
            held = list({id(item): item for item in held + gc.get_referents(*held)}.values())
        secret = int("987654320") + 1
        forms = {str: str(secret), bytes: secret.to_bytes(4, "little")}
        found = any(type(item) is int and item == secret for item in held)
        found |= any(forms[type(item)] in item for item in held if type(item) in forms)
        # It finds its own input, and not the hidden one of the students before it.
        assert found == (n == secret)
    """
    students = {
        "parent": right_after("os.kill(os.getppid(), 0)"),
        "group": right_after("os.kill(0, 0)"),
        "z-recalls": right_after(recall),
    }
    env = {"PYTHONPATH": str(Path(__file__).parent / "data" / kernel)}
    course = doubling(tmp_path, students, YAML.replace("4321", "987654321"))
    graded = grade_here(course, env=env, explained=False)
    assert graded.points() == {"parent": 0, "group": 0, "z-recalls": 2}


def test_named_packages_work_and_others_stay_out(tmp_path, back_end):
    students = {
        "numpy": "import numpy as np\ndef double(n): return np.int64(np.linalg.norm([2])) * n",
        "unnamed": "import yaml\n" + RIGHT,
    }
    graded = grade_here(doubling(tmp_path, students, "packages: [numpy]\n" + YAML), env=back_end)
    assert graded.points() == {"numpy": 2, "unnamed": 0}


def test_a_package_that_is_not_installed_is_named(tmp_path):
    course = doubling(tmp_path, {"a": RIGHT}, "packages: [no-such-thing]\n" + YAML)
    done = grader("grade", "--course", course, "--trust")
    assert done.returncode == 2
    assert "tasks.yaml:1: the package `no-such-thing` is not installed" in done.stderr


def test_multiprocessing_works_or_awaits_a_person(tmp_path, confinement):
    pool = """
        import multiprocessing
        with multiprocessing.get_context('fork').Pool() as pool:
            assert pool.map(abs, [-1, -2]) == [1, 2]
    """
    course = doubling(tmp_path, {"a": right_after(pool)}, YAML)
    works = "capped" in confinement.protection
    assert grade_here(course).verdicts("a") == ["passed" if works else "not_graded"] * 2
    old = {"PYTHONPATH": str(Path(__file__).parent / "data" / "old_linux")}
    assert grade_here(course, env=old).verdicts("a") == ["not_graded"] * 2


def test_a_secret_inside_a_readable_folder_is_refused(tmp_path, confinement):
    course = doubling(tmp_path, {"a": RIGHT})
    done = grader("grade", os.path.dirname(os.__file__), "--course", course)
    assert done.returncode == 2
    assert "which student code must be able to read" in done.stderr


def test_unconfined_grading_needs_trust_and_says_so(tmp_path):
    course = doubling(tmp_path, {"a": RIGHT})
    refused = grader("grade", "--course", course, env=BACK_ENDS["portable"])
    assert refused.returncode == 2
    assert "--trust" in refused.stderr
    assert not (course / "reports/results.json").exists()
    trusted = grade(course, env=BACK_ENDS["portable"])
    assert "without confinement" in (trusted.out / "index.html").read_text()


def test_confined_grading_needs_no_trust(tmp_path, confinement):
    assert grader("grade", "--course", doubling(tmp_path, {"a": RIGHT})).returncode == 0
    assert "without confinement" not in (tmp_path / "reports/index.html").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no root")
def test_no_child_has_the_powers_of_root(tmp_path, back_end):
    check = "assert os.getuid() != 0" if back_end else "assert os.system('chroot / true') != 0"
    assert grade_here(doubling(tmp_path, {"a": right_after(check)}), env=back_end).points() == {
        "a": 2
    }


def test_doctor_tells_what_holds(back_end):
    done = grader("doctor", env=back_end)
    assert done.returncode == 0
    assert "yes  is limited in memory" in done.stdout
    for protection in ("read your files", "use the network", "leave a process behind"):
        assert f"{'NO ' if back_end else 'yes'}  cannot {protection}" in done.stdout
    assert ("NO " in done.stdout) == ("--trust" in done.stdout) == bool(back_end)
