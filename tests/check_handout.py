"""What leaves the teacher's machine: the handout as a student uses it, workflows, Gradescope."""

import json
import os
import re
import shutil
import signal
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import pytest
import yaml
from junitparser import JUnitXml
from shell import blocks, sh, workflow_steps
from support import (
    BACK_ENDS,
    DATA,
    ROOT,
    command,
    contents,
    grade_here,
    grader,
    grader_here,
    need,
    wait_until,
    write,
)

MARKER = "QZXsecret"
HIDDEN = "987654321"
YAML = f"""\
title: Sums
seed: {MARKER}Seed
limits: {{time: 0.3}}
tasks:
  - id: sums
    parts:
      - id: part_one
        title: Part 1
        groups:
          - {{id: examples, visible: true, cases: [{{input: 3 14 20}}, {{input: 5 60}}]}}
          - {{id: written, cases: [{{input: {HIDDEN} 1}}]}}
          - {{id: random, points: 2, generate: numbers, count: 3, size: 30}}
  - id: half
    parts:
      - {{id: half, checker: is_half, groups: [{{id: written, cases: [{{args: [{MARKER}]}}]}}]}}
"""
RIGHT = "def part_one(text):\n    return sum(map(int, text.split()))\n"
MISTAKEN = RIGHT.replace("text.split()", "set(text.split())")
COURSE = {
    "tasks.yaml": YAML,
    "overrides.yaml": f"# {MARKER}Override\n",
    "reference/sums/solution.py": RIGHT.replace(":\n", f':\n    "{MARKER}Reference"\n'),
    "reference/sums/accepted/other.py": f"# {MARKER}Accepted\n{RIGHT}",
    "reference/sums/mistakes/drops_repeats.py": f"# en: Count each.\n# {MARKER}Code\n{MISTAKEN}",
    "reference/sums/statement.en.md": "# Add <them> up\n\nAll **numbers**.\n",
    "reference/sums/hints.en.md": "## part_one\n1. Split the line.\n",
    "reference/sums/inputs.py": f"""\
        # {MARKER}Generator
        def numbers(rng, size): return ' '.join(str(rng.randint(1, 30)) for _ in range(size))
        def valid(text): return bool(text.split()) and all(map(str.isdigit, text.split()))
        """,
    "reference/half/solution.py": "def half(text):\n    return text[: len(text) // 2]\n",
    "reference/half/checker.py": f"def is_half(text, _, got): return got in text # {MARKER}",
    "submissions/right/sums.py": f"# {MARKER}Student\n{RIGHT}",
    "submissions/right/half.py": "def half(text):\n    return text[:2]\n",
    "submissions/mistaken/sums.py": MISTAKEN,
}
UNWRITTEN = 'throw new UnsupportedOperationException("not written yet");'
JAVA = 'return Arrays.stream(inputLines.get(0).split(" "))%s.mapToLong(Long::parseLong).sum();'


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write(tmp_path_factory.mktemp("course"), COURSE)


