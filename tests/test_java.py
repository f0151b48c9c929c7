"""What is particular to Java. `test_languages.py` and `check_shapes.py` hold what it shares."""

from java_shapes import SHAPES, with_limit
from puzzle import FULL, REFERENCE, YAML, part_points, puzzle_course
from support import doubling, grade, grade_here, grader_here, write


def test_without_a_jdk_java_awaits_a_person_and_python_is_graded(tmp_path):
    students = {"java": with_limit(SHAPES["template"], 10**9), "python": {"sums.py": REFERENCE}}
    graded = grade(puzzle_course(tmp_path, students), env={"PATH": "", "JAVA_HOME": ""})
    assert [part_points(graded, name) for name in students] == [[None, None], FULL]
    assert "Install a JDK" in graded.terminal


def test_the_teacher_may_write_java_too(tmp_path, jdk):
    def teachers(shape, limit):
        return with_limit(SHAPES[shape], limit)["day1.java"]

    course = puzzle_course(tmp_path, {"a": {"sums.py": REFERENCE}}, YAML.replace("0.4", "2"))
    (course / "reference/sums/solution.py").unlink()
    files = {
        "Solution.java": teachers("template", 10**9),
        "accepted/Main.java": teachers("main-files", 10**9),
        "mistakes/Small.java": b"// parts: part_one, part_two\n" + teachers("template", 20),
    }
    write(course / "reference/sums", files)
    verified = grader_here("verify", "--course", course, "--jobs", "1")
    assert "Accepted solutions and mistakes: 2" in verified.stdout
    assert part_points(grade_here(course), "a") == FULL


def test_arguments_and_answers_take_javas_types(tmp_path, jdk):
    yaml = """
        tasks:
        - id: double
          parts:
          - id: double
            function: mix_up
            groups:
            - id: all
              visible: true
              cases: [{args: [[[1, 2], [3]], [5000000000], {a: [1.5]}, "ä\\n\\\\", x, true, {$set: [4]}]}]
    """
    reference = "def mix_up(*all): return (*all, '1.5', None, float('inf'))"
    student = """
        import java.util.*;
        class Double {
            List<Object> mixUp(int[][] a, List<Long> b, Map<String, double[]> c, String d, char e,
                    boolean f, Set<Integer> g) {
                return Arrays.asList(a, b, c, d, e, f, g, String.format("%.1f", 1.5), null, 1 / 0.0);
            }
        }
    """
    course = doubling(tmp_path, {"a": {"Double.java": student}}, yaml)
    write(course, {"reference/double/solution.py": reference})
    german = {"LANG": "de_DE.UTF-8", "JAVA_TOOL_OPTIONS": "-Duser.language=de"}
    assert (graded := grade(course, env=german)).points() == {"a": 1}, graded.text("a")
