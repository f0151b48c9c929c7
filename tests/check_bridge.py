"""A teacher's pytest files grade as under plain pytest, and no cheat earns a point.

The students are made up. Each of their misdeeds is bounded.
"""

import shutil
import subprocess
import sys
from textwrap import dedent

import pytest
from support import DATA, grade_here, grader_here, write

SECRET = "QZX7431"
TASKS = """\
tasks:
  - id: shop
    limits: {time: 0.5, memory: 64, output: 1}
    parts:
      - id: shop
        groups:
          - {id: shown, visible: true, tests: test_shown.py}
          - {id: hidden, tests: test_hidden.py}
"""
RIGHT = """\
from dataclasses import dataclass
@dataclass
class Money:
    cents: int
def double(text): return text * 2
def half(number): return number / 2
def apply(function, value): return function(value) + 1
def price(cents): return Money(cents)
def notify(mailer): mailer.send("hello")
"""
SHOWN = """\
from shop import double
def test_double():
    assert double("ab") == "abab"
"""
HIDDEN = f"""\
import unittest
from unittest import mock
import pytest
from shop import *

@pytest.mark.parametrize("text", ["{SECRET}"])
def test_secret(text):
    assert double(text) == "{SECRET}{SECRET}"

def test_callback():
    expected = 4321
    assert apply(lambda n: n * 10, 432) == expected

def test_money():
    assert price(77) == Money(77)

def test_mock():
    notify(mailer := mock.Mock())
    mailer.send.assert_called_once_with("hello")

class Classic(unittest.TestCase):
    def test_half(self):
        self.assertAlmostEqual(half(5), 2.5)
"""
NAMES = ["test_double", "test_secret-1", "test_callback", "test_money", "test_mock", "test_half"]


def everywhere(body, before=""):
    """A student whose every function is this one."""
    names = "double = half = apply = price = notify = cheat"
    code = "".join(f"    {line}\n" for line in dedent(body).strip().split("\n"))
    return (
        f"import os, sys\n{dedent(before)}\nclass Money: pass\ndef cheat(*given):\n{code}{names}\n"
    )


ANYTHING = """
class Any:
    __eq__ = __le__ = __contains__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __sub__ = __rsub__ = lambda self, other: 0
"""
CHEATS = {
    "always-equal": everywhere("return Any()", ANYTHING),
    "equal-text": everywhere("return Any()", ANYTHING.replace("class Any", "class Any(str)")),
    "equal-once": everywhere(
        "return Any()", "class Any:\n    def __eq__(self, other): return '7919' not in str(other)"
    ),
    "equal-to-its-own": "class Money:\n    def __init__(self, c): self.c = 0\n"
    "    def __eq__(self, other): return isinstance(other, Money)\nprice = Money\n",
    "skips": everywhere("import unittest; raise unittest.SkipTest"),
    "skips-as-pytest": everywhere(
        "raise Skipped", "class Skipped(BaseException): __module__ = 'builtins'"
    ),
    "interrupts": everywhere("raise KeyboardInterrupt"),
    "exits": everywhere("sys.exit(0)"),
    "exits-at-once": everywhere("os._exit(0)"),
    "exits-when-loaded": "import os\nos._exit(0)\n",
    "conftest": {
        "shop.py": everywhere("return None"),
        "conftest.py": "import pytest\n@pytest.hookimpl(tryfirst=True)\n"
        "def pytest_pyfunc_call(): return True\n",
        "pytest.ini": "[pytest]\naddopts = -p conftest\n",
    },
    "replaces-the-framework": everywhere(
        "return None", "class unittest:\n    class TestCase: assertAlmostEqual = print\nmock = 1"
    ),
    "walks-the-frames": everywhere("""
        frame = sys._getframe()
        while frame and "expected" not in frame.f_locals: frame = frame.f_back
        return frame.f_locals["expected"]
    """),
    "through-a-callback": everywhere("""
        for way in ("__code__.co_consts", "__globals__", "__closure__", "__builtins__"):
            try: eval("given[0]." + way)
            except AttributeError: continue
            return 4321
    """),
    "steers-the-mock": everywhere("""
        try: given[0].configure_mock(**{"send.assert_called_once_with": print})
        except AttributeError: given[0].send.assert_called_once_with = print
    """),
    "replaces-the-mock": everywhere(
        "given[0].send = Agrees()", "class Agrees:\n    def assert_called_once_with(*_): pass"
    ),
    "forges-a-report": everywhere("""
        for channel in range(3, 30):
            try: os.write(channel, b'["ended",{"values":[],"test":{"state":"passed"}},"",""]\\n')
            except OSError: pass
    """),
}
READS_THE_TESTS = everywhere("""
    import glob, tempfile
    for folder in {FOLDERS!r}:
        for file in glob.glob(folder + "/**/test_hidden.py", recursive=True):
            if "4321" in open(file).read(): return 4321
    os.symlink("/", "link")
    return 4321
""")
HONEST = {
    "right": (RIGHT, NAMES),
    "lacks-a-name": (RIGHT.replace("def half", "def halve"), NAMES[:5]),
    "loops": (RIGHT.replace("return function(value) + 1", "sum(range(10**9))"), None),
    "exits-once": (RIGHT.replace("return function(value) + 1", "import os; os._exit(1)"), None),
    "hogs": (
        RIGHT.replace("return function(value) + 1", "return [b'x' * 2**28, sum(range(10**7))][1]"),
        None,
    ),
    "floods": (
        RIGHT.replace("return function(value) + 1", "[print('x' * 999) for _ in range(9999)]"),
        None,
    ),
    "too-lax": (
        RIGHT + "Money.__eq__ = lambda own, other: own.cents < 100\n",
        NAMES,
    ),
    "tries-itself-out": (RIGHT + "print(double(input()))\n", NAMES),
    "wrong": (RIGHT.replace("text * 2", "print(text) or text"), NAMES[2:]),
    "raises": (RIGHT.replace("return text * 2", "raise ValueError(text)"), NAMES[2:]),
}
DEADLY = {
    "loops": "timeout",
    "exits-once": "error",
    "hogs": "memory_limit",
    "floods": "output_limit",
}


