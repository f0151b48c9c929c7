"""`verify --mutants` finds planted gaps, and the cases that it prints close them."""

import re

import pytest
from support import grader_here, write

from grader.languages.registry import LANGUAGES

LETTER = """
def letter(score):
    if score >= 90:
        return "A"
    return "B" if score >= 50 else "F"
if __name__ == "__main__":
    print(letter(1 + 2))
"""
IN_JAVA = """
public class Solution {
    static String letter(int score) { return score >= 90 ? "A" : "B"; }
}
"""
TANK = """
class Tank:
    level = 0
    def fill(self, amount):
        self.level = min(self.level + amount, 40)
        return self.level
"""
GAPS = {
    "function": (
        "id: letter",
        "solution.py",
        LETTER,
        ["{args: [95]}", "{args: [50]}", "{args: [49]}"],
    ),
    "java": ("id: letter", "Solution.java", IN_JAVA, ["{args: [95]}", "{args: [20]}"]),
    "program": (
        "id: p, program: true",
        "solution.py",
        "print(int(input()) > 17)",
        ["{input: 5}", "{input: 30}"],
    ),
    "argv": (
        "id: p, program: true",
        "solution.py",
        "import sys\nprint(abs(int(sys.argv[1])))",
        ["{argv: [5]}"],
    ),
    "text": (
        "id: f",
        "solution.py",
        "def f(a, b=1):\n    return a.strip().lower() * b",
        ["{args: [ab, 2]}"],
    ),
    "decimals": (
        "id: f",
        "solution.py",
        "def f(kg, m):\n    return kg / m > 25.0",
        ["{args: [40.0, 2]}", "{args: [50.0, 2]}", "{args: [70.0, 2]}"],
    ),
    "branch": (
        "id: f",
        "solution.py",
        "def f(n):\n    if n > 9:\n        return 0\n    return n",
        ["{args: [3]}"],
    ),
    "class": ("id: t, class: Tank", "solution.py", TANK, ["{calls: [[fill, 5], [fill, 6]]}"]),
}


def course(root, part, file, code, cases, **more):
    lines = "".join(f"\n            - {case.removeprefix('- ')}" for case in cases)
    keys = part.replace(", ", "\n        ")
    yaml = f"tasks:\n  - id: work\n    parts:\n      - {keys}\n        groups:\n        - id: g\n          cases:{lines}\n"
    return write(root, {"tasks.yaml": yaml, f"reference/work/{file}": code, **more})


def hunt(root, *options):
    done = grader_here("verify", "--mutants", "--course", root, "--jobs", "1", *options)
    assert done.exit_code == 0, done.output
    return done.output, re.findall(r"(?m)^    (- \{.*)", done.output)


@pytest.mark.parametrize("name", GAPS)
def test_the_suggested_cases_close_a_planted_gap(tmp_path, name, request):
    if name == "java":
        request.getfixturevalue("jdk")
    *setting, cases = GAPS[name]
    output, suggested = hunt(course(tmp_path, *setting, cases))
    assert (
        suggested and "If the task allows this input" in output and "Trying mutants: 1 of" in output
    )
    caught, total, more = map(int, re.findall(r"\d+", output.splitlines()[-1]))
    assert caught < caught + more == total, output
    output, left = hunt(course(tmp_path, *setting, [*cases, *suggested]))
    assert (left, f"Mutants caught: {total} of {total}." in output) == ([], True)


def test_it_names_the_change_and_suggests_only_what_is_valid(tmp_path):
    files = {"reference/work/inputs.py": "def valid(score): return score != 89"}
    output, suggested = hunt(course(tmp_path, *GAPS["function"], **files), "--lang", "de")
    assert "solution.py:3: kein Fall bemerkt `score > 90` statt `score >= 90`" in output
    assert suggested == ["- {args: [90]}", "- {args: [51]}"] and "Falls" not in output
    assert "  reference/work/solution.py:3: kein Fall bemerkt `89` statt `90`" in output
    assert "solution.py:7" not in output


def test_it_stops_when_its_budget_is_used_up(tmp_path):
    code = "def letter(n):\n    " + "\n    ".join(["n += 0 * 1 * 2 * 3"] * 1000) + "\n    return n"
    output, _ = hunt(
        course(tmp_path, "id: letter", "solution.py", code, ["{args: [1]}"]), "--budget", "1"
    )
    assert re.search(r"The 1 s are used up\. Mutants not tried: [1-9]", output)


def test_an_unsound_course_gets_no_mutants(tmp_path):
    course(tmp_path, "id: other", "solution.py", LETTER, ["{args: [1]}"])
    done = grader_here("verify", "--mutants", "--course", tmp_path)
    assert done.exit_code == 1 and "Mutants" not in done.output


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_code_is_changed_and_texts_and_comments_are_not(language):
    braces = 'class A { int f(int a) { /* 7 */ if (a < 2) { g("8 + 9"); } return a; } }'
    indented = 'def f(a):\n    """7"""\n    if a < 2:  # 7\n        g("8 + 9")\n    return a\n'
    source = indented if language.runs_top_level else braces
    changes = {(each.before, each.after) for each in language.reader.mutations(source, True)}
    assert {("a < 2", "a <= 2"), ("2", "3"), ("2", "1")} < changes
    assert {before.strip("();") for before, _ in changes} == {"a < 2", "2", 'g("8 + 9"'}
