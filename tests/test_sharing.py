"""Several cases share a child only where none can see what another left."""

import ast
import json
from contextlib import closing

import pytest
from support import DOUBLE_YAML, RIGHT, doubling, grade_here, java_after, without_shortcuts

from grader.execution.model import Call, Limits, Run, Setup
from grader.execution.pool import Pool
from grader.languages.python.inside.traceless import is_traceless
from grader.languages.registry import HOSTS, program_of

TRACELESS = (
    "seen = []\ndef f(n, memo={}):\n    global seen\n    seen += [n]\n    print(f'{n:.2f}')",
    "from math import *\nfrom functools import cache\n@cache\ndef f(input, id): return sqrt(id)",
    "import collections as c\ndef f(n): return c.Counter(n).most_common(), '{:.1f}'.format(n)",
    "from typing import List\ndef f(n: List[int]):\n    if type(n) != list: raise ValueError(n)",
    "def f(n): yield n\nif __name__ == '__main__':\n    import os\n    f(input())",
)
WITH_REACH = (
    *("import os", "import math.x", "from . import math", "from typing import *", "class A: pass"),
    *("from functools import wraps", "import functools\nfunctools.wraps", "print.count = 1"),
    *(
        "import math\nmath.pi += 1",
        "import math\ndel math.pi",
        "import math\nfor math.e in x: pass",
    ),
    *(
        "open('a')",
        "getattr(f, 'a')",
        "f.__globals__",
        "__builtins__",
        "__import__('os')",
        "exit()",
    ),
    *(
        "(x for x in y).gi_frame",
        "'{0.gi_frame}'.format(g)",
        "form.format(g)",
        "id(1)",
        "eval('1')",
    ),
    *("type('A', (), {})", "type(int)('A', (), {})", "type(*x) == 1", "make = type", "vars()"),
    "def f(input):\n    return lambda: [open for _ in input]",
    "match g:\n    case object(gi_frame=frame): pass",
    "def f():\n    try: yield\n    finally: print(1)",
    "__name__ = '__main__'\nif __name__ == '__main__':\n    import os",
    "if __name__ != '__main__':\n    import os",
    "if __name__ == '__main__': pass\nelse:\n    import os",
    "async def f(): pass",
)
COUNTERS = {
    "global": "calls = 0\ndef count():\n    global calls\n    calls += 1\n    return calls",
    "default": "def count(seen=[]):\n    seen.append(1)\n    return len(seen)",
    "cache": "from functools import cache\n@cache\ndef box(): return []\n"
    "def count(): return box().append(1) or len(box())",
    "module": "import math\ndef count():\n    math.n = getattr(math, 'n', 0) + 1\n"
    "    return math.n",
    "built-in": "def count():\n    __builtins__['n'] = __builtins__.get('n', 0) + 1\n    return n",
    "helper": "from helper import seen\ndef count(): return seen.append(1) or len(seen)",
    "file": "def count():\n    with open('n', 'a') as f: return f.write('x') and f.tell()",
    "thread": "import threading as t\n"
    "def count(): return t.Timer(0.2, int).start() or t.active_count() - 1",
}
JAVA_COUNTERS = {
    "static": "int seen = ++calls;",
    "logger": "var log = java.util.logging.Logger.getGlobal();"
    "int seen = log.getUseParentHandlers() ? 1 : 2;"
    "log.setUseParentHandlers(false);",
    "intern": 'var text = "q" + (n - n); int seen = text.intern() == text ? 1 : 2;',
    "thread-name": 'var t = Thread.currentThread(); t.setName(t.getName() + "x");'
    "int seen = t.getName().length() - 4;",
    "property": 'int seen = System.setProperty("a", "b") == null ? 1 : 2;',
    "file": 'int seen = new File("n").createNewFile() ? 1 : 2;',
}
YAML = DOUBLE_YAML.replace("{args: [4321]}", "{args: [1]}, {args: [2]}, {args: [3]}, {args: [4]}")
TWICE = "def twice(n): return 2 * n\n"
LIMITS = Limits(time=2, memory=64, output=1)


@pytest.mark.parametrize("source", TRACELESS + WITH_REACH)
def test_only_what_is_listed_is_traceless(source):
    assert is_traceless(ast.parse(source)) == (source in TRACELESS)


def twice(folder, students):
    """A course whose function has a name that Java allows."""
    yaml = YAML.replace("      - id: double", "      - id: twice")
    return doubling(folder, students, yaml, **{"reference/double/solution.py": TWICE})


def assert_each_case_is_the_first(course):
    graded = grade_here(course, "--no-cache", explained=False)
    for name in graded.students:
        verdict = "passed" if name.startswith("cold") else "wrong_answer"
        assert graded.verdicts(name) == [verdict] * 5, name
    return graded.students


def test_nothing_fails_or_passes_only_when_warm(tmp_path):
    students = {
        f"{when}-{name}": {
            "double.py": f"{code}\ndef double(n): return 2 * n * (count() {test})\n",
            **({"helper.py": "seen = []"} if name == "helper" else {}),
        }
        for name, code in COUNTERS.items()
        for when, test in (("cold", "== 1"), ("warm", "> 1"))
    }
    shared = assert_each_case_is_the_first(doubling(tmp_path, students, YAML))
    with without_shortcuts():
        assert assert_each_case_is_the_first(tmp_path) == shared


