"""The example course that has notebooks, tables, command lines, iterators and students' tests."""

import shutil

import pytest
from support import ROOT, contents, grade, grade_here, grader_here, write

POINTS = {"weather": 0.25, "head": 2.33, "sequences": 0, "vectors": 2.6, "stock": 4.93}
SAID = {
    "en": [
        "cell 3, line 1",
        "another exit status",
        "another message",
        "goes on where it should end",
        "operator <",
        "the mistake ignores_sold_out",
    ],
    "de": [
        "Zelle 3, Zeile 1",
        "anderen Exit-Status",
        "anderen Meldung",
        "läuft weiter",
        "Operator <",
        "dem Fehler ignores_sold_out",
    ],
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("second") / "course"
    left_out = shutil.ignore_patterns(".grader", "reports")
    return shutil.copytree(ROOT / "examples/second-term", folder, ignore=left_out)


def marks(graded, student):
    return {task["id"]: round(task["points"], 2) for task in graded.students[student]["tasks"]}


@pytest.mark.parametrize("lang", SAID)
def test_the_made_up_students_get_their_marks_and_reasons(course, lang):
    graded = grade_here(course, "--lang", lang)
    assert (graded.points()["right"], marks(graded, "wrong")) == (30, POINTS)
    assert not any(each["review"] for each in graded.students.values())
    assert [each for each in SAID[lang] if each not in graded.text("wrong")] == []
    parts = {part["id"]: part for part in graded.parts("wrong")}
    assert len(parts["city_means"]["counterexample"]["args"][0]["$table"]["rows"]) == 1
    assert "<del>1</del> <ins>0</ins>" in graded.html("wrong")
    lost = [name for name, part in parts.items() if part["points"] < part["max_points"]]
    assert [name for name in lost if not parts[name]["counterexample"]] == ["smoothed", "testing"]


def test_a_machine_without_confinement_gives_the_same_marks(course, tmp_path):
    copy = shutil.copytree(course, tmp_path / "course", ignore=shutil.ignore_patterns(".grader"))
    text = (copy / "tasks.yaml").read_text()
    without_tables = (
        text[: text.index("packages:")] + "tasks:\n" + text[text.index("  - id: head") :]
    )
    write(copy, {"tasks.yaml": without_tables})
    graded = grade(copy, env={"PYTHONPATH": str(ROOT / "tests/data/no_unix")}, explained=False)
    assert (graded.points()["right"], {"weather": 0.25} | marks(graded, "wrong")) == (24, POINTS)


def test_its_handout_checks_each_task_and_holds_no_solution(course, tmp_path):
    assert grader_here("handout", tmp_path, "--course", course).exit_code == 0
    held = b"\n".join(contents(tmp_path).values())
    assert b"stock.get(item, 0)" not in held and b"wanted - set(stock)" not in held
    assert grader_here("check", tmp_path, "--course", tmp_path).output.count("not begun") == 5
    right = grader_here("check", course / "submissions/right", "--course", tmp_path)
    assert right.exit_code == 0 and "only on your own solution" in right.output
    wrong = grader_here("check", course / "submissions/wrong", "--course", tmp_path).output
    assert all(f"({name})" in wrong for name in ("counts_gaps", "always_succeeds"))


def test_a_check_objects_to_tests_of_the_students_own_helper(course, tmp_path):
    assert grader_here("handout", tmp_path, "--course", course).exit_code == 0
    right = (course / "submissions/right/stock.py").read_text()
    tests = "import stock\ndef test_it(): assert stock.helper()"
    write(tmp_path, {"stock.py": right + "def helper(): return 1", "test_stock.py": tests})
    done = grader_here("check", "stock", "--course", tmp_path)
    assert done.exit_code == 1 and "`helper`, which only your own solution has" in done.output


def test_the_teacher_can_choose_between_two_files_of_tests(tmp_path):
    part = "{id: f, groups: [{id: g, cases: [{args: []}]}]}, {id: t, student_tests: true}"
    files = {
        "tasks.yaml": f"tasks: [{{id: one, parts: [{part}]}}]",
        "overrides.yaml": "ada: {file: {one: test_one2.py}}",
        "reference/one/solution.py": "def f(): return 1",
        "reference/one/mistakes/two.py": "def f(): return 2",
        "submissions/ada/one.py": "def f(): return 1",
        "submissions/ada/test_one.py": "import one\ndef test_it(): assert one.f()",
        "submissions/ada/test_one2.py": "import one\ndef test_it(): assert one.f() == 1",
    }
    ada = grade_here(write(tmp_path, files)).students["ada"]
    assert (ada["points"], ada["review"]) == (2, [])
