"""Whole programs in Python, in courses of their own. `check_shapes.py` grades the large class."""

from puzzle import FULL, REFERENCE, YAML, part_points, puzzle_course
from python_shapes import BOTH, READ, SHAPES, SPECIAL, with_limit
from support import BACK_ENDS, grade, grade_here, write


def test_any_shape_gets_the_same_counterexample(tmp_path):
    students = {shape: with_limit(SHAPES[shape], 20) for shape in list(SHAPES)[::5]}
    valid = "def valid(text): return all(map(str.split, text.splitlines()))"
    write(tmp_path, {"reference/sums/inputs.py": valid})
    graded = grade_here(puzzle_course(tmp_path, students))
    found = {shape: graded.parts(shape)[0]["counterexample"] for shape in students}
    assert {(each["input"], each["expected"], str(each["got"])) for each in found.values()} == {
        ("20\n", 20, "0")
    }


def test_a_course_can_require_the_function(tmp_path):
    students = {"script": with_limit(SHAPES["prints-pair"], 10**9), "plain": {"sums.py": REFERENCE}}
    graded = grade_here(puzzle_course(tmp_path, students, "require_function: true\n" + YAML))
    assert graded.points() == {"plain": 9, "script": 0}


def test_641_megabytes_of_drawings_hide_no_answer(tmp_path):
    code = "print(a)\nfor _ in range(641 * (a == 2)): print(('.' * 999 + '\\n') * 1000)\nprint(b)"
    students = {"a": with_limit({"sums.py": READ + BOTH + code}, 10**9)}
    assert grade_here(puzzle_course(tmp_path, students, YAML.replace("0.4", "4"))).points() == {
        "a": 9
    }


def test_without_visible_cases_a_script_awaits_a_person(tmp_path):
    students = {"script": with_limit(SHAPES["prints-pair"], 10**9), "plain": {"sums.py": REFERENCE}}
    graded = grade_here(
        puzzle_course(tmp_path, students, YAML.replace("visible: true", "points: 1"))
    )
    assert [part_points(graded, name) for name in students] == [[None, None], FULL]


def test_programs_run_on_the_portable_back_end_too(tmp_path):
    students = {name: with_limit(SHAPES[name], 10**9) for name in ("reads-stdin", "reads-absolute")}
    students["slow"] = with_limit(SPECIAL["slow-after-answer"][0], 10**9)
    graded = grade(puzzle_course(tmp_path, students), env=BACK_ENDS["portable"])
    assert set(graded.points().values()) == {9}
