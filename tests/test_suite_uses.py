"""A task with test files: its pages, mistakes and handout, and that its hidden tests stay so."""

import zipfile
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support import contents, grade_here, grader_here, write

from grader.course.load import read_course
from grader.execution.model import Outcome, Stop
from grader.execution.sessions import run_session
from grader.exports.protocol import Audience
from grader.exports.registry import EXPORTS
from grader.feedback.suites import is_beyond_chance
from grader.key.file import read_key
from grader.key.sessions import hurried
from grader.key.sessions import tests_of as cases_of
from grader.languages.registry import language_of
from grader.marks.digests import task_digest
from grader.results.store import load_run
from grader.wording import Wording

RIGHT = """\
RATE = 10

class Empty(ValueError):
    pass

def _QZXprivate(prices):
    return sum(prices)

def total(prices, discount=0):
    if not prices:
        raise Empty("no prices")
    return _QZXprivate(prices) - discount

def label(word):
    return word.upper()
"""
ADDS = RIGHT.replace("- discount", "+ discount").replace("_QZXprivate", "_sum")
OWN = RIGHT.replace("_QZXprivate", "_sum")
HOARDS = """
seen = []
def label(word):
    seen.append(word)
    print(seen)
    raise ValueError(seen)
"""
COURSE = {
    "tasks.yaml": """\
        limits: {time: 0.5}
        tasks:
          - id: shop
            parts:
              - id: cart
                groups:
                  - {id: basics, visible: true, points: 4, tests: test_basics.py}
                  - {id: mixed, visible: true, tests: "test_mixed.py::test_shown"}
                  - {id: leaning, visible: true, tests: test_leaning.py}
                  - {id: rest, points: 4, tests: [test_mixed.py, test_more.py]}
        """,
    "reference/shop/solution.py": RIGHT,
    "reference/shop/hints.en.md": "## cart\n1. Mind the sign.\n",
    "reference/shop/mistakes/adds_discount.py": "# en: A discount lowers the total.\n" + ADDS,
    "reference/shop/tests/conftest.py": """\
        import pytest
        from tables import FEW, MANY  # QZXcomment

        @pytest.fixture
        def few():
            return FEW

        @pytest.fixture
        def many():
            return MANY + ["QZXfixture"]
        """,
    "reference/shop/tests/tables.py": """\
        FEW = [3, 4]
        MANY = ["QZXtable"]
        MANY.append("QZXappended")
        """,
    "reference/shop/tests/data/plain.txt": "tea",
    "reference/shop/tests/data/QZXfile.txt": "QZXdata",
    "reference/shop/tests/test_basics.py": """\
        from pathlib import Path
        import pytest
        import shop

        @pytest.mark.parametrize("off", [1, 2])
        def test_discount(few, off):
            assert shop.total(few, off) == 7 - off

        def test_empty():
            with pytest.raises(shop.Empty):
                shop.total([])

        def test_label():
            assert shop.label((Path(__file__).parent / "data/plain.txt").read_text()) == "TEA"
        """,
    "reference/shop/tests/test_leaning.py": """\
        from shop import total
        from test_more import PRICE

        def test_leaning():
            assert total([PRICE]) == PRICE
        """,
    "reference/shop/tests/test_mixed.py": """\
        from shop import label

        def test_shown():
            assert label("a") == "A"

        def test_HIDDENname():
            assert label("QZXbeside") == "QZXBESIDE"
        """,
    "reference/shop/tests/test_more.py": """\
        from pathlib import Path
        import pytest
        from shop import RATE, label, total

        PRICE = 50

        @pytest.mark.parametrize("word", ["QZXparameter", "QZXother"])
        def test_HIDDENwords(word, many):
            data = (Path(__file__).parent / "data/QZXfile.txt").read_text()
            assert label(word + data + "".join(many)).isupper(), "QZXmessage"

        def test_HIDDENsum():
            assert total([PRICE], RATE) == 40  # QZXsource
        """,
    "submissions/right/shop.py": OWN,
    "submissions/adds/shop.py": ADDS,
    "submissions/doubles/shop.py": OWN.replace("- discount", "- 2 * discount"),
    "submissions/hoards/shop.py": OWN + HOARDS,
    "submissions/renamed/my_homework.py": OWN,
    "submissions/renamed/notes.py": "print('later')\n",
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    root = tmp_path_factory.mktemp("shop")
    course = write(root / "course", COURSE)
    run = grade_here(course, "--junit", course / "reports/junit.xml")
    said = grader_here("handout", root / "handout", "--course", course).output
    return SimpleNamespace(course=course, run=run, handout=root / "handout", said=said)


def marked(files, marker):
    """A wheel counts by its files, as its packed bytes may spell anything."""
    texts = {name: f"{name}{data}" for name, data in files.items() if str(name)[-4:] != ".whl"}
    return [name for name, text in texts.items() if marker in text]


def test_a_visible_test_shows_its_source_the_call_both_values_and_the_line(shop):
    text = shop.run.text("adds")
    assert "def test_discount(few, off): assert shop.total(few, off) == 7 - off" in text
    assert "total([3, 4], 1) Expected 6 Your answer 8" in text
    assert "shop.py, line 9" in text
    junit = (shop.course / "reports/junit.xml").read_text()
    assert "def test_discount(few, off)" in junit and "Hidden test: test_HIDDENsum." in junit


def test_a_hidden_test_shows_only_its_name(shop):
    assert "Hidden tests: test_HIDDENname, test_HIDDENwords." in shop.run.text("hoards")
    files, run = contents(shop.run.out), load_run(shop.run.out)
    for export in EXPORTS:
        for student in run.students:
            alone = replace(run, students=(student,))
            files[export.file, student.id] = export.write(alone, Audience(Wording("en")))
    assert marked(files | {"terminal": shop.run.terminal}, "QZX") == []


def test_what_is_handed_over_while_loading_reaches_no_visible_test(tmp_path):
    files = {
        "tasks.yaml": """\
            limits: {time: 0.3}
            tasks:
              - id: shop
                parts:
                  - id: cart
                    groups:
                      - {id: shown, visible: true, tests: "test_it.py::test_shown"}
                      - {id: rest, tests: test_it.py}
            """,
        "reference/shop/solution.py": RIGHT,
        "reference/shop/tests/test_it.py": """\
            from shop import label
            EARLY = label("QZXearly")
            def test_shown():
                assert label("a") == "A"
            def test_early():
                assert EARLY == "QZXEARLY"
            """,
    }
    ends = {"returns": "return seen", "raises": "raise ValueError(seen)"}
    ends["loops"] = "for _ in range(10**9): pass"
    for name, end in ends.items():
        files[f"submissions/{name}/shop.py"] = f"""\
            seen = []
            def label(word):
                seen.append(word)
                print(seen, flush=True)
                if len(seen) == 1:
                    return word.upper()
                {end}
            """
    run = grade_here(write(tmp_path, files))
    assert [run.verdicts(name)[0] for name in ends] == ["wrong_answer", "error", "timeout"]
    assert all("def test_shown" in run.text(name) for name in ends)
    assert marked(contents(run.out), "QZX") == []


def test_a_mistake_is_named_only_if_the_tests_fail_as_for_it(shop):
    mistakes = {name: shop.run.parts(name)[0]["mistake"] for name in ("adds", "doubles", "hoards")}
    assert mistakes == {"adds": "adds_discount", "doubles": None, "hoards": None}
    assert shop.run.verdicts("adds") == shop.run.verdicts("doubles")
    assert "A discount lowers the total." in shop.run.text("adds")
    assert "Mind the sign." in shop.run.text("doubles")


@pytest.mark.parametrize(
    ("answers", "is_telling"),
    [
        (["right", "=a 1"], False),
        (["right", "! 1", "! 2"], False),
        (["right", "=a 1", "! 2"], True),
        (["right", "! 1", "! 2", "! 3"], True),
        (["! 1", "! 2", "! 3", "! 4"], False),
        (["=a 1", "=a 2", "=a 3"], False),
        (["=a 1", "=b 2"], True),
        (["right", "=a 1", "=b 2", None], False),
    ],
)
def test_few_or_bland_failures_may_be_chance(answers, is_telling):
    assert is_beyond_chance(answers) is is_telling


def test_a_file_under_another_name_is_known_by_what_the_tests_ask_for(shop):
    assert shop.run.points()["renamed"] == 10
    assert not shop.run.students["renamed"]["needs_review"]


def test_a_handout_holds_nothing_of_a_hidden_test(shop):
    files = contents(shop.handout)
    assert marked(files, "QZX") == marked(files, "HIDDENname") == marked(files, "HIDDENsum") == []
    [task] = read_key(shop.handout / "practice/answer-key.json").key.tasks
    [session] = {case.run.session for case in cases_of(task)}
    held = ["conftest.py", "data/plain.txt", "tables.py", "test_basics.py"]
    assert [name for name, _ in session.suite.files] == held
    assert "tests/test_mixed.py are left out" in shop.said
    assert "test_leaning.py::test_leaning is left out" in shop.said


def test_a_handout_has_a_starter_and_runs_its_visible_tests(shop):
    starter = (shop.handout / "shop.py").read_text()
    assert starter.split("\n\n\n") == [
        "RATE = None",
        "class Empty(ValueError):\n    pass",
        "def total(prices, discount=0):\n    raise NotImplementedError",
        "def label(word):\n    raise NotImplementedError\n",
    ]
    for student, status in (("right", 0), ("adds", 1)):
        done = grader_here("check", shop.course / "submissions" / student, "--course", shop.handout)
        assert done.exit_code == status, done.output
    assert "A discount lowers the total." in done.output and "def test_discount" in done.output


def test_a_self_check_gives_up_at_the_first_timeout(shop):
    [task] = read_key(shop.handout / "practice/answer-key.json").key.tasks
    tried = []

    def attempt(tests):
        for test in tests:
            tried.append(test)
            yield Outcome(Stop.ENDED if len(tried) == 1 else Stop.TIME)
            if len(tried) > 1:
                return

    run_session(cases_of(hurried(task))[0].run.session, attempt)
    assert len(tried) == 2 < len(cases_of(task))


def test_check_in_the_full_course_shows_no_hidden_test(shop):
    work = shop.course / "submissions/hoards"
    done = grader_here("check", work, "--course", shop.course, "--trust")
    assert done.exit_code == 1 and "test_HIDDENwords" in done.output
    assert "QZX" not in done.output


def test_a_key_holds_each_test_file_once(shop, tmp_path):
    grader_here("gradescope", tmp_path / "a.zip", "--course", shop.course)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        key = archive.read("answer-key.json").decode()
    assert key.count('"conftest.py"') == 1


def test_a_change_to_any_test_file_changes_the_tasks_digest(tmp_path):
    digests = set()
    for name in ("hints.de.md", "statement.en.md", "tests/test_more.py", "tests/data/page.md"):
        course, _ = read_course(write(tmp_path, COURSE | {f"reference/shop/{name}": "changed"}))
        digests.add(task_digest(course, course.settings.tasks[0]))
    assert len(digests) == 3


def test_helpers_keep_what_acts_by_itself():
    conftest = b"""
import sys, pytest
sys.setrecursionlimit(5000)
pytest_plugins = ["more"]
BY_NAME = {}
BY_NAME["a"] = "secret"
for word in ["secret"]:
    BY_NAME[word] = 1
@pytest.fixture(autouse=True)
def always(): pass
@pytest.fixture(name="basket")
def made(): pass
def pytest_configure(config): pass
def unused(): return "secret"
"""
    files = {"conftest.py": conftest, "test_a.py": b"def test_a(basket): pass", "more.py": b""}
    kept = language_of("a.py").suites.needed(files | {"sub/conftest.py": b""}, ["test_a.py"])
    assert kept.keys() == files.keys() and b"secret" not in kept["conftest.py"]
    for word in (b"setrecursionlimit", b"always", b"made", b"pytest_configure", b"import sys"):
        assert word in kept["conftest.py"]


def test_java_is_cut_to_its_signatures_and_to_what_tests_need():
    suites = language_of("A.java").suites
    solution = """public class Cart { /** secret */ static final int MOST = 99; private int secret;
        public Cart(int size) { secret = size; }
        int total() { return secret(); } private int secret() { return 99; } }"""
    starter = suites.starter(solution, {"Cart", "total", "MOST"})
    assert "secret" not in starter and "99" not in starter
    assert all(each in starter for each in ("int MOST = 0;", "Cart(int size)", "int total()"))
    files = {
        "CartTest.java": b"class CartTest { int few = Carts.few(); }",
        "Carts.java": b"""class Carts { static int ONE = 1; static String WORD = "secret";
            static int few() { return ONE; } // secret
            static String many() { return WORD; } }""",
        "Others.java": b"class Others {}",
    }
    kept = suites.needed(files, ["CartTest.java"])
    assert list(kept) == ["CartTest.java", "Carts.java"]
    assert b"secret" not in kept["Carts.java"] and b"ONE = 1" in kept["Carts.java"]
