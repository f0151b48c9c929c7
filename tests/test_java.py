"""What is particular to Java. `test_languages.py` holds what it shares with Python."""

import pytest
from puzzle import FULL, REFERENCE, YAML, assert_read_fairly, part_points, puzzle_course
from support import doubling, grade, grade_here, grader_here, write

IMPORTS = "import java.io.*; import java.nio.file.*; import java.util.*;\n"
TOTAL = """
    // Größe der Summe
    static long total(List<String> lines, int power) {
        long sum = 0;
        for (String word : String.join(" ", lines).trim().split("\\\\s+")) {
            if (Long.parseLong(word) < LIMIT) sum += (long) Math.pow(Long.parseLong(word), power);
        }
        return sum;
    }
"""
BASE = """
public class aoc2024 {
    String inputFile;
    ArrayList<String> inputLines = new ArrayList<>();
    public void readInput(String filename) {
        try (Scanner file = new Scanner(new File(filename))) {
            while (file.hasNextLine()) inputLines.add(file.nextLine());
        } catch (FileNotFoundException e) { System.out.println("Datei fehlt"); }
    }
    public void printInput() {
        for (String line : inputLines) System.out.println(line);
        System.out.println(inputLines.size());
    }
}
"""
START = 'public day1() { inputFile = "input/d1i.txt"; readInput(inputFile); printInput(); }\n'
RETURNING = """
    public int partOne() { return (int) total(inputLines, 1); }
    public long partTwo() { return total(inputLines, 2); }
"""
PRINTING = """
    public void partOne() { System.out.println("Summe: " + total(inputLines, 1)); }
    public void partTwo() { System.out.println(total(inputLines, 2)); }
"""
PRINT = "System.out.println(total(lines, 1)); System.out.println(total(lines, 2));"
LINES = 'var lines = Files.readAllLines(Path.of("input.txt"));'
BLUEJ = {
    "package.bluej": "#BlueJ",
    "day1.class": b"\xca\xfe\xba\xbe",
    "day1.ctxt": "",
    "d1e": "777",
}


def java(members, head="public class day1"):
    return f"{head} {{\n{members}\n{TOTAL}}}\n"


def main(statements, head="public class day1"):
    return java(f"public static void main(String[] args) throws Exception {{ {statements} }}", head)


def template(methods):
    return java(START + methods, "public class day1 extends aoc2024")


SHAPES = {
    "template": {"day1.java": template(RETURNING), "aoc2024.java": BASE},
    "template-printing": {"day1.java": template(PRINTING), "aoc2024.java": BASE},
    "template-without-base": {"day1.java": template(PRINTING)},
    "template-own-field": {"day1.java": java("ArrayList<String> inputLines;" + RETURNING)},
    "template-with-main": {
        "aoc2024.java": BASE,
        "day1.java": template(
            "public static void main(String[] a) { var lines = new day1().inputLines; "
            + PRINT
            + "}"
        ),
    },
    "static": {
        "Sums.java": java(
            """static long partOne(String text) { return total(text.lines().toList(), 1); }
            static long part_two(String[] lines) { return total(List.of(lines), 2); }""",
            "class Sums",
        )
    },
    "main-files": {"day1.java": main(LINES + PRINT)},
    "main-reader": {
        "day1.java": main(
            'var lines = new BufferedReader(new FileReader("C:\\\\Users\\\\me\\\\in.txt")).lines()'
            '.toList(); System.out.printf("Part 1: %d%nPart 2: %d%n", total(lines, 1), total(lines, 2));'
        )
    },
    "main-renamed-with-package-and-exit": {
        "Main-1.java": main(
            "var lines = Files.readAllLines(Paths.get(args[0]));" + PRINT + "System.exit(0);",
            "public class Main",
        )
    },
}
# One shape for each way in which an answer is taken. The others differ only in how they start.
WITH_BUG = ("template", "template-printing", "static", "main-files", "main-reader")
FIRST = LINES + "System.out.println(total(lines, 1));"
SPIN = "for (long end = System.nanoTime() + 20_000_000_000L; System.nanoTime() < end; ) {}"
UNFINISHED = RETURNING.replace("return total(inputLines, 2);", "int x = ")
# name: (files, the points of each part, words on the page)
SPECIAL = {
    "scanner-a-line": (
        {
            "day1.java": main(
                "var lines = new ArrayList<String>();"
                "for (Scanner s; (s = new Scanner(System.in)).hasNextLine(); ) lines.add(s.nextLine());"
                + PRINT
            )
        },
        FULL,
        "",
    ),
    "resource": (
        {
            "day1.java": main(
                'var lines = new String(day1.class.getResourceAsStream("/in.txt").readAllBytes())'
                ".lines().toList();" + PRINT
            )
        },
        FULL,
        "",
    ),
    "broken-neighbour": (
        {"day1.java": "// like day2\n" + template(RETURNING), "day2.java": "class day2 { int }"},
        FULL,
        "",
    ),
    "slow-part-two": ({"day1.java": main(FIRST + SPIN)}, [5, 0], "Too slow"),
    "stub": (
        {"day1.java": template(RETURNING.replace("total(inputLines, 2)", "0"))},
        [5, 0],
        "Wrong answer",
    ),
    "unfinished": ({"day1.java": template(UNFINISHED)}, [None, 0], "Does not compile"),
    "newer-library": ({"day1.java": main(LINES + "lines.getFirst();" + PRINT)}, None, "Java 21"),
    "newer-syntax": ({"day1.java": "void main() { IO.println(1); }"}, None, "Java 25"),
}


def prepared(files, limit):
    package = "package week1.day1; " if "Main-1.java" in files else ""
    texts = {name: package + IMPORTS + code for name, code in files.items()}
    saved = {
        name: text.replace("LIMIT", str(limit)).encode("cp1252") for name, text in texts.items()
    }
    return saved | BLUEJ


@pytest.fixture(scope="module")
def graded(tmp_path_factory, jdk):
    students = {name: prepared(files, 10**9) for name, files in SHAPES.items()}
    students |= {f"buggy-{name}": prepared(SHAPES[name], 20) for name in WITH_BUG}
    students |= {name: prepared(each[0], 10**9) for name, each in SPECIAL.items()}
    return grade_here(puzzle_course(tmp_path_factory.mktemp("java"), students), explained=False)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_shape_of_a_program_changes_no_mark(graded, shape):
    assert_read_fairly(graded, shape, shape in WITH_BUG)


@pytest.mark.parametrize("student", SPECIAL)
def test_special_cases(graded, jdk, student):
    _, points, words = SPECIAL[student]
    if points is None and int(jdk.partition(".")[0]) >= int(words[-2:]):
        assert "compile_error" not in graded.verdicts(student)
        return
    assert part_points(graded, student) == (points or [None, None]), graded.text(student)
    assert words in graded.text(student)


def test_without_a_jdk_java_awaits_a_person_and_python_is_graded(tmp_path):
    students = {"java": prepared(SHAPES["template"], 10**9), "python": {"sums.py": REFERENCE}}
    graded = grade(puzzle_course(tmp_path, students), env={"PATH": "", "JAVA_HOME": ""})
    assert [part_points(graded, name) for name in students] == [[None, None], FULL]
    assert "Install a JDK" in graded.terminal


def test_the_teacher_may_write_java_too(tmp_path, jdk):
    def teachers(shape, limit):
        return prepared(SHAPES[shape], limit)["day1.java"]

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