@pytest.fixture(scope="module")
def original(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    said = grader_here("handout", folder, "--course", course).output
    assert "cannot check half.half: its checker is not public" in said
    return folder


@pytest.fixture
def handout(original, tmp_path):
    return Path(shutil.copytree(original, tmp_path / "handout"))


@pytest.fixture(scope="module")
def venv(original, tmp_path_factory):
    """A clean environment, made as the README says."""
    folder = shutil.copytree(original, tmp_path_factory.mktemp("student") / "handout")
    set_up, check, _ = blocks(folder / "README.md")
    output = sh(
        set_up + check, folder, status=1, PIP_DISABLE_PIP_VERSION_CHECK="1", PIP_COMPILE="0"
    )
    assert "sums  not begun; start in `sums.py`\n" in output
    return folder / ".venv"


def write_java(handout, original, body):
    starter = (original / "java/Sums.java").read_text()
    write(handout, {"java/Sums.java": starter.replace(UNWRITTEN, body)})


def test_nothing_secret_is_in_a_handout(original):
    files = contents(original)
    assert not [path for path in files if path.name.endswith("solution.py")]
    secrets = (MARKER.encode(), HIDDEN.encode(), str(int(HIDDEN) + 1).encode())
    assert [name for name, data in files.items() if any(each in data for each in secrets)] == []


def test_a_statement_is_a_page(original):
    page = (original / "tasks/sums.html").read_text("utf-8")
    for text in (
        "<h1>Add &lt;them&gt; up</h1>",
        "<strong>numbers</strong>",
        "5 60",
        "Split the line",
    ):
        assert text in page


def test_a_student_is_told_the_mistake_and_passes(handout, venv):
    write(handout, {"sums.py": MISTAKEN})
    lines = sh("grader check", handout, venv, status=1).split("\n")
    assert lines[:3] == [
        "Fix next: sums, Part 1 (sums.py)",
        "  This looks like a known mistake: drops_repeats",
        "  Count each.",
    ]
    assert re.fullmatch(r"  Input: (\d) \1", lines[4])
    write(handout, {"sums.py": RIGHT})
    assert "All passed. This is not the final mark." in sh("grader check", handout, venv)


def test_the_same_in_java(handout, original, venv, jdk):
    write_java(handout, original, JAVA % ".distinct()")
    assert "known mistake: drops_repeats" in sh("grader check", handout, venv, status=1)
    write_java(handout, original, JAVA % "")
    assert "All passed." in sh("grader check", handout / "java", venv)


def test_the_same_with_pytest(handout, venv):
    assert "not begun; start in `sums.py`" in sh("pytest -x", handout, venv, status=1)
    write(handout, {"sums.py": MISTAKEN})
    output = sh("pytest --junitxml report.xml", handout, venv, status=1)
    assert "This looks like a known mistake: drops_repeats\nCount each." in output
    [suite] = JUnitXml.fromfile(str(handout / "report.xml"))
    assert {case.name: case.is_passed for case in suite} == {
        "sums.part_one.examples": True,
        "sums.part_one.practice_small": False,
        "sums.part_one.practice_large": False,
    }
    write(handout, {"sums.py": "import os\ndef part_one(text):\n    os._exit(0)\n"})
    assert "1 failed, 1 deselected" in sh("pytest --lf -k small", handout, venv, status=1)
    write(handout, {"sums.py": RIGHT})
    assert "1 passed, 1 deselected" in sh("pytest --lf -k small", handout, venv)


def test_the_same_with_only_a_jdk(handout, original, jdk):
    steps = blocks(handout / "README.md")[2]
    assert "sums: not begun; start in Sums" in sh(steps, handout, status=1)
    write_java(handout, original, JAVA % ".distinct()")
    output = sh(steps, handout, status=1)
    assert re.search(r"Input:\n    (\d) \1\n.*\n.*\n.*drops_repeats\n  Hint: Count each.", output)
    write_java(handout, original, JAVA % "")
    assert "All passed." in sh(steps, handout)


def test_check_understands_a_pupils_own_way(handout, jdk):
    source = """class Sums { void teil1() throws Exception {
        long sum = 0, start = System.nanoTime() * 1000L;
        for (var in = new java.util.Scanner(new java.io.File("input/sums.txt")); in.hasNext(); ) {
            sum += in.nextLong();
        }
        System.out.println(sum + " in 25 steps, since " + start);
        %s } }"""
    steps = blocks(handout / "README.md")[2]
    own = {f"java/{name}.java": f"class {name} {{}}" for name in ("List", "Math", "Character")}
    write(handout, {"java/Sums.java": source % ""} | own)
    assert "All passed." in sh(steps, handout)
    write(handout, {"java/Sums.java": source % "System.exit(0);"})
    assert "called System.exit" in sh(steps, handout, status=1)


def test_work_under_another_name_or_with_a_package_is_not_overlooked(handout):
    write(handout, {"adding.py": RIGHT, "queue.py": ""})
    assert (
        "`adding.py` holds code that belongs to no task"
        in grader("check", cwd=handout / "tasks").stdout
    )
    write(handout, {"lib/adding.py": RIGHT, "sums.py": "from lib.adding import *\n"})
    assert grader_here("check", handout / "sums.py", "--course", handout).exit_code == 0


def test_the_readmes_other_commands(handout):
    """`--watch` and `pytest` have tests of their own."""
    table = re.findall(r"^\| `(grader .*?)` \|", (handout / "README.md").read_text(), re.MULTILINE)
    write(handout, {"sums.py": RIGHT, "mine.txt": b"\xef\xbb\xbf40 2\r\n"})
    output = sh("\n".join(each for each in table if "--watch" not in each), handout)
    assert "Your answer: 42" in output
    assert "This is not the final mark." in (handout / "reports/check.html").read_text("utf-8")


def test_watch_checks_again_on_each_save(handout, tmp_path):
    screen = tmp_path / "screen.txt"

    def check_number(number):
        wait_until(lambda: screen.read_text().count("Waiting") >= number)
        return screen.read_text().split("Waiting")[number - 1]

    with screen.open("w") as output:
        watching = subprocess.Popen(command("check", "--watch"), cwd=handout, stdout=output)
    try:
        assert "not begun" in check_number(1)
        write(handout, {"sums.py": RIGHT})
        assert "All passed." in check_number(2)
        watching.send_signal(signal.SIGINT)
        assert watching.wait(30) == 0
    finally:
        watching.kill()
        watching.wait()


def test_unconfined_a_handout_needs_no_trust_and_warns_of_what_grading_lacks(handout, tmp_path):
    key = handout / "practice/answer-key.json"
    key.write_text(re.sub(r'"Python": "[\d.]+"', '"Python": "3.9"', key.read_text()))
    data = json.loads(key.read_text())
    del data["tasks"][0]["parts"][0]["groups"][1:]
    key.write_text(json.dumps(data))
    own = write(tmp_path, {"input.txt": "1\n"}) / "input.txt"
    script = f"print(sum(map(int, open({str(own)!r}).read().split())))\n"
    write(handout, {"sums.py": f"{script}match 1:\n    case 2:\n        import numpy\n"})
    done = grader_here("check", handout, "--course", handout, env=BACK_ENDS["portable"])
    assert done.exit_code == 0, done.output
    for warning in ("grades with 3.9", "will not work with Python 3.9", "imports `numpy`"):
        assert warning in done.output


def test_slow_code_is_waited_for_once(handout):
    write(handout, {"sums.py": "def part_one(text):\n    for _ in range(10**9): pass\n"})
    done = grader_here(
        "check", handout / "sums.py", "--course", handout, "--open", env={"BROWSER": "true"}
    )
    assert "Too slow: Your code needed more than 0.6 s" in done.output
    assert "Not run, because of the failures before it." in (
        handout / "reports/check.html"
    ).read_text("utf-8")


def test_a_whole_handout_can_be_handed_in(course, handout, tmp_path):
    write(handout, {"sums.py": RIGHT})
    with zipfile.ZipFile(tmp_path / "zipped.zip", "w") as archive:
        archive.writestr("sums.py", RIGHT)
        archive.writestr(".venv/lib/large.so", bytes(33 << 20))
    write(
        tmp_path, {"unfinished/sums.py": RIGHT.replace("return", "print(") + "    )\n    1 / 0\n"}
    )
    graded = grade_here(course, tmp_path)
    assert graded.points() == {"handout": 4, "unfinished": 0, "zipped": 4}
    assert graded.students["handout"]["review"] == []


def test_a_new_handout_keeps_the_students_work_and_other_folders(course, handout):
    write(handout, {"sums.py": RIGHT})
    grader_here("handout", handout, "--course", course, "--lang", "de")
    assert (handout / "sums.py").read_text() == RIGHT
    assert blocks(handout / "README.md")[1] == "grader check\n"
    assert "Deine Lösung prüfen" in (handout / "README.md").read_text("utf-8")
    refused = grader("handout", handout / "java", "--course", course)
    assert (refused.returncode, "neither empty nor" in refused.stderr) == (2, True)


def test_a_public_checker_judges_practice_and_must_not_import_the_reference(tmp_path):
    files = {name: text for name, text in COURSE.items() if "/half/" in name}
    part = "{id: half, checker: is_half, groups: [{id: a, visible: true, cases: [{args: [word]}]}]}"
    files["tasks.yaml"] = f"tasks: [{{id: half, public_checker: true, parts: [{part}]}}]"
    files["reference/half/starter/half.py"] = "def half(text):\n    return 'x'\n"
    course, handout = write(tmp_path / "course", files), tmp_path / "handout"
    grader_here("handout", handout, "--course", course)
    assert "not begun" in grader_here("check", handout, "--course", handout).output
    write(course, {"reference/half/starter/half.py": "def half(text):\n    return 'y'\n"})
    grader_here("handout", handout, "--course", course)
    assert "'y'" in (handout / "half.py").read_text()
    write(handout, {"half.py": "def half(text):\nreturn 'y'\n"})
    assert "must be indented" in grader_here("check", handout, "--course", handout).output
    write(handout, {"half.py": COURSE["submissions/right/half.py"]})
    assert grader_here("check", handout, "--course", handout).exit_code == 0
    write(course, {"reference/half/checker.py": "import solution\ndef is_half(*_): return True\n"})
    assert "imports solution.py" in grader("handout", handout, "--course", course).stderr


def test_a_handout_of_format_1_stays_readable(tmp_path):
    key = (DATA / "answer-key-1.json").read_bytes()
    write(tmp_path, {"practice/answer-key.json": key, "sums.py": MISTAKEN})
    assert "(drops_repeats)" in grader_here("check", tmp_path, "--course", tmp_path).output
    write(tmp_path, {"practice/answer-key.json": key[:-99]})
    assert "answer-key.json: is damaged" in grader("check", cwd=tmp_path).stderr


def test_the_students_workflows(handout, venv, tmp_path):
    shout = "print('::warning::forged\\n::stop-commands::x\\n##[error]y ```')"
    write(handout, {"sums.py": f"def part_one(text):\n    {shout}\n    return 1 // 0\n"})
    summary = tmp_path / "summary.md"
    on_github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}
    steps = workflow_steps(handout / ".github/workflows/check.yml", "check")
    assert yaml.safe_load((handout / ".gitlab-ci.yml").read_text())["check"]["script"] == steps
    lines = sh("\n".join(steps), handout, venv, status=1, **on_github).split("\n")
    [annotation] = (line for line in lines if line.strip().startswith("::") or "##[" in line)
    assert annotation.startswith("::error file=sums.py,line=3,title=sums part_one.examples::Error")
    assert "````text\nError: Your code divided by zero." in summary.read_text("utf-8")
    [suite] = JUnitXml.fromfile(str(handout / "reports/junit.xml"))
    assert (suite.tests, suite.failures) == (3, 3)
    assert "ZeroDivisionError" in next(iter(suite)).result[0].text


