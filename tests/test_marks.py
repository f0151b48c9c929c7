import csv
import json

from support import RIGHT, WRONG, doubling, grade, grade_here, right_after, snapshot, write

import grader


def course_yaml(*groups, parts=1):
    listed = ", ".join(groups)
    lines = (f"      - {{id: p{n}, function: double, groups: [{listed}]}}\n" for n in range(parts))
    return "seed: s\ntasks:\n  - id: double\n    limits: {time: 0.1}\n    parts:\n" + "".join(lines)


def cases(*numbers):
    return "cases: [" + ", ".join(f"{{args: [{n}]}}" for n in numbers) + "]"


def test_ten_tenths_are_exactly_one(tmp_path):
    yaml = course_yaml(f"{{id: g, points: 0.1, {cases(1)}}}", parts=10)
    [student] = grader.grade(
        grader.load_course(doubling(tmp_path, {"a": RIGHT}, yaml)), jobs=1, trust=True
    ).students
    assert student.points == student.max_points == 1


def test_points_are_shared_among_cases_and_rounded_once(tmp_path):
    yaml = course_yaml(f"{{id: g, points: 2, {cases(0, 1, 2)}}}", parts=2)
    graded = grade_here(doubling(tmp_path, {"right": RIGHT, "third": WRONG}, yaml))
    assert graded.points() == {"right": 4, "third": 4 / 3}
    with (graded.out / "grades.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[2] == ["third", "third", "1.33", "4", "false", "0.67", "0.67"]


def test_giving_up_and_challenges(tmp_path):
    yaml = course_yaml(
        f"{{id: gives-up, give_up_after: 2, {cases(9, 9, 1)}}}",
        f"{{id: goes-on, give_up_after: 2, points: 3, {cases(9, 1, 2)}}}",
        f"{{id: patient, points: 2, {cases(9, 1)}}}",
        f"{{id: challenge, points: 0, {cases(9, 1)}}}",
    )
    slow_on_nine = right_after("while n == 9 and time.process_time() < 5: pass")
    graded = grade_here(doubling(tmp_path, {"a": slow_on_nine}, yaml))
    assert graded.verdicts("a") == [
        *("timeout", "timeout", "skipped"),
        *("timeout", "passed", "passed"),
        *("timeout", "passed"),
        *("timeout", "skipped"),
    ]
    assert (graded.students["a"]["points"], graded.students["a"]["max_points"]) == (3, 6)


def test_one_job_and_two_give_the_same_results(tmp_path):
    yaml = course_yaml(f"{{id: g, give_up_after: 1, {cases(*range(9))}}}", parts=2)
    slips = ("n += n == {}", "assert n != {}", "while n == {} and time.process_time() < 5: pass")
    students = {
        f"s{i}-{n}": right_after(slip.format(n)) for i, slip in enumerate(slips) for n in (0, 3)
    }
    course = doubling(tmp_path, students, yaml)
    one, two = (grade_here(course, "--no-cache", "--jobs", jobs).students for jobs in (1, 2))
    assert one == two


def test_results_json_has_the_promised_shape(tmp_path):
    graded = grade_here(doubling(tmp_path, {"a": RIGHT, "b": {"double.pdf": b"%PDF-1.7"}}))
    results = json.loads((graded.out / "results.json").read_text())
    assert results["format"] == 1
    part = {
        "id": "double",
        "points": 2,
        "max_points": 2,
        "mistake": None,
        "counterexample": None,
        "cases": [
            {"id": "shown-1", "group": "shown", "verdict": "passed"},
            {"id": "secret-1", "group": "secret", "verdict": "passed"},
        ],
    }
    assert results["students"][0] == {
        "id": "a",
        "name": "a",
        "points": 2,
        "max_points": 2,
        "needs_review": False,
        "review": [],
        "report": "students/a.html",
        "tasks": [{"id": "double", "points": 2, "max_points": 2, "parts": [part]}],
    }
    assert graded.students["b"]["needs_review"]
    assert graded.parts("b")[0]["points"] is None


def test_the_api_writes_the_same_reports_as_the_command(tmp_path):
    course = doubling(tmp_path / "course", {"a": RIGHT, "b": WRONG})
    results = grader.grade(grader.load_course(course), jobs=1, cache=False, trust=True)
    grader.write_reports(results, tmp_path / "out")
    assert not (course / ".grader").exists()
    assert snapshot(tmp_path / "out") == snapshot(grade(course).out)


def test_tuples_and_sets_come_back_intact(tmp_path):
    reference = "def double(n): return ((n, n), {n}, {(1, 2): b'x'}, 0.1 + 0.2)"
    students = {
        "right": reference.replace("0.1 + 0.2", "0.3"),
        "list-for-tuple": reference.replace("(n, n)", "[n, n]"),
        "list-for-set": reference.replace("{n}", "[n]"),
    }
    course = write(doubling(tmp_path, students), {"reference/double/solution.py": reference})
    assert grade_here(course).points() == {"right": 2, "list-for-tuple": 0, "list-for-set": 0}
