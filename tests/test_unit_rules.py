"""Which rule a source breaks. `# <` or `// <` marks the line of a violation, and `?` a doubt."""

import ast
import symtable

import pytest
from support import ROOT

from grader.languages.protocol import Rules, Target
from grader.languages.python.scopes import Scopes
from grader.languages.python.tree import FUNCTIONS
from grader.languages.registry import language_of
from grader.results.model import Verdict

RECURSIVE = Rules((), None, True)
F = Target(("f",))


def forbid(*names):
    return Rules(names, None, False)


def only(*modules):
    return Rules((), modules, False)


def check(rules, sources, target=F):
    entry = next(iter(sources))
    marks = {"<": Verdict.RULE_VIOLATION, "?": Verdict.NOT_GRADED}
    wanted = [
        (marks[line[-1]], (file, number))
        for file, source in sources.items()
        for number, line in enumerate(source.split("\n"), 1)
        if line.endswith(("# <", "# ?", "// <", "// ?"))
    ]
    found = language_of(entry).reader.violation(rules, target, entry, sources)
    assert ([(found.verdict, found.place)] if found else []) == wanted


NODE = """class N:
    def __init__(self, left=None):
        self.left, self.kids = left, []
"""
PYTHON = [
    (forbid("max"), "def f(x):\n    return max(x) # <"),
    (forbid("max"), "def f(x): return 'max(x)'  # max"),
    (forbid("max"), "def g(x): return max(x) # <\ndef f(x): return g(x)"),
    (forbid("max"), "def g(x): return max(x)\ndef f(x): return x\nprint(max(f([1]), g([1])))"),
    (forbid("max"), "def g(x): return max(x)\ndef f(g): return g"),
    (forbid("max"), "def max(x): return x[0]\ndef f(x): return max(x)"),
    (forbid("max"), "def f(x):\n    def max(y): return y\n    return max(x)"),
    (forbid("max"), "def f(x):\n    def g(max): return max\n    return g(max(x)) # <"),
    (forbid("max"), "def f(x): return [max for max in x] + [max(x)] # <"),
    (forbid("max"), "def f(x, pick=max): # <\n    return pick(x)"),
    (forbid("max"), "def f(x, max=3): return g(max=max)\ndef g(max): return max"),
    (forbid("max"), "big = max # <\ndef f(x): return big(x)"),
    (forbid("max"), "max = 9\ndef f(x): return x < max"),
    (forbid("max"), "def f(x): return max(x) # <\nif __name__ == '__main__':\n    max = f([1])"),
    (forbid("max"), "import builtins as b\ndef f(x): return b.max(x) # <"),
    (forbid("max"), "from builtins import max as m\ndef f(x): return m(x) # <"),
    (forbid("max"), "import numpy\ndef f(x): return numpy.array(x).max() # <"),
    (forbid("max"), "class C:\n    def max(s, x): return max(x) # <\ndef f(x): return C().max(x)"),
    (forbid("max"), "class C:\n    def max(s, x): return x\ndef f(x): return C().max(x)"),
    (forbid("max"), "class C:\n    def other(s): return max(s)\ndef f(x): return C()"),
    (
        forbid("max"),
        "import collections as c\nR = c.namedtuple('R', 'max')\nf = lambda x: R(x).max",
    ),
    (forbid("max"), "def f(x):\n    class C: pass\n    c = C()\n    c.max = x\n    return c.max"),
    (forbid("sum"), "def f(x):\n    sum = 0\n    for y in x: sum += y\n    return sum"),
    (forbid("sum"), "def f(x):\n    global sum\n    sum = 0\n    return sum"),
    (forbid("sort"), "def sort(x): x.sort() # <\ndef f(x): sort(x)"),
    (
        forbid("sort"),
        "class C:\n    def sort(s): pass\ndef f(x):\n    C().sort()\n    x.sort() # <",
    ),
    (forbid("sort"), "class C(list): pass\ndef f(x): C(x).sort() # <"),
    (forbid("sort"), "class C:\n    def sort(s): pass\ndef f(x): (x or C()).sort() # ?"),
    (forbid("sort"), "def f(x):\n    y = x[:]\n    (y\n     .sort()) # <"),
    (forbid("count"), NODE + "def f(x):\n    n = N()\n    n.count = 0\n    n.count += 1"),
    (forbid("math"), "import math as m\ndef f(x): return m.isqrt(x) # <"),
    (forbid("math"), "from math import isqrt\ndef f(x): return isqrt(x) # <"),
    (forbid("math"), "from math import *\ndef f(x): return isqrt(x) # <"),
    (forbid("math"), "from math import *\ndef f(x): return len(x)"),
    (forbid("math"), "import math\ndef g(x): return math.pi\ndef f(math): return math"),
    (forbid("sqrt"), "from math import sqrt, floor\ndef f(x): return floor(x)"),
    (forbid("sqrt"), "from math import sqrt as root\ndef f(x): return root(x) # <"),
    (forbid("cache"), "import functools\n@functools.cache # <\ndef f(x): return x"),
    (forbid("list"), "def f(x: list) -> list:\n    y: list = x\n    return y"),
    (forbid("for"), "def f(x):\n    return [y for y in x] # <"),
    (forbid("for"), "T = [y for y in 'ab'] # <\ndef f(x): return T"),
    (forbid("if"), "def f(x): return [y for y in x if y] # <"),
    (forbid("while"), "def F_(x):\n    while x: pass # <"),
    (only("math"), "import math\nimport heapq # <\ndef f(x): pass"),
    (only("os.path"), "from os import path\ndef f(x): pass"),
    (only(), "def f(x): pass\nif __name__ == '__main__':\n    import doctest"),
    (RECURSIVE, "def f(x): return f(x)"),
    (RECURSIVE, "def f(x): return x.f() # <"),
    (RECURSIVE, "def f(x): return g(x)\ndef g(x): return f(x)"),
    (RECURSIVE, "def g(x): return g(x)\ndef f(x): return x # <"),
    (RECURSIVE, "def f(x): # <\n    def g(y): return g(y)\n    return x"),
    (RECURSIVE, "def f(x): # <\n    def g(y): return y\n    return g(g(x))"),
    (RECURSIVE, "def f(x):\n    def g(y): return g(y)\n    return g(x)"),
    (RECURSIVE, "def f(x): # <\n    f = x\n    return len(f)"),
    (RECURSIVE, "def f(x): return sum(map(f, x))"),
    (RECURSIVE, "def k(x): return len(x)\ndef f(x): return sorted(sorted(x, key=k), key=k) # <"),
    (RECURSIVE, "f = lambda x: f(x)"),
    (RECURSIVE, "def g(x): yield from g(x)\ndef f(x): return list(g(x))"),
    (RECURSIVE, "from functools import cache\n@cache\ndef f(x): return f(x)"),
    (RECURSIVE, "def m(g):\n    def w(x): return g(x)\n    return w\n@m\ndef f(x): return f(x)"),
    (RECURSIVE, "def m(g):\n    def w(x): return g(x)\n    return w\n@m\ndef f(x): return x # <"),
    (RECURSIVE, "def g(x): return f(x)\nOPS = {1: g}\ndef f(x): return OPS[x](x)"),
    (RECURSIVE, "def go(g, x): return g(x)\ndef f(x): return go(f, x)"),
    (RECURSIVE, "def f(x): return globals()['f'](x) # ?"),
    (RECURSIVE, NODE + "    def count(s): return s.left.count()\ndef f(x): return N(N()).count()"),
    (RECURSIVE, NODE + "    def count(s): return s.left.count(1)\ndef f(x): N(x).count() # <"),
    (RECURSIVE, NODE + "    def __len__(s): return len(s.left)\ndef f(x): return len(N(N()))"),
    (RECURSIVE, NODE + "    @property\n    def n(s): return s.left.n\ndef f(x): return N(N()).n"),
    (RECURSIVE, NODE + "    @classmethod\n    def g(c): return c.g()\ndef f(x): return N.g()"),
    (
        RECURSIVE,
        NODE + "    def count(s): return sum(k.count() for k in s.kids)\n"
        "def f(x):\n    n = N()\n    n.kids.append(N())\n    return n.count()",
    ),
    (
        RECURSIVE,
        NODE + "    def size(s): return 1\nclass T:\n    def size(s): return N().size()\n"
        "def f(x): return T().size() # <",
    ),
    (
        RECURSIVE,
        NODE + "class M(N):\n    def __init__(s): super().__init__()\ndef f(x): return M() # <",
    ),
    (
        RECURSIVE,
        "from dataclasses import dataclass\n@dataclass\nclass N:\n    rest: 'N'\n"
        "    def count(s): return s.rest.count()\ndef f(x): return N(N(None)).count()",
    ),
]


