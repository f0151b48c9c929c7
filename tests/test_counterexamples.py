"""What a student is shown equals no hidden case, and keeps the task's promises."""

from collections import Counter

import pytest
from support import grade_here, grader_here, write

from grader.course.inputs import allows
from grader.course.model import Domain
from grader.feedback.hidden import _gist_of
from grader.key.file import KEY_FILE, read_key
from grader.key.model import Input

YAML = """\
seed: s
tasks:
  - id: total
    parts:
      - id: total
        groups:
          - {id: shown, visible: true, cases: [{args: [[1, 2]]}]}
          - {id: edge, cases: [{args: [[]]}, {args: [[-1]]}]}
          - {id: random, generate: numbers, count: 4, size: [0, 1, 6]}
  - id: count
    parts:
      - id: count
        groups:
          - {id: edge, cases: [{args: ["a\\n"]}]}
          - {id: random, inputs: [{word: [0, 6], letters: ab}], count: 2}
  - id: majority
    parts:
      - {id: majority, groups: [{id: random, generate: votes, count: 9, size: [5, 9, 21]}]}
  - id: second
    parts:
      - {id: second, groups: [{id: random, generate: numbers, count: 3, size: 30}]}
  - id: pair
    parts:
      - id: pair
        groups:
          - {id: shown, visible: true, cases: [{args: [[2, 7, 11], 9]}]}
          - {id: written, cases: [{args: [[5, 30, 4, 1], 5]}]}
  - id: grow
    parts:
      - id: grow
        groups:
          - id: random
            inputs: [{list: {choice: [10, 20, 40]}, length: [2, 9]}, {word: [2, 5], letters: xy}]
"""
NUMBERS = "def numbers(rng, size):\n    return ([rng.randint(-9, 9) for _ in range(size)],)\n"
COURSE = {
    "tasks.yaml": YAML,
    "reference/total/solution.py": "def total(ns): return sum(ns)",
    "reference/total/inputs.py": NUMBERS + "def valid(ns): return True\n",
    "reference/total/mistakes/empty.py": "# en: Empty?\ndef total(ns): return sum(ns or [1])",
    "reference/count/solution.py": "def count(text): return text.count('a')",
    "reference/majority/solution.py": "def majority(votes): return max(votes, key=votes.count)",
    "reference/majority/inputs.py": """\
        def votes(rng, size):
            made = [rng.randint(1, 9)] * (size // 2 + 1)
            made += [rng.randint(1, 9) for _ in range(size - len(made))]
            return (rng.sample(made, size),)
        """,
    "reference/second/solution.py": "def second(ns): return sorted(ns)[-2:][0]",
    "reference/second/inputs.py": NUMBERS,
    "reference/pair/solution.py": "def pair(ns, k): return [n for n in ns if k - n in ns]",
    "reference/grow/solution.py": "def grow(ns, word): return sum(ns) + len(word)",
    "submissions/ada/total.py": "def total(ns): return sum(ns) if ns else 1",
    "submissions/ada/count.py": "def count(text): return 0",
    "submissions/ada/majority.py": "def majority(votes): return votes[0]",
    "submissions/ada/second.py": "def second(ns): return 99",
    "submissions/ada/pair.py": "def pair(ns, k): return ns[:2]",
    "submissions/ada/grow.py": "def grow(ns, word): return 0",
    "submissions/ben/total.py": "def total(ns): return sum(map(abs, ns))",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write(tmp_path_factory.mktemp("counterexamples"), COURSE)


@pytest.fixture(scope="module")
def graded(course):
    return grade_here(course)


@pytest.fixture(scope="module")
def shown(graded):
    parts = {(name, part["id"]): part for name in ("ada", "ben") for part in graded.parts(name)}
    assert all(part["points"] < part["max_points"] for part in parts.values())
    return {key: (part["counterexample"] or {}).get("args") for key, part in parts.items()}


def has_majority(votes):
    return len(votes) >= 5 and len(votes) % 2 and max(Counter(votes).values()) > len(votes) / 2


def test_not_even_a_trivial_hidden_case_is_shown(shown):
    assert shown["ada", "total"] is None
    [numbers] = shown["ben", "total"]
    assert numbers != [-1] and len(numbers) == 1
    [text] = shown["ada", "count"]
    assert text != "a" and len(text) == 2


def test_a_mistake_is_named_without_a_counterexample(graded):
    assert graded.parts("ada")[0]["mistake"] == "empty"


def test_without_valid_only_the_generators_own_inputs_are_shown(shown):
    [votes] = shown["ada", "majority"]
    assert has_majority(votes) and len(votes) == 5
    assert len(shown["ada", "second"][0]) == 30
    assert shown["ada", "pair"] is None


def test_declared_inputs_shrink_within_their_bounds(shown):
    numbers, word = shown["ada", "grow"]
    assert numbers == [10, 10] and len(word) == 2 and set(word) <= set("xy")


def test_a_handout_prepares_only_what_may_be_shown(course, tmp_path):
    done = grader_here("handout", tmp_path / "out", "--course", course)
    assert done.exit_code == 0, done.output
    parts = (
        part for task in read_key(tmp_path / "out" / KEY_FILE).key.tasks for part in task.parts
    )
    inputs = {part.id: [case.given.fields["args"] for case in part.cases] for part in parts}
    assert len(inputs["total"]) > 10 and [[]] not in inputs["total"]
    assert [[-1]] not in inputs["total"] and ["a"] not in inputs["count"]
    assert len(inputs["majority"]) > 10 and all(has_majority(v) for [v] in inputs["majority"])
    assert len(inputs["second"]) > 10 and {len(ns) for [ns] in inputs["second"]} == {30}


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (Input(text="1 2\n"), Input(text="1  2 \n\n"), True),
        (Input(text="ab\n"), Input('["ab"]'), True),
        (Input("[1, 2]"), Input("[1.0]", '{"b": 2}'), True),
        (Input("[[1, 2]]"), Input("[[2, 1]]"), False),
        (Input('["1"]'), Input("[1]"), False),
        (Input(calls=(("push", "[1]"),)), Input(calls=(("push", "[2]"),)), False),
    ],
)
def test_trivial_differences_do_not_make_another_input(one, other, is_same):
    assert (_gist_of(one) == _gist_of(other)) is is_same


@pytest.mark.parametrize(
    ("domain", "inside", "outside"),
    [
        ({"int": [1, 3]}, [1, 3], [0, 4, 1.0]),
        ({"choice": [1, "ab"]}, [1, "ab"], [0, "a", True]),
        ({"words": [1, 2], "letters": "ab"}, ["a", "ab b"], ["", "a ", "a b a", "c"]),
        ({"list": {"word": [1, 1]}, "length": [1, 2]}, [["a"]], [[], [""], ["a"] * 3]),
    ],
)
def test_a_domain_allows_what_it_declares(domain, inside, outside):
    domain = Domain.model_validate(domain)
    assert [value for value in inside + outside if allows(domain, value)] == inside
