"""A mistake may import the reference. Nobody but the teacher ever sees the reference's source."""

import zipfile

import pytest
from support import DOUBLE_YAML, contents, doubling, grade_here, grader_here, write

from grader import load_course
from grader.grading.reference import Reference
from grader.grading.solutions import solutions
from grader.grading.workers import Options, checked_answers, local_runner
from grader.key.file import KEY_FILE, read_key

MARKER = "QZXreference"
YAML = """\
seed: s
tasks:
  - id: sums
    parts:
      - id: total
        groups:
          - {id: shown, visible: true, cases: [{input: 3 3 20}, {input: 5 0}]}
          - {id: random, generate: numbers, count: 6, size: 8}
"""
REFERENCE = f"""\
from tools import numbers_in

def total(text, keep=list, check=lambda number: 1):
    found = keep(numbers_in(text))  # {MARKER}
    for number in found:
        {MARKER}_check(number, check)
    return sum(found)

def {MARKER}_check(number, check):
    if not check(number):
        raise ValueError("{MARKER}")
"""
MISTAKES = {
    "alone": "def total(text):\n    return max(map(int, text.split()))\n",
    "importing": "import solution\ndef total(text):\n    return solution.total(text, set)\n",
    "crashing": "import solution\ndef total(text):\n    return solution.total(text, check=bool)\n",
}
OPENS_THE_REFERENCE = 'exec(open("solution.py").read().replace("2 *", "3 *"))'
STUDENTS = {
    "alone": MISTAKES["alone"],
    "importing": "def total(text):\n    return sum(set(map(int, text.split())))\n",
    "crashing": """\
def total(text):
    if "0" in text.split():
        raise ValueError("zero")
    return sum(map(int, text.split()))
""",
}
COURSE = {
    "tasks.yaml": YAML,
    "reference/sums/solution.py": REFERENCE,
    "reference/sums/tools.py": f"def numbers_in(text): return map(int, text.split())  # {MARKER}",
    "reference/sums/unused.py": f"# {MARKER}",
    "reference/sums/table.txt": "data",
    "reference/sums/statement.en.md": "# Add them up\n",
    "reference/sums/inputs.py": """\
        def numbers(rng, size): return ' '.join(str(rng.randint(0, 9)) for _ in range(size))
        def valid(text): return bool(text.split()) and all(map(str.isdigit, text.split()))
        """,
    "reference/sums/accepted/other.py": "def total(text): return sum(map(int, text.split()))",
    **{f"reference/sums/mistakes/{n}.py": f"# en: Look again.\n{c}" for n, c in MISTAKES.items()},
    **{f"submissions/{name}/sums.py": code for name, code in STUDENTS.items()},
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write(tmp_path_factory.mktemp("secrecy"), COURSE)


def assert_nowhere_in(files):
    assert [name for name, data in files.items() if MARKER.encode() in data] == []


def test_a_mistakes_bundle_holds_only_what_it_imports(course):
    loaded = load_course(course)
    with local_runner(loaded, Options(jobs=1)) as runner:
        answers = checked_answers(loaded, runner)
        [task] = answers.key.tasks
        found = [
            program
            for folder in ("mistakes", "accepted")
            for _, program in solutions(Reference.read(course, task.id), folder, task)
        ]
    imported = {"solution.py", "tools.py", "table.txt"}
    assert {program.entry: set(program.files) - {program.entry} for program in found} == {
        "alone.py": {"table.txt"},
        "importing.py": imported,
        "crashing.py": imported,
        "other.py": set(),
    }


def test_the_references_source_reaches_no_report(course):
    graded = grade_here(course, "--junit", course / "reports/junit.xml")
    assert {name: graded.parts(name)[0]["mistake"] for name in STUDENTS} == {n: n for n in MISTAKES}
    assert_nowhere_in(contents(graded.out) | {"terminal": graded.terminal.encode()})


def test_the_references_source_reaches_no_handout(course, tmp_path):
    grader_here("handout", tmp_path, "--course", course)
    write(tmp_path, {"sums.py": STUDENTS["crashing"]})
    done = grader_here("check", tmp_path, "--course", tmp_path)
    assert "known mistake: crashing" in done.output
    assert_nowhere_in(contents(tmp_path) | {"terminal": done.output.encode()})


def test_the_references_source_reaches_no_autograder(course, tmp_path):
    grader_here("gradescope", tmp_path / "autograder.zip", "--course", course)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert all(f'"{name}"'.encode() in archive.read("answer-key.json") for name in MISTAKES)
    assert_nowhere_in(contents(tmp_path))


def test_a_public_checker_takes_along_only_what_it_imports(tmp_path):
    yaml = DOUBLE_YAML.replace("    parts:", "    public_checker: true\n    parts:")
    files = {
        "checker.py": "from lib.util import equal\ndef fits(n, a, b): return equal(a, b)\n",
        "lib/__init__.py": "",
        "lib/util.py": "from .base import equal\n",
        "lib/base.py": "def equal(a, b): return a == b\n",
        "lib/model.py": f"# {MARKER}",
        "old/util.py": f"# {MARKER}",
    }
    more = {f"reference/double/{name}": text for name, text in files.items()}
    yaml = yaml.replace("        groups:", "        checker: fits\n        groups:")
    handout = tmp_path / "handout"
    grader_here("handout", handout, "--course", doubling(tmp_path / "course", {}, yaml, **more))
    [task] = read_key(handout / KEY_FILE).key.tasks
    assert set(task.checker.files) == {name for name in files if MARKER not in files[name]}


def test_a_mistake_gets_a_module_that_it_opens_by_name(tmp_path):
    yaml = DOUBLE_YAML.replace("cases: [{args: [4321]}]", "inputs: [{int: [1, 99]}]")
    mistake = {"reference/double/mistakes/thrice.py": OPENS_THE_REFERENCE}
    course = doubling(tmp_path, {"a": "def double(n): return 3 * n"}, yaml, **mistake)
    assert grade_here(course).parts("a")[0]["mistake"] == "thrice"