@pytest.mark.parametrize(("rules", "source"), PYTHON)
def test_a_python_function(rules, source):
    check(rules, {"a.py": source})


@pytest.mark.parametrize(
    ("head", "name"),
    [
        ("import p.tools", "p.tools.g"),
        ("import p.tools as t", "t.g"),
        ("from p import tools", "tools.g"),
        ("from p.tools import g as h", "h"),
        ("from p.tools import *", "g"),
        ("import Tools", "Tools.g"),
        ("from project.p.tools import g", "g"),
    ],
)
def test_a_helper_module_is_followed(head, name):
    entry = {"a.py": f"{head}\ndef f(x): return {name}(x)"}
    check(Rules(("g",), (), True), entry | {"p/tools.py": "import a\ndef g(x): return g(x)"})
    check(forbid("max"), entry | {"p/tools.py": "def h(x): max(x)\ndef g(x): max(x) # <"})


@pytest.mark.parametrize(
    "source",
    [
        "max = max([1, 2]) # <",
        "def unused(): return max(1, 2)\nmax = 0\nprint(max)",
        "def main(): print(max(1, 2)) # <\nif __name__ == '__main__':\n    main()",
        "if __name__ == '__main__':\n    print(1)",
    ],
)
def test_a_python_program(source):
    check(forbid("max", "if"), {"a.py": source}, Target())


