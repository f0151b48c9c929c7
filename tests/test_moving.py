"""`grader init --from` makes a course of a teacher's folder, in the layouts that are usual."""

import zipfile

import pytest
from support import grade_here, grader_here, snapshot, write

from grader import GraderError
from grader.course.load import read_course

RIGHT = "def double(n):\n    return 2 * n\n"
STUB = "def double(n):\n    pass\n"


def check_of(module, more=""):
    return f"from {module} import double\n{more}\ndef test_two():\n    assert double(2) == 4\n"


def moved(tmp_path, files, *options):
    source = write(tmp_path / "theirs", files)
    before = snapshot(source)
    done = grader_here("init", tmp_path / "course", "--from", source, *options)
    assert done.exit_code == 0 and snapshot(source) == before
    return tmp_path / "course", done.output


def held(course):
    return sorted(path.as_posix() for path in snapshot(course / "reference"))


def groups(course):
    loaded, problems = read_course(course)
    assert problems == []
    return [group for task in loaded.settings.tasks for group in task.parts[0].groups]


LAYOUTS = {
    "one folder": (
        {"a.py": RIGHT, "test_a.py": check_of("a"), "b.py": RIGHT, "b_test.py": check_of("b")},
        "a/solution.py a/tests/test_a.py b/solution.py b/tests/b_test.py",
    ),
    "src and tests": (
        {"src/a.py": RIGHT, "tests/test_it.py": check_of("a"), "tests/conftest.py": ""},
        "a/solution.py a/tests/conftest.py a/tests/test_it.py",
    ),
    "one name in each folder": (
        {
            f"{n}/{f}": t
            for n in "xy"
            for f, t in {"a.py": RIGHT, "tests.py": check_of("a")}.items()
        },
        "x/solution.py x/tests/a.py x/tests/tests.py y/solution.py y/tests/a.py y/tests/tests.py",
    ),
    "exercism": (
        {
            "a/a.py": STUB,
            "a/a_test.py": check_of("a"),
            "a/.meta/example.py": RIGHT,
            "a/.docs/instructions.md": "Double it.",
        },
        "a/solution.py a/starter/a.py a/statement.en.md a/tests/a_test.py",
    ),
    "solutions apart": (
        {"a/a.py": STUB, "a/test_a.py": check_of("a"), "solutions/a/a.py": RIGHT},
        "a/solution.py a/starter/a.py a/tests/test_a.py",
    ),
    "a near miss is no starter": (
        {"wrong/a.py": RIGHT + "#", "solution/a.py": RIGHT, "test_a.py": check_of("a")},
        "a/solution.py a/tests/test_a.py",
    ),
    "a module beside": (
        {"a.py": "import b\n" + RIGHT, "b.py": "", "test_a.py": check_of("a")},
        "a/b.py a/solution.py a/tests/test_a.py",
    ),
    "doctests only": (
        {
            "a.py": RIGHT
            + 'def half(n):\n    """\n    >>> half(4)\n    2\n    """\n    return n // 2'
        },
        "a/solution.py a/tests/docs/test_half.txt",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_becomes_a_course(layout, tmp_path):
    files, expected = LAYOUTS[layout]
    course, _ = moved(tmp_path, files)
    assert held(course) == expected.split()
    assert all("2 * n" in file.read_text() for file in course.glob("reference/*/solution.py"))
    assert groups(course)


def test_packages_helpers_data_and_doctests_work_after_the_move(tmp_path):
    reads = "from pathlib import Path\nassert (Path(__file__).parent / 'data/due.txt').exists()"
    files = {
        "one/src/pack/__init__.py": "",
        "one/src/pack/first.py": "def double(n):\n    return n * len(open('two.txt').read())\n",
        "one/two.txt": "12",
        "one/tests/helpers.py": "",
        "one/tests/data/due.txt": "4",
        "one/tests/test_first.py": check_of("pack.first", f"import tests.helpers\n{reads}"),
        "two/__init__.py": "",
        "two/second.py": RIGHT,
        "two/test_second.py": check_of(".second"),
        "ex 3/solution.py": RIGHT,
        "ex 3/test_solution.py": check_of("solution"),
        "four/fourth.py": 'def double(n):\n    """>>> double(2)\n    4"""\n    return 4\n',
        "notes.pdf": b"%PDF",
    }
    course, said = moved(tmp_path, files)
    assert "notes.pdf" in said.partition("Not carried over: ")[2]
    assert "first/files/two.txt" in held(course)
    for name, code in (("right", RIGHT), ("wrong", STUB + "1\n")):
        tasks = ("first", "second", "ex_3", "fourth")
        write(course / "submissions" / name, {f"{task}.py": code for task in tasks})
    assert grade_here(course).points() == {"right": 4, "wrong": 0}


def test_a_maven_project_becomes_a_task_for_each_tested_class(tmp_path):
    cart = "package shop; public class PriceList { Item first; int total() { return 7; } }"
    test = "package shop; class PriceListTest { @Test void adds() { Carts.of(new PriceList()); } }"
    files = {
        "pom.xml": "",
        "src/main/java/shop/PriceList.java": cart,
        "src/main/java/shop/Item.java": "package shop; record Item(int price) {}",
        "src/main/java/shop/Unused.java": "package shop; class Unused {}",
        "src/test/java/shop/PriceListTest.java": test,
        "src/test/java/shop/Carts.java": "package shop; class Carts {}",
        "src/test/resources/prices.csv": "",
    }
    course, said = moved(tmp_path, files)
    assert [name.removeprefix("price_list/") for name in held(course)] == [
        "Item.java",
        "PriceList.java",
        "tests/Carts.java",
        "tests/PriceListTest.java",
        "tests/resources/prices.csv",
    ]
    assert [group.tests for group in groups(course)] == [("PriceListTest.java",)]
    assert "Not carried over: pom.xml, src/main/java/shop/Unused.java." in said


AUTOGRADER = {
    "run_autograder": "cp /autograder/submission/calc.py /autograder/source/calc.py\n",
    "requirements.txt": "gradescope-utils\n",
    "run_tests.py": "JSONTestRunner(visibility='visible').run(suite)\n",
    "tests/test_calc.py": '''\
        import unittest
        from gradescope_utils.autograder_utils.decorators import *
        from gradescope_utils.autograder_utils.files import check_submitted_files
        from calc import double
        MANY = 4

        class Doubling(unittest.TestCase):
            @weight(MANY)
            @number("1.10")
            @visibility("after_due_date")
            def test_large(self):
                """Doubles 500"""
                self.assertEqual(double(500), 1000)

            @weight(0.5)
            @number("1.2")
            def test_small(self):
                """Doubles: 2"""
                self.assertEqual(double(2), 4)

            @partial_credit(3)
            def test_steps(self, set_score=None):
                set_score(3 if double(3) == 6 else 1)

            def test_files(self):
                self.assertEqual(check_submitted_files(["calc.py"]), [])

            @leaderboard("speed")
            def test_speed(self, set_leaderboard_value=None):
                set_leaderboard_value(1)
        ''',
}


def test_a_gradescope_zip_keeps_its_weights_numbers_and_visibility(tmp_path):
    source, course = write(tmp_path / "theirs", AUTOGRADER), tmp_path / "course"
    with zipfile.ZipFile(tmp_path / "autograder.zip", "w") as archive:
        for name in AUTOGRADER:
            archive.write(source / name, name)
    said = grader_here("init", course, "--from", tmp_path / "autograder.zip").output
    assert [(g.id, g.title, float(g.points), g.visible) for g in groups(course)] == [
        ("1.2", "1.2 Doubles: 2", 0.5, True),
        ("1.10", "1.10 test_large", 4, False),
        ("test_steps", None, 3, True),
        ("test_files", None, 0, True),
    ]
    assert "Save yours as reference/calc/solution.py" in said
    assert "test_calc.py:22: test_steps gave partial credit" in said
    assert "test_speed is in no group" in said
    files = {"reference/calc/solution.py": RIGHT, "submissions/right/calc.py": RIGHT}
    write(course, files | {"submissions/squares/calc.py": RIGHT.replace("2 *", "n *")})
    assert grade_here(course).points() == {"right": 7.5, "squares": 0.5}


def test_nothing_is_run_and_what_is_lacking_is_told_in_german(tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\nimport some_library\n"
    files = {"a.py": trap + RIGHT, "test_a.py": check_of("a", trap), "test_b.py": "\ndef test(:"}
    course, said = moved(tmp_path, files | {"conftest.py": trap}, "--lang", "de")
    assert not (tmp_path / "ran").exists()
    assert "Installieren Sie some_library" in said and "test_b.py:2: Das lässt sich" in said
    assert "lang: de\npackages: [some_library]\n" in (course / "tasks.yaml").read_text()


def test_a_files_name_says_whether_its_tests_are_visible(tmp_path):
    files = {"secret.py": RIGHT, "test_secret.py": check_of("secret")}
    course, _ = moved(tmp_path, files | {"test_secret_hidden.py": check_of("secret")})
    assert [group.visible for group in groups(course)] == [True, False]
    course, said = moved(tmp_path / "alone", files)
    assert [group.visible for group in groups(course)] == [False] and "`visible: true`" in said


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("nowhere", "does not exist"),
        ("a.py", "neither a folder nor a zip"),
        ("empty", "holds no tests"),
        (".", "tasks.yaml"),
    ],
)
def test_bad_input_is_told_and_nothing_is_written(source, cause, tmp_path):
    files = {
        "a.py": RIGHT,
        "test_a.py": check_of("a"),
        "empty/x.txt": "",
        "course/tasks.yaml": "mine",
    }
    before = snapshot(write(tmp_path, files))
    with pytest.raises(GraderError, match=cause):
        grader_here("init", tmp_path / "course", "--from", tmp_path / source)
    assert snapshot(tmp_path) == before