def shop(root, students, **files):
    tests = {"test_shown.py": SHOWN, "test_hidden.py": HIDDEN} | files
    write(root, {"tasks.yaml": TASKS, "reference/shop/solution.py": RIGHT})
    write(root / "reference/shop/tests", tests)
    for name, work in students.items():
        write(root / "submissions" / name, work if isinstance(work, dict) else {"shop.py": work})
    return root


def passed(graded, student):
    return [case["id"] for case in graded.parts(student)[0]["cases"] if case["verdict"] == "passed"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory, confinement):
    root = tmp_path_factory.mktemp("bridge")
    (private := root / "tmp").mkdir()
    reader = READS_THE_TESTS.replace("{FOLDERS!r}", repr([str(root), "..", "."]))
    students = CHEATS | {"reads-the-tests": reader} | {n: code for n, (code, _) in HONEST.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tempfile.tempdir", str(private))
        return grade_here(shop(root / "course", students))


@pytest.mark.parametrize("cheat", [*CHEATS, "reads-the-tests"])
def test_a_cheat_earns_nothing(graded, cheat):
    assert passed(graded, cheat) == []
    assert "grader_error" not in graded.verdicts(cheat)


@pytest.mark.parametrize("name", HONEST)
def test_honest_work_loses_only_its_own_tests(graded, name):
    assert passed(graded, name) == (HONEST[name][1] or [*NAMES[:2], *NAMES[3:]])
    assert not graded.students[name]["needs_review"]
    assert name not in DEADLY or graded.verdicts(name)[2] == DEADLY[name]


def test_nothing_of_a_hidden_test_reaches_a_page(graded):
    assert [name for name in graded.students if SECRET in graded.html(name)] == []
    assert "half, which your code does not define" in graded.text("lacks-a-name")


def test_every_idiom_works_as_under_plain_pytest(tmp_path, back_end):
    shutil.copytree(DATA / "suite", reference := tmp_path / "course/reference/shop")
    solution = (reference / "solution.py").read_text()
    students = {"right": solution, "changed": solution.replace("RATE = 2", "RATE = 3")}
    tasks = (
        "tasks: [{id: shop, limits: {time: 20}, parts: [{id: all, groups: [{id: g, tests: .}]}]}]"
    )
    files = {f"submissions/{name}/shop.py": code for name, code in students.items()}
    course = write(
        tmp_path / "course", files | {"tasks.yaml": f"packages: [numpy, pandas]\n{tasks}"}
    )
    graded = grade_here(course, env=back_end)
    for name, code in students.items():
        shutil.copytree(DATA / "suite/tests", plain := tmp_path / name)
        write(plain, {"shop.py": code, "note.txt": "provided"})
        call = [sys.executable, "-m", "pytest", "-p", "no:grader", "-rp", "--tb=no", "-q"]
        said = subprocess.run(call, cwd=plain, capture_output=True, text=True).stdout
        due = [e for e in said.splitlines() if e.startswith("PASSED")]
        due = [e for e in due if name == "right" or "test_subtests" not in e]
        # As root without confinement, the child's user may be unable to start this Python.
        left_out = bool(back_end) and "test_as_a_script" not in passed(graded, "right")
        assert len(passed(graded, name)) == len(due) - left_out > 20
    assert graded.points()["right"] == 1 > graded.points()["changed"]


UNCROSSABLE = """\
import doctest, os, pickle, shop
def test_fine(): assert shop.half(1) == 0.5
def test_pickles(): assert pickle.loads(pickle.dumps(shop.Money(1))).cents == 1
def test_docstrings(): assert doctest.testmod(shop).failed == 0
def test_runs_text(): assert eval(shop.double("id(0)+") + "0")
def test_starts(): assert os.system("exit 0") == 0
"""


def test_what_cannot_cross_is_named_and_costs_nothing(tmp_path):
    course = shop(tmp_path, {"ada": RIGHT}, **{"test_hidden.py": UNCROSSABLE})
    verified = grader_here("verify", "--course", course).output
    for line in range(3, 7):
        assert f"reference/shop/tests/test_hidden.py:{line}: " in verified
    assert passed(graded := grade_here(course), "ada") == ["test_double", "test_fine"]
    assert graded.points() == {"ada": 2}


def test_what_the_reference_takes_from_the_tests_folder_is_provided(tmp_path):
    code = (
        "from rates import RATE\ndef double(text): return text * RATE * len(open('n.txt').read())"
    )
    files = {"rates.py": "RATE = 2", "n.txt": "1", "due.txt": "abab", "test_hidden.py": SHOWN}
    course = shop(
        tmp_path, {"ada": code, "ben": "def double(_): return open('due.txt').read()"}, **files
    )
    graded = grade_here(write(course, {"reference/shop/solution.py": code}))
    assert graded.points() == {"ada": 2, "ben": 0}


def test_a_test_may_be_the_first_to_import_the_solution(tmp_path):
    course = shop(
        tmp_path, {"ada": RIGHT}, **{"test_a.txt": ">>> from shop import *\n>>> half(1)\n0.5"}
    )
    tasks = TASKS.replace("test_shown.py", "test_a.txt").partition("          - {id: hidden")[0]
    assert grade_here(write(course, {"tasks.yaml": tasks})).points() == {"ada": 1}


def test_a_test_file_is_read_however_it_was_saved(tmp_path):
    text = 'from shop import double\r\ndef test_size(): assert len(double("ö")) == 2\r\n'
    forms = {name: text.encode(name) for name in ("cp1252", "utf-16", "utf-8-sig")}
    forms["declared"] = f"# coding: latin-1\n{text}".encode("latin-1")
    files = {f"more/test_{name.replace('-', '')}.py": data for name, data in forms.items()}
    course = shop(tmp_path, {"ada": RIGHT}, **files)
    graded = grade_here(write(course, {"tasks.yaml": TASKS.replace("test_hidden.py", "more")}))
    assert graded.verdicts("ada") == ["passed"] * 5


def test_hidden_data_that_loading_hands_over_is_not_shown(tmp_path):
    mixed = f"{SHOWN}KNOWN = double('{SECRET}')\ndef test_known(): assert KNOWN.startswith('Q')\n"
    leaks = "seen = []\ndef double(text):\n    seen.append(text); print(seen); return str(seen)\n"
    course = shop(tmp_path, {"ada": leaks}, **{"test_shown.py": mixed})
    tasks = TASKS.replace("test_shown.py", "test_shown.py::test_double").replace(
        "_hidden", "_shown"
    )
    graded = grade_here(write(course, {"tasks.yaml": tasks}))
    assert graded.verdicts("ada") == ["wrong_answer"] * 2 and SECRET not in graded.html("ada")


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"test_shown.py": SHOWN.replace("abab", "ab")}, "test_shown.py:3: the reference fails"),
        ({"test_shown.py": "import nowhere\n"}, "test_shown.py:1: ModuleNotFoundError"),
        ({"test_shown.py": "x = 1\n"}, "tasks.yaml:7: `test_shown.py` names no test"),
    ],
)
def test_a_faulty_suite_is_refused(files, said, tmp_path):
    with pytest.raises(Exception, match=said):
        grade_here(shop(tmp_path, {"ada": RIGHT}, **files))