def test_a_tree_whose_children_are_optional_arguments_is_recursive():
    source = """class Tree:
    def __init__(self, value, left=None):
        self.value, self.left = value, left
    def insert(self, value):
        if self.left:
            self.left.insert(value)
        else:
            self.left = Tree(value)"""
    check(Rules(("insert",), None, True), {"a.py": source}, Target(("Tree",), is_class=True))


def test_each_method_of_a_python_class_counts():
    stack = Target(("Stack",), is_class=True)
    check(forbid("pop"), {"a.py": "class Stack:\n    def pop(s): return s.top"}, stack)
    source = "class Stack:\n    def __init__(s): s.all = []\n    def pop(s): s.all.pop() # <"
    check(forbid("pop"), {"a.py": source}, stack)


def in_class(members, head=""):
    return f"{head}class A {{\n{members}\n}}"


TREE = "static class N { N left; List<N> kids; int max; "
JAVA = [
    (forbid("max"), "int f(int x) { return Math.max(x, 1); } // <"),
    (forbid("math"), "int f(int x) { return Math.max(x, 1); } // <"),
    (forbid("Math"), "double f(int x) { return java.lang.Math.PI; } // <"),
    (forbid("max"), 'int f(int x) { int max = x; /* max() */ return max + "max(".length(); }'),
    (forbid("max"), "int max; int f(int x) { return this.max + max; }"),
    (forbid("max"), "int max(int x) { return x; } int f(int x) { return max(x) + this.max(x); }"),
    (forbid("max"), "int max(int x) { return Math.max(x, 1); } // <\nint f() { return max(1); }"),
    (forbid("max"), "int g(int x) { return Math.max(x, 1); } int f(int x) { return x; }"),
    (forbid("max"), "record R(int max) {} int f(R r) { return r.max() + new R(1).max(); }"),
    (forbid("max"), TREE + "} int f(N n) { return n.kids.get(0).max + n.left.max; }"),
    (forbid("max"), "int f(int[] x) { return Arrays.stream(x).reduce(0, Math::max); } // <"),
    (forbid("max"), "int f(int[] x) { for (int max : x) return max; return g(max -> max); }"),
    (forbid("max"), "int f(Object o) { if (o instanceof Integer max) return max; return 0; }"),
    (forbid("max"), "int f(List<A> x) { return x.stream().mapToInt(a -> 1).max(); } // <"),
    (forbid("max"), "int max; int f(List<String> x) { x.stream().map(s -> new A()).get().max++; }"),
    (forbid("max"), "int top = Math.max(1, 2); // <\nint f() { return top; }"),
    (forbid("sort"), "void sort(List<Integer> x) { x.sort(null); } // <\nvoid f() { sort(null); }"),
    (
        forbid("sort"),
        "static void sort(int[] x) {} void f(int[] x) { A.sort(x); new A().sort(x); }",
    ),
    (forbid("sorted"), "void f(int[] x) { Arrays.sort(x); } // ?"),
    (forbid("sorted", "sort"), "void f(int[] x) { Arrays.sort(x); } // <"),
    (forbid("set"), "void f(List<Integer> x) { x.set(0, 1); } // ?"),
    (forbid("startswith"), 'boolean f(String x) { return x.startsWith("a"); } // <'),
    (forbid("TreeSet"), "Object f(TreeSet<A> x) {\nreturn new TreeSet<A>(); } // <"),
    (forbid("for"), "void f(int[] x) { for (int y : x) {} } // <"),
    (forbid("for"), "void f() {} public static void main(String[] x) { for (;;) new A().f(); }"),
    (forbid("while"), "void f() { do {} while (false); } // <"),
    (forbid("if"), "int f(int x) { return x > 0 ? 1 : 0; } // <"),
    (forbid("break"), "void f(int x) { while (true) break; } // <"),
    (forbid("break"), "void f(int x) { switch (x) { case 1: break; } } // ?"),
    (RECURSIVE, "int f(int x) { return f(x - 1); }"),
    (RECURSIVE, "int f(int x) { return g(x); } int g(int x) { return A.this.f(x); }"),
    (RECURSIVE, "int f(int x) { return x; } // <\nint g(int x) { return g(x); }"),
    (RECURSIVE, "int f(int x) { return f(x, 0); } // <\nint f(int x, int y) { return y; }"),
    (RECURSIVE, "int f(int x) { return f(x, 0); } int f(int x, int y) { return f(x, y); }"),
    (
        RECURSIVE,
        "int f(String x) { return f(x.toCharArray()); } // ?\nint f(char[] x) { return 0; }",
    ),
    (RECURSIVE, 'int f(int x) { return f("" + x); } // <\nint f(String x) { return 0; }'),
    (RECURSIVE, "int f(List<A> x) { return size(x); } // <\nint size(List<A> x) { x.size(); }"),
    (RECURSIVE, "int f(int x) { return abs(x); } // <\nint abs(int x) { return Math.abs(x); }"),
    (RECURSIVE, "int f(List<Integer> x) { return x.stream().mapToInt(this::f).sum(); }"),
    (RECURSIVE, "static IntUnaryOperator g = n -> A.g.applyAsInt(n); int f() { g.applyAsInt(1); }"),
    (RECURSIVE, TREE + "int size() { return left.size(); } } int f(N n) { return n.size(); }"),
    (RECURSIVE, TREE + "int size() { return kids.size(); } }\nint f(N n) { n.size(); } // <"),
    (RECURSIVE, TREE + "void go() { for (var k : kids) k.go(); } } void f(N n) { n.go(); }"),
    (RECURSIVE, TREE + "void go() { kids.forEach(k -> k.go()); } } void f(N n) { n.go(); }"),
    (RECURSIVE, TREE + "N(int n) { left = new N(n - 1); } } N f() { return new N(1); }"),
    (
        RECURSIVE,
        "interface T { int n(); } record B(T l) implements T { public int n() { return l().n(); } }"
        "int f(T t) { return t.n(); }",
    ),
    (
        RECURSIVE,
        "class B { void g() {} } class C extends B { void g() { super.g(); } }\n"
        "void f() { new C().g(); } // <",
    ),
]