def test_the_teachers_workflows(course, venv, tmp_path):
    repository = Path(
        shutil.copytree(course, tmp_path / "course", ignore=shutil.ignore_patterns("reports"))
    )
    write(repository, {"submissions/<b>|x/half.pdf": b"%PDF"})
    grader_here("init", repository, "--ci")
    summary = tmp_path / "summary.md"
    steps = workflow_steps(repository / ".github/workflows/grade.yml", "grade")
    gitlab = yaml.safe_load((repository / ".gitlab-ci.yml").read_text())["grade"]["script"]
    assert all(step in line for step, line in zip(steps, gitlab, strict=True))
    on_github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary), "GRADER_SEED": ""}
    output = sh("\n".join(steps), repository, venv, **on_github)
    assert "::error file=submissions/mistaken/sums.py,line=1," in output
    assert "| &#60;b&#62;&#124;x | 0 / 5, needs review |" in summary.read_text("utf-8")
    suites = {each.name: each for each in JUnitXml.fromfile(str(repository / "reports/grade.xml"))}
    counts = {name: (suite.failures, suite.errors) for name, suite in suites.items()}
    assert counts == {"<b>|x": (0, 4), "mistaken": (2, 0), "right": (0, 0)}
    [verified] = JUnitXml.fromfile(str(repository / "reports/verify.xml"))
    assert verified.failures == 0 < verified.tests


