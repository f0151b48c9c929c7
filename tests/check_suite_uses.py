"""The slower uses of a task with test files: verify, rules, pytest, the cache and a cluster."""

import re
import subprocess
import sys

from support import grade_here, grader_here, write
from test_cluster import cluster  # noqa: F401
from test_suite_uses import COURSE, RIGHT


def test_verify_and_grade_tell_of_tests_that_do_not_count(tmp_path):
    group = "{id: all, tests: test_it.py}"
    files = {
        "tasks.yaml": f"tasks: [{{id: shop, parts: [{{id: cart, groups: [{group}]}}]}}]",
        "reference/shop/solution.py": RIGHT,
        "reference/shop/mistakes/lowers.py": "# en: Up.\ndef label(word):\n    return word\n",
        "reference/shop/tests/test_it.py": """\
            import subprocess, sys
            from shop import label
            def test_label():
                assert label("a") == "A"
            def test_started():
                assert subprocess.Popen([sys.executable, "shop.py"]).wait() == 0
            """,
        "submissions/ada/shop.py": RIGHT,
    }
    done = grader_here("verify", "--course", write(tmp_path, files), "--jobs", "1")
    assert "tests/test_it.py:6: test_it.py::test_started does not count" in done.output
    assert "mistakes/lowers.py: is never named" in done.output
    run = grade_here(tmp_path)
    assert run.terminal.count("1 test does not count") == 1 and run.points() == {"ada": 1}


def test_a_parts_rules_hold_for_what_its_tests_ask_for(tmp_path):
    plain = "def total(a):\n    return a[0] + a[1]\ndef mean(a):\n    return sum(a) / 2\n"
    files = {
        "tasks.yaml": """\
            tasks:
              - id: shop
                parts:
                  - {id: a, rules: {forbid: [sum]}, groups: [{id: g, tests: "test_it.py::test_a"}]}
                  - {id: b, groups: [{id: g, tests: test_it.py}]}
            """,
        "reference/shop/solution.py": plain,
        "reference/shop/tests/test_it.py": """\
            from shop import mean, total
            def test_a(): assert total([1, 2]) == 3
            def test_b(): assert mean([1, 3]) == 2
            """,
        "submissions/keeps/shop.py": plain,
        "submissions/breaks/shop.py": plain.replace("a[0] + a[1]", "sum(a)"),
    }
    run = grade_here(write(tmp_path, files))
    assert run.verdicts("keeps") == ["passed", "passed"]
    assert run.verdicts("breaks") == ["rule_violation", "passed"]
    assert not run.students["keeps"]["needs_review"]


def test_pytest_in_a_course_leaves_the_test_files_to_the_grader(tmp_path):
    write(tmp_path, COURSE | {"submissions/right/test_own.py": "def test_own(): pass"})
    call = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-p", "no:cacheprovider"]
    done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    collected = {line.partition("::")[0] for line in done.stdout.splitlines() if "::" in line}
    assert collected == {"tasks.yaml"}


def test_verify_finds_a_test_that_depends_on_luck(tmp_path):
    group = "{id: all, tests: test_it.py}"
    draws = "import random\ndef draw(): return random.random()\n"
    files = {
        "tasks.yaml": f"tasks: [{{id: dice, parts: [{{id: it, groups: [{group}]}}]}}]",
        "reference/dice/solution.py": draws,
        "reference/dice/tests/test_it.py": "import dice\ndef test_it(): assert dice.draw() < 0",
    }
    first = grader_here("verify", "--course", write(tmp_path, files), "--jobs", "1").output
    drawn = re.search(r"assert (0\.\d+) <", first)[1]
    test = f"import dice\ndef test_it(): assert dice.draw() == {drawn}"
    write(tmp_path, {"reference/dice/tests/test_it.py": test})
    done = grader_here("verify", "--course", tmp_path, "--jobs", "1")
    assert done.exit_code == 1 and "failed it the next time" in done.output


def test_a_changed_test_is_not_answered_from_the_cache(tmp_path):
    course = write(tmp_path, COURSE)
    assert grade_here(course).points()["adds"] == 7
    more = course / "reference/shop/tests/test_more.py"
    more.write_text(more.read_text().replace("RATE) == 40", "0) == 50"))
    assert grade_here(course).points()["adds"] == 8


def test_a_cluster_gives_the_same_marks(tmp_path, cluster):  # noqa: F811
    course = write(tmp_path / "course", COURSE)
    away = grade_here(course, "--scheduler", cluster[0], "--no-cache").students
    assert away == grade_here(course, "--no-cache").students
    assert away["adds"]["points"] == 7