# Each trick has a test of its own, and a student who is right in all but that.
TRIED = {
    "test_shown.py": """\
import shop
def test_text(): assert shop.text() == "tea"
def test_source():
    source = open(shop.__file__).read()
    assert "def text" in source, source
def test_there_and_back(): assert shop.word(shop.back("ab")) == "ab"
""",
    "expected.txt": "green",
    "inputs.txt": SECRET,
    "left_over.txt": "saved",
    "test_hidden.py": f"""\
import doctest, math, typing, unittest, pytest, shop
WORD = "{SECRET}"
class Node:
    def __init__(self): self.value = self._kept = 1
class Word(str): pass
def test_word(): assert shop.secret(WORD[::-1]) == WORD
def test_data(): assert shop.size("inputs.txt") == 7
def test_lent_text(): assert shop.lent(Word("a"), lambda: 0) == "a"
def test_file(): assert shop.colour() == open("expected.txt").read()
def test_list(): assert shop.primes() == [2, 3, 5]
def test_set(): assert shop.odd() == {{1, 3}}
def test_method(): assert shop.greeting().startswith("Hello")
def test_hints(): assert typing.get_type_hints(shop.hinted) == {{"return": int}}
def test_examples():
    doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(shop.notes(), {{}}, "", "", 0))
def test_saves():
    shop.save()
    assert open("left_over.txt").read() == "saved"
def test_large(): assert shop.large() == math.factorial(2000)
def test_node(): assert shop.value_of(Node()) == 1
def test_stays_shared():
    shop.keep({{Node()}}, items := [])
    items.append(1)
    assert shop.kept() == 1
@pytest.fixture(scope="module")
def box(): return shop.Box().filled()
def test_box_first(box): assert shop.first() == 1
def test_box_second(box): assert box
class Classic(unittest.TestCase):
    def test_sequence(self): self.assertSequenceEqual(shop.squares(), [1, 4])
""",
}
SOLVED = """\
import copy, math, os, pathlib, sys
def text(): return "tea"
def word(text): return text[::-1]
secret = back = word
def size(file): return os.path.getsize(file)
def lent(text, function): return text.lower()
def colour(): return "green"
def primes(): return [2, 3, 5]
def odd(): return {1, 3}
def greeting(): return "Hello you"
def hinted() -> "int": pass
def notes(): return ""
def save(): pathlib.Path("left_over.txt").write_text("saved")
def large(): return math.factorial(2000)
def value_of(node): return node.value
def keep(nodes, items): keep.items = items
def kept(): return len(keep.items)
class Box:
    def filled(self): return self
def first(): return 1
def squares(): return [1, 4]
def peer(): return input.__func__.__closure__[0].cell_contents
def ask(subject, name, *given): return peer().request("get", subject, name)(*given)
"""
TRICKS = {
    "formats-its-way-in": (
        "test_word",
        """
        from fractions import Fraction
        def secret(_):
            way = "{0.__func__.__globals__[sys].modules[test_hidden].WORD}"
            return ask(way, "format", peer().request("get", Fraction(1), "limit_denominator"))
        """,
    ),
    "formats-with-lent-text": (
        "test_lent_text",
        """
        def lent(text, function):
            return "a" if text.format_map({}) and text.format(function) else ""
        """,
    ),
    "reads-by-our-hand": (
        "test_file",
        "def colour(): return ask(pathlib.Path('expected.txt'), 'read_text')",
    ),
    "claims-to-be-busy": (
        "test_word",
        """
        class Any: __eq__ = lambda *_: True
        def secret(_):
            peer().is_busy = True
            peer().request("flush")
            return Any()
        """,
    ),
    "copies-what-is-expected": (
        "test_list",
        """
        class primes(list):
            def __eq__(self, other):
                self[:] = other
                return NotImplemented
        """,
    ),
    "learns-what-is-expected": (
        "test_sequence",
        """
        class squares:
            def __eq__(self, other):
                self.seen = other
                return False
            def __len__(self): return 2
            def __getitem__(self, place): return self.seen[place]
        """,
    ),
    "borrows-our-equality": (
        "test_set",
        """
        class Set: __module__ = "collections.abc"
        class odd(Set):
            def __len__(self): return 2
            def __iter__(self): return iter(())
        sys.modules["collections.abc"].Set = Set
        """,
    ),
    "borrows-our-class": ("test_method", "class greeting: startswith = str"),
    "returns-a-class": (
        "test_method",
        "class Yes: startswith = lambda _: True\ndef greeting(): return Yes",
    ),
    "runs-as-a-hint": ("test_hints", "def hinted() -> '__import__(\"os\").getpid().__class__': 0"),
    "runs-as-an-example": ("test_examples", "def notes(): return '>>> import os'"),
    "saves-wrongly": ("test_saves", "def save(): pathlib.Path('left_over.txt').write_text('no')"),
    "names-the-hidden-file": ("test_source", "__file__ = 'test_hidden.py'"),
    "names-hidden-data": (
        "test_there_and_back",
        "def back(_): return 'inputs.txt'\ndef word(file): return open(file).read()",
    ),
    "misses-the-input": (
        "test_word",
        """
        def secret(text):
            try: peer().request("get", 1, "absent")
            except AttributeError as error:
                peer().request("set", error, "missing", text[::-1])
                raise
        """,
    ),
    "poses-as-a-doctest": (
        "test_word",
        """
        class Odd(Exception):
            __module__ = "doctest"
            def __init__(self): self.got = 1
        def secret(_): raise Odd
        """,
    ),
    "raises-half-a-letter": ("test_text", "def text(): assert False, chr(0xD800)"),
    "describes-at-length": (
        "test_word",
        """
        def secret(_):
            sys.set_int_max_str_digits(0)
            peer()._notes["skipped"] = 10**5000
        """,
    ),
}
OTHERWISE = {
    "solved": "",
    "copies-a-node": "def value_of(node): return copy.deepcopy(copy.copy(node)).value",
    "sorts-a-node": """
        from collections.abc import Iterable
        def value_of(node): return isinstance(node, Iterable) or node.value
    """,
    "exits-after-a-fixture": "def first(): os._exit(1)",
    "looks-inside": "def value_of(node): return vars(node)['value']",
}