def test_workflows_pass_actionlint(course, original, tmp_path):
    need(shutil.which("actionlint"), "needs actionlint")
    grader_here("init", write(tmp_path, COURSE), "--ci")
    files = [file for root in (ROOT, original, tmp_path) for file in root.glob(".github/*/*.yml")]
    assert len(files) == 3
    assert sh(f"actionlint {' '.join(map(str, files))}", tmp_path) == ""


def test_the_plugin_leaves_other_projects_alone(venv, tmp_path):
    test = (
        "import sys\ndef test():\n    assert len([m for m in sys.modules if 'grader' in m]) == 2\n"
    )
    write(
        tmp_path,
        {"tasks.yaml": "tasks: {build: {parts: 2}}\n", "reference/a.md": "", "test_a.py": test},
    )
    assert "1 passed" in sh("pytest", tmp_path, venv)


def test_gradescope_gives_the_marks_of_grade(course, confinement, tmp_path):
    grader_here("gradescope", tmp_path / "autograder.zip", "--course", course)
    # Not in pytest's own folder, which would be closed to another user anyway.
    with tempfile.TemporaryDirectory() as folder:
        (root := Path(folder)).chmod(0o755)
        with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
            archive.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        # The student's environment has shown that the dependencies install.
        sh("bash source/setup.sh", root, PIP_NO_DEPS="1", PIP_NO_INDEX="1")
        next(root.glob("venv/lib/*/site-packages")).joinpath("a.pth").write_text(
            sysconfig.get_path("purelib")
        )
        snooping = f"""if text.startswith('3 14'):
            for path, mode in ('{root}/source/answer-key.json', 'r'), ('{root}/results/x', 'w'):
                try: open(path, mode)
                except PermissionError: continue
                return -1\n    """
        students = {
            "right": {
                "sums.py": RIGHT.replace("return", snooping + "return"),
                "half.py": COURSE["submissions/right/half.py"],
            },
            "mistaken": {"sums.py": MISTAKEN},
        }
        marks = grade_here(course).points()
        for name, files in students.items():
            shutil.rmtree(root / "submission", ignore_errors=True)
            write(root / "submission", files)
            without_landlock = (
                BACK_ENDS["portable"] if os.geteuid() == 0 and name == "right" else {}
            )
            sh("bash run_autograder", root, **without_landlock)
            results = json.loads((root / "results/results.json").read_text())
            assert results["score"] == marks[name]
            assert sum(test.get("score", 0) for test in results["tests"]) == pytest.approx(
                marks[name]
            )
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    assert [test["name"] for test in visible][:3] == [
        "sums, Part 1",
        "sums, Part 1, examples-1",
        "sums, Part 1, examples-2",
    ]
    assert "drops_repeats" in visible[0]["output"]
    assert HIDDEN not in json.dumps(results)
