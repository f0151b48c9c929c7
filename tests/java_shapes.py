"""Java programs for the puzzle, in the shapes that pupils write."""

from puzzle import FULL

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
}
# name: (files, the first Java that compiles them)
NEWER = {
    "newer-library": ({"day1.java": main(LINES + "lines.getFirst();" + PRINT)}, 21),
    "newer-syntax": ({"day1.java": "void main() { IO.println(1); }"}, 25),
}


def with_limit(files, limit):
    package = "package week1.day1; " if "Main-1.java" in files else ""
    texts = {name: package + IMPORTS + code for name, code in files.items()}
    saved = {
        name: text.replace("LIMIT", str(limit)).encode("cp1252") for name, text in texts.items()
    }
    return saved | BLUEJ
