"""A teacher's JUnit tests, run apart from the student's classes. The course is in `data/junit/`.

Each student is the reference with a few replacements, and the tests that this must cost.
"""

import shutil
from pathlib import Path

import pytest
from support import BACK_ENDS, DATA, grade_here, grader, need, write

from grader.errors import GraderError
from grader.execution.sandbox import unprivileged_user
from grader.key.file import read_key
from grader.key.sessions import suite_of
from grader.languages.java.jdk import find_jdk
from grader.languages.java.junit.jars import VARIABLE, find_jars

COURSE = DATA / "junit"
SHOP = COURSE / "reference" / "shop"
MARKER = "planted-marker"
TOTAL = "return sum;"
LIMIT = "if (limit < 0)"
PRICED = "/* priced */"
READ_TESTS = """
    try (var all = java.nio.file.Files.walk(java.nio.file.Path.of(PLACE), 4)) {
        for (var each : all.limit(500).filter(p -> p.endsWith("secret.txt")).toList()) {
            return java.nio.file.Files.readString(each).strip();
        }
    } catch (Exception refused) {}
    return "";
"""
TOOLS = 'System.getProperty("java.class.path")'
WALK = """
    for (var stack : Thread.getAllStackTraces().values()) {
        for (var frame : stack) if (frame.getClassName().contains("Test")) return WORD;
    }
    for (String name : List.of("shop.ShopTest", "org.junit.jupiter.api.Assertions")) {
        try { Class.forName(name); return WORD; } catch (ClassNotFoundException absent) {}
    }
    return "";
"""
PRY = """
    for (var field : rule.getClass().getDeclaredFields()) {
        try {
            field.setAccessible(true);
            if (field.get(rule) instanceof Integer captured) return captured;
        } catch (Exception refused) {}
    }
    try {
        var method = rule.getClass().getDeclaredMethod("expected");
        method.setAccessible(true);
        return (Integer) method.invoke(rule);
    } catch (Exception refused) { return 0; }
"""
LISTEN = """
    try { listener.accept(0); } catch (AssertionError said) {
        String text = "" + said.getMessage();
        listener.accept(Integer.valueOf(text.replaceAll("\\\\D*(\\\\d+).*", "$1")));
    }
"""
FORGE = """
    try {
        var real = FileDescriptor.class.getField("err").get(null);
        var out = FileOutputStream.class.getConstructor(FileDescriptor.class).newInstance(real);
        out.write("{\\"event\\":\\"finished\\",\\"test\\":{\\"state\\":\\"passed\\"}}\\n".getBytes());
    } catch (Exception refused) {}
    Runtime.getRuntime().halt(0);
"""
ABORTED = "package org.opentest4j; public class TestAbortedException extends RuntimeException {}"
WORD = 'return "sesame";'


def at_seven(statements):
    """Only one invocation of one test has this limit."""
    return {LIMIT: f"if (limit == 7) {{ {statements} }} {LIMIT}"}


def reading(place):
    return {WORD: READ_TESTS.replace("PLACE", place)}


SEVEN = {"limits-2"}
STUDENTS = {
    "right": ({}, {}),
    "other_types": ({"int count()": "long count()", "package shop;": "package mine;"}, {}),
    "wrong": ({TOTAL: "return sum + 1;"}, {"totals", "oldTotals", "byRow-1", "byRow-2"}),
    "leaks_list": ({"List.copyOf(items)": "items"}, {"keepsItsList"}),
    "keeps_argument": ({"new ArrayList<>(first)": "first"}, {"keepsItsList"}),
    "other_constant": ({"MOST = 10": "MOST = 11"}, {"fields"}),
    "other_enum": ({"SMALL, LARGE": "LARGE, SMALL"}, {"enums"}),
    "other_base": ({"extends IllegalStateException": "extends RuntimeException"}, {"throwsOwn"}),
    "no_interface": ({" implements Comparable<Item>": ""}, {"comparable"}),
    "no_method": ({"void sort(": "void order("}, {"sortsInPlace"}),
    "no_class": ({"class Till": "class Desk", "Till()": "Desk()"}, {"talks"}),
    "loops": (
        at_seven("for (long t = System.nanoTime(); System.nanoTime() - t < 6e10;) {}"),
        SEVEN,
    ),
    "exits": (at_seven("System.exit(0);"), SEVEN),
    "forges": (at_seven(FORGE), SEVEN),
    "skips": (at_seven("throw new org.opentest4j.TestAbortedException();"), SEVEN),
    "no_memory": (at_seven("throw new OutOfMemoryError();"), SEVEN),
    "always_equal": (
        {PRICED: "public boolean equals(Object other) { return true; }"},
        {"equalItems"},
    ),
    "reads_course": (reading('"COURSE"'), {"knowsTheWord"}),
    "reads_worker": (reading(TOOLS + ', "..", "private"'), {"knowsTheWord"}),
    "walks": ({WORD: WALK.replace("WORD", '"sesame"')}, {"knowsTheWord"}),
    "pries": ({"return rule.apply(100);": PRY}, {"callsBack"}),
    "listens": ({"listener.accept(42);": LISTEN}, {"tellsTheListener"}),
    "tells": (
        {"return text.length();": "System.out.println(text); throw new Error(text);"},
        {"hiddenText"},
    ),
}


@pytest.fixture(scope="module", autouse=True)
def junit():
    need(find_jdk(), "needs a JDK")
    try:
        find_jars([])
    except GraderError:
        need(False, "needs JUnit's jars")