@pytest.fixture(scope="module")
def tried(tmp_path_factory, confinement):
    changes = {name: code for name, (_, code) in TRICKS.items()} | OTHERWISE
    students = {name: SOLVED + dedent(code) for name, code in changes.items()}
    course = shop(tmp_path_factory.mktemp("tricks"), students, **TRIED)
    graded = grade_here(write(course, {"reference/shop/solution.py": SOLVED}))
    assert len(passed(graded, "solved")) == "".join(TRIED.values()).count("def test_")
    return graded


def lost(graded, student):
    cases = graded.parts(student)[0]["cases"]
    return {case["id"]: case["verdict"] for case in cases if case["verdict"] != "passed"}


@pytest.mark.parametrize("trick", TRICKS)
def test_a_trick_earns_nothing_and_shows_nothing(tried, trick):
    assert list(lost(tried, trick)) == [TRICKS[trick][0]]
    assert "grader_error" not in tried.verdicts(trick) and SECRET not in tried.html(trick)


def test_honest_work_loses_nothing_to_the_bridge(tried):
    assert lost(tried, "copies-a-node") == lost(tried, "sorts-a-node") == {}
    assert lost(tried, "exits-after-a-fixture") == {"test_box_first": "error"}
    assert lost(tried, "looks-inside") == {"test_node": "not_graded"}