@pytest.mark.parametrize(("rules", "members"), JAVA)
def test_a_java_method(rules, members):
    check(rules, {"A.java": in_class(members)})


@pytest.mark.parametrize(
    ("rules", "head", "members"),
    [
        (forbid("math"), "import static java.lang.Math.*;", "int f() { return abs(1); } // <"),
        (only(), "import java.util.*;", "List<String> f() { return new ArrayList<>(); }"),
        (only(), "import java.util.*;", "Object f() { return new PriorityQueue<>(); } // ?"),
        (only("java.lang"), "import java.util.*; // <\n", "void f() {}"),
        (only("java.lang"), "", "void f(int[] x) { java.util.Arrays.sort(x); } // <"),
        (only("java.util"), "import java.util.*;", "Object f() { return new PriorityQueue<>(); }"),
        (only("java.util.List"), "import java.util.*;", "void f(List<String> x) {}"),
        (only("java.util.List"), "import java.util.Map; // <\n", "void f() {}"),
    ],
)
def test_java_imports(rules, head, members):
    check(rules, {"A.java": in_class(members, head)})


def test_another_java_file_is_followed():
    entry = {"A.java": in_class("int f(int x) { return B.g(x); }")}
    check(RECURSIVE, entry | {"B.java": "class B { static int g(int x) { return g(x); } }"})
    check(forbid("abs"), entry | {"B.java": "class B { int g(int x) { Math.abs(x); } } // <"})


@pytest.mark.parametrize(
    "sources",
    [
        {"a.py": "def f(:"},
        {"a.py": "def f(x): return " + "x + " * 900 + "x"},
        {"A.java": in_class("int f( {")},
        {"A.java": in_class("int g() { return 1; }")},
    ],
)
def test_code_that_cannot_be_followed_is_a_doubt(sources):
    [entry] = sources
    found = language_of(entry).reader.violation(RECURSIVE, F, entry, sources)
    assert found.verdict is Verdict.NOT_GRADED


def test_scopes_agree_with_the_compiler():
    """Each function of a few real files has the local names that `symtable` gives it."""
    compared = 0
    for file in (ROOT / "grader" / "grading").glob("*.py"):
        source, scopes = file.read_text("utf-8"), Scopes()
        scopes.add(file.name, ast.parse(source))
        tables = [symtable.symtable(source, file.name, "exec")]
        for table in tables:
            tables += table.get_children()
        by_place = {(table.get_name(), table.get_lineno()): table for table in tables}
        for node, scope in scopes.within.items():
            # Since 3.12, `symtable` counts a comprehension's variables to the function.
            inlined = any(isinstance(each, ast.comprehension) for each in ast.walk(node))
            if isinstance(node, FUNCTIONS) and not inlined:
                assert set(scope.binders) == set(by_place[node.name, node.lineno].get_locals())
                compared += 1
    assert compared > 20