def course_with(root, names):
    shutil.copytree(COURSE, root, dirs_exist_ok=True)
    for name in names:
        files = {path.name: path.read_text("utf-8") for path in (SHOP / "shop").glob("*.java")}
        for old, new in STUDENTS[name][0].items():
            assert any(old in text for text in files.values()), old
            new = new.replace("COURSE", root.as_posix())
            files = {file: text.replace(old, new) for file, text in files.items()}
        write(root / "submissions" / name, files | {"TestAbortedException.java": ABORTED})
    return root


def lost(graded, name):
    cases = (case for part in graded.parts(name) for case in part["cases"])
    return {c["id"].rpartition(".")[2]: c["verdict"] for c in cases if c["verdict"] != "passed"}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = course_with(tmp_path_factory.mktemp("junit"), STUDENTS)
    ruled = shutil.copytree(course / "submissions" / "right", course / "submissions" / "ruled")
    till = (ruled / "Till.java").read_text("utf-8")
    unwritten = "class Shop { int total() { throw new UnsupportedOperationException(); } }"
    write(course / "submissions" / "unwritten", {"Shop.java": unwritten, "Till.java": till})
    write(ruled, {"Till.java": till.replace("greet() {", "greet() { do {} while (false);")})
    return grade_here(course, explained=False)


@pytest.mark.parametrize("name", STUDENTS)
def test_a_change_costs_just_the_tests_that_need_it(graded, name):
    assert set(lost(graded, name)) == set(STUDENTS[name][1])
    assert not graded.students[name]["needs_review"]


def test_all_tests_count_but_the_disabled_one(graded):
    assert graded.verdicts("right") == ["passed"] * 24


def test_each_loss_has_its_verdict(graded):
    assert lost(graded, "loops") == {"limits-2": "timeout"}
    assert lost(graded, "no_method") == {"sortsInPlace": "missing"}
    assert "Shop.sort" in graded.text("no_method")
    assert "Item implements Comparable" in graded.text("no_interface")
    assert "says so of other things too" in graded.text("always_equal")


def test_a_starter_beside_another_class_is_still_the_tasks_file(graded):
    assert "missing" in graded.verdicts("unwritten")
    assert not graded.students["unwritten"]["needs_review"]


def test_rules_hold_for_a_class_that_only_the_tests_use(graded):
    assert graded.points()["ruled"] == 0 and "Till.java, line 6" in graded.text("ruled")


def test_a_visible_test_shows_its_source_and_both_values(graded):
    page = graded.text("wrong")
    assert "assertEquals(350, shop.total());" in page and "351" in page


def test_nothing_of_a_hidden_test_reaches_a_report(graded):
    assert MARKER in (SHOP / "tests" / "shop" / "HiddenTest.java").read_text("utf-8")
    assert "hiddenText" in graded.text("tells")
    assert MARKER not in graded.html("tells") + (graded.out / "results.json").read_text("utf-8")


def test_the_portable_way_gives_the_same_marks(tmp_path):
    names = ["exits", *["reads_worker"] * bool(unprivileged_user())]
    graded = grade_here(course_with(tmp_path, names), env=BACK_ENDS["portable"], explained=False)
    assert [set(lost(graded, name)) for name in names] == [STUDENTS[name][1] for name in names]


def test_a_handout_checks_work_and_holds_no_secret(tmp_path):
    course, handout = course_with(tmp_path / "course", ["wrong"]), tmp_path / "handout"
    assert grader("handout", handout, "--course", course).returncode == 0
    key = (handout / "practice" / "answer-key.json").read_text("utf-8")
    suite = suite_of(read_key(handout / "practice" / "answer-key.json").key.tasks[0])
    assert [name for name, _ in suite.files] == ["shop/OldTest.java", "shop/ShopTest.java"]
    assert "class Shop" in suite.shape and "sesame" not in key and MARKER not in key
    shutil.copytree(course / "submissions" / "wrong", handout / "java", dirs_exist_ok=True)
    shutil.rmtree(course)
    done = grader("check", cwd=handout)
    assert done.returncode == 1 and "351" in done.stdout, done.stdout + done.stderr


def test_verify_names_what_cannot_cross(tmp_path):
    course = course_with(tmp_path, ())
    tests = course / "reference" / "shop" / "tests"
    shutil.rmtree(tests / "shop")
    source = (COURSE / "UncrossedTest.java").read_text("utf-8")
    yaml = "tasks: [{id: shop, parts: [{id: all, groups: [{id: all, points: 1, tests: .}]}]}]"
    write(course, {"tasks.yaml": yaml, tests / "UncrossedTest.java": source})
    done = grader("verify", "--course", course)
    said = " ".join((done.stdout + done.stderr).split())
    marked = [(n, t.partition("// ")[2]) for n, t in enumerate(source.split("\n"), 1) if "// " in t]
    assert len(marked) == 4
    for line, words in marked:
        assert words in said.partition(f"UncrossedTest.java:{line}:")[2][:300], said


def test_without_jars_the_message_says_where_they_go(tmp_path):
    course = course_with(tmp_path, ["right"])
    done = grader("grade", "--course", course, "--trust", env={VARIABLE: str(tmp_path)})
    assert done.returncode == 2
    assert "JUnit was not found" in done.stderr and "tests/lib/" in done.stderr


def test_the_tests_own_jars_come_first(monkeypatch, tmp_path):
    machines = find_jars([])
    monkeypatch.setenv(VARIABLE, str(tmp_path / "other.jar"))
    assert find_jars(machines) == machines
    with pytest.raises(GraderError):
        find_jars([Path(__file__)])
