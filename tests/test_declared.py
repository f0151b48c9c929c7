"""Inputs without code, the calls of a class's case, and what `tasks.yaml` refuses of either."""

import random

import pytest
from support import grader_here, write

from grader import CourseError
from grader.course.document import parse
from grader.course.inputs import allows, draw, edge_rows
from grader.course.model import Domain
from grader.course.steps import read_step
from grader.kinds.program import WholeProgram

DOMAINS = {
    "{tuple: [{int: [0, 3]}, {word: [1, 2]}]}": tuple,
    "{set: {int: [1, 4]}, length: [4, 9]}": set,
    "{set: {tuple: [{choice: [a, b]}, {float: [0, 1]}]}}": set,
    "{dict: [{word: [0, 1], letters: ab}, {list: {int: [0, 1]}}], length: [2, 3]}": dict,
    "{grid: {choice: ['.', '#']}, rows: [0, 3], columns: [2, 2]}": list,
    "{list: {dict: [{words: [1, 1]}, {grid: {int: [0, 0]}}]}, length: [1, 2]}": list,
}


def domain(text):
    return Domain.model_validate(parse(text, "", None)[0])


@pytest.mark.parametrize("text", DOMAINS)
def test_drawn_values_and_edge_cases_keep_to_their_domain(text):
    own, rng = domain(text), random.Random(1)
    made = [*(row[0] for row in edge_rows([own], rng)), *(draw(own, rng) for _ in range(50))]
    assert all(type(each) is DOMAINS[text] and allows(own, each) for each in made)
    assert not any(allows(domain(other), made[-1]) for other in DOMAINS if other != text)


def test_a_grid_has_its_extreme_shapes_and_no_ragged_one():
    grid = domain("{grid: {int: [0, 9]}, rows: [1, 3], columns: [1, 4]}")
    shapes = {(len(each), len(each[0])) for [each] in edge_rows([grid], random.Random(1))}
    assert shapes == {(1, 1), (1, 4), (3, 1), (3, 4)}
    assert not allows(grid, [[1], [1, 2]])


def test_a_program_gets_a_grid_and_a_dict_by_lines():
    row = [(1, "a"), [[1, 2], [3, 4]], {"k": (5, 6), "l": 7}, {2, 1}, [[1], [2]]]
    typed = WholeProgram().declared_fields(row, [False, True, False, False, False])
    assert typed == {"input": "1 a\n1 2\n3 4\nk 5 6\nl 7\n1 2\n[1] [2]\n"}


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("push", ("", "", "push")),
        ("b.push", ("", "b", "push")),
        ("b = Stack", ("b", "", "Stack")),
        ("c=b.copy", ("c", "b", "copy")),
        ("==", ("", "", "==")),
        ("b == ", None),
        ("b ==", ("", "b", "==")),
        ("c = obj **", ("c", "obj", "**")),
        ("b.+", None),
        ("a.b.c", None),
    ],
)
def test_a_step_is_read(text, step):
    assert read_step(text) == step


SOLUTION = """
import itertools, threading
class Box:
    def __init__(self): self._held = 0
    def same(self, other=None): return self
class Busy:
    def __init__(self): self.lock = threading.Lock()
def busy(*_): return Busy()
def endless(*_): return itertools.count()
def plain(*_): return 1
"""
REFUSED = [
    ("id: plain", "inputs: [{set: {list: {int: [0, 1]}}}]", "must be numbers, texts or tuples"),
    ("id: plain", "inputs: [{set: {int: [0, 1]}, length: [3, 4]}]", "fewer different values"),
    ("id: plain", "inputs: [{dict: {int: [0, 1]}}]", "`dict` must be [keys, values]"),
    ("id: plain", "inputs: [{int: [0, 1], rows: [1, 2]}]", "`rows` and `columns` with `grid`"),
    ("id: plain", "inputs: [{grid: {int: [0, 1]}, rows: [1, 999], columns: [1, 999]}]", "100,000"),
    ("id: plain, messages: true", "cases: [{args: []}]", "`messages` needs `raises`"),
    ("id: plain, exit_status: true", "cases: [{args: []}]", "`exit_status` needs `program`"),
    ("id: plain, student_tests: true", "cases: [{args: []}]", "does not go with `groups`"),
    ("id: plain", "cases: [{argv: [a]}]", "`argv` needs a part with `program: true`"),
    ("id: p, program: true", 'cases: [{argv: ["a\\0"]}]', "without NUL"),
    ("id: plain, first: 3", "cases: [{args: []}]", "`first` has no effect"),
    ("id: endless", "cases: [{args: []}]", "does not end within 100000 values; set `first`"),
    ("id: busy", "cases: [{args: []}]", "holds a `lock`, which has no public fields"),
    ("id: b, class: Box", "cases: [{calls: [same]}]", "holds a `Box`, which has no public"),
    ("id: b, class: Box", "cases: [{calls: [b.same]}]", "`b` is used before"),
    ("id: b, class: Box", "cases: [{calls: [[same, $b], b = Box]}]", "`b` is used before"),
    ("id: b, class: Box", "cases: [{calls: ['+']}]", "takes one argument"),
    ("id: b, class: Box", "methods: {b = Box: []}", "at least one without `=`"),
    ("id: plain", "cases: [{args: [{$series: [1]}]}]", "needs `pandas` under `packages`"),
    ("id: plain", "cases: [{args: [{$table: {columns: [a], rows: [[1, 2]]}}]}]", "`$table` whose"),
]


@pytest.mark.parametrize(("part", "group", "said"), REFUSED, ids=[each[2] for each in REFUSED])
def test_a_faulty_entry_is_named_with_its_cause(tmp_path, part, group, said):
    yaml = f"seed: s\ntasks:\n- {{id: t, parts: [{{{part}, groups: [{{id: g, {group}}}]}}]}}"
    write(tmp_path, {"tasks.yaml": yaml, "reference/t/solution.py": SOLUTION})
    with pytest.raises(CourseError) as refusal:
        grader_here("grade", "--course", tmp_path, "--jobs", "1", "--trust")
    assert any(said in each.cause and each.line == 3 for each in refusal.value.problems)