def test_nor_does_it_in_java(tmp_path, jdk):
    students = {
        f"{when}-{name}": java_after(f"{code} if (seen {test}) return 0;")
        for name, code in JAVA_COUNTERS.items()
        for when, test in (("cold", "> 1"), ("warm", "== 1"))
    }
    assert_each_case_is_the_first(twice(tmp_path, students))


@pytest.fixture(scope="module")
def outcomes(confinement):
    def of(source, numbers, shown=lambda n: False, files=None, entry="a.py", **options):
        function = "double" if entry == "a.py" else "twice"
        program = program_of({entry: source.encode(), **(files or {})}, entry, (function,))
        runs = [Run((Call(function, f"[{n}]"),), LIMITS, shown(n), **options) for n in numbers]
        done = []
        while len(done) < len(runs):
            done += pool.run(program, runs[len(done) :])
        return done

    with closing(Pool(Setup(HOSTS), 1)) as pool:
        yield of


def test_hidden_and_visible_cases_never_share(outcomes):
    found = outcomes(RIGHT, range(6), shown=lambda n: n > 2)
    assert [each.shared for each in found] == [False, True, True] * 2
    assert not any(each.shared for each in outcomes(RIGHT, range(3), files={"stringprep.py": b""}))


@pytest.mark.parametrize(
    "source",
    [
        "print('Größe')\ndef double(n): print(n, end='\\ud800'); return 1 // (n - 2)",
        "def double(n):\n    for _ in range(300 * n): print(n)",
        "def double(n): return sum(range(10**7 * (n == 3)))",
        "def double(n): return len([0] * (3 * 10**7 * (n == 3)))",
        "def double(n): return 'ä'.encode('idna' if n == 3 else 'utf-8').hex()",
        "def double(n):\n    try: return double(n) + 1\n    except RecursionError: return 0",
        "from typing import List, Union\n"
        "def double(n): return repr(List[Union[int, str] if n % 2 else Union[str, int]])",
        "import math\nx = math.sqrt(-1)\ndef double(n): return x",
    ],
)
def test_a_shared_run_ends_as_a_lone_one_does(outcomes, source):
    together, apart = outcomes(source, range(6)), outcomes(source, range(6), alone=True)
    assert any(each.shared for each in together) and not any(each.shared for each in apart)
    assert [e._replace(cpu=0, shared=False) for e in together] == [e._replace(cpu=0) for e in apart]


@pytest.mark.parametrize(
    ("failing", "keeps_the_jvm"),
    [
        ("n /= 0;", True),
        ("class Late { static int x = 1 / calls; } n += Late.x;", False),
        ("return twice(n);", False),
        ("throw new RuntimeException(new StackOverflowError());", False),
    ],
)
def test_a_jvm_outlives_an_exception_and_no_error(outcomes, jdk, failing, keeps_the_jvm):
    [(entry, source)] = java_after(f"if (n == 1) {{ {failing} }}").items()
    together = outcomes(source, range(3), entry=entry)
    apart = outcomes(source, range(3), entry=entry, alone=True)
    assert [each.shared for each in together[1:]] == [keeps_the_jvm] * 2
    assert [json.loads(e.reply) for e in together] == [json.loads(e.reply) for e in apart]
    assert '"failure"' in together[1].reply


BY_VALUE = (
    "var m = new HashMap<String, Object>(); m.keySet(); m.entrySet().iterator();",
    "record P(int x, List<Long> y) {} new HashSet<P>();",
    "class P { int x; public int hashCode() { return x; } } new HashMap<P, P>();",
)
BY_IDENTITY = (
    "new HashSet<java.time.DayOfWeek>();",
    "enum K {A} record P(int x, K k) {} Map<P, Long> m = new HashMap<>();",
    "class P { int x; } class Bag extends HashSet<P> {} new Bag();",
    "new HashSet<List<int[]>>();",
    "new HashMap();",
    "enum K {A} List.of(K.A).stream().collect(java.util.stream.Collectors.groupingBy(k -> k));",
)


@pytest.mark.parametrize("statements", BY_VALUE + BY_IDENTITY)
def test_keys_whose_order_a_jvm_decides_are_hashed_in_a_new_one(outcomes, jdk, statements):
    [(entry, source)] = java_after(statements).items()
    _, second = outcomes(source, range(2), entry=entry)
    assert json.loads(second.reply)["values"] == [2]
    assert second.shared == (statements in BY_VALUE)


@pytest.mark.parametrize("language", ["Python", "Java"])
def test_a_failure_in_a_shared_child_is_confirmed_in_a_fresh_one(
    tmp_path, monkeypatch, confinement, language, request
):
    work = {"double.py": TWICE + "# Ada"}
    if language == "Java":
        request.getfixturevalue("jdk")
        work = java_after("// Ada")

    def spoilt(pool, program, runs, run=Pool.run):
        is_students = b"Ada" in program.files[program.entry]
        found = run(pool, program, runs)
        spoilt.count += is_students * sum(each.shared for each in found)
        return [
            e._replace(reply='{"values":[0]}') if e.shared and is_students else e for e in found
        ]

    spoilt.count = 0
    monkeypatch.setattr(Pool, "run", spoilt)
    assert grade_here(twice(tmp_path, {"ada": work})).points() == {"ada": 2}
    assert spoilt.count
