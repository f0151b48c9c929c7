"""Which file is graded, in the layouts that people use. Nothing is run."""

# ruff: noqa: E501

import pytest

from grader.grading.matching import match
from grader.grading.wanted import Wanted
from grader.intake.submission import Contents
from grader.reasons import Cause

PARTS = ("part_one", "part_two")
PUZZLES = [
    Wanted(
        id=name,
        aliases=(f"day{day}", f"tag{day}", f"{year}-day{day}"),
        parts=PARTS,
        functions=(("part_one", "part_1"), ("part_two", "part_2")),
        any_shape=frozenset({0, 1}),
    )
    for name, day, year in (("pebbles", 11, 2024), ("guard", 6, 2024), ("dish", 14, 2023))
]
PEBBLES = PUZZLES[0]
STATS = Wanted("stats", (), ("mean", "median"), functions=(("mean",), ("median",)))
WORDS = Wanted("words", (), ("count",), functions=(("count_words",),))
GREET = Wanted("greet", (), ("output",), functions=((),))
BOTH = "def mean(xs): return 1\ndef median(xs): return 2\n"
SOLVER = "def part_one(text): return 1\ndef part_two(text): return 2\n"
SEVERAL, STRAY, NONE = Cause.SEVERAL_FILES, Cause.STRAY_CODE, Cause.NO_WORK


def work_of(files, tasks):
    """A list of names stands for programs that differ. `files` may mix both."""
    if isinstance(files, str):
        files = dict.fromkeys(files.split("|"))
    texts = {}
    for number, (path, text) in enumerate(files.items()):
        name = path.rpartition("/")[2].partition(".")[0]
        java = f"class {name} {{ public static void main(String[] a) {{ f({number}); }} }}"
        texts[path] = text if text is not None else java if ".java" in path else f"print({number})"
    return match(Contents({path: text.encode() for path, text in texts.items()}), tasks)


def entries(work, task):
    return [getattr(each, "cause", each) for (id_, _), each in work.entries.items() if id_ == task]


def doubts(work, task, fails_mostly=False):
    """For each part, the first file that is looked at once points are lost."""
    parts = [part for id_, part in work.entries if id_ == task]
    failures = (work.doubt_on_failure(task, part) if fails_mostly else None for part in parts)
    pairs = zip(parts, failures, strict=True)
    return [next(iter(work.rivals(task, part)), doubt and doubt.file) for part, doubt in pairs]


@pytest.mark.parametrize(
    "layout",
    [
        *("11/11.py", "11.py", "d11.py", "2024/day11/solution.py", "aoc2024_day11.py"),
        *("day11_plutonian_pebbles.py", "y2024/d11/main.py", "DayEleven.java", "AoC24Day11.java"),
        *("2024/12/11/main.py", "puzzle_11.py", "11_stones.py", "Day 11 - Stones/stones.py"),
        *("day11/__init__.py", "day11/__main__.py", "day11_part1_and_2.py", "pebbles (2).py"),
        *("test/pebbles.py", "Ada Alt/day11.py", "11b/pebbles.py", "day11_part1.py", "day11-3.py"),
        *("day_11/part1.py|day_11/part2.py", "11a.py|11b.py", "11-1.py|11-2.py"),
        *("day11.py|day11_2.py", "Day11Part1.java|Day11Part2.java", "11/01.py|11/02.py"),
        *("day11/Puzzle1.java|day11/Puzzle2.java", "11/1/main.py|11/2/main.py"),
        *("part1/day11.py|part2/day11.py", "day11/first.py|day11/second.py"),
        *("d11p1.py|d11p2.py", "pebblespartone.py|pebblesparttwo.py", "Tag11A.java|Tag11B.java"),
        *("day11/script.py|day11/script_part2.py", "day11/part1 (1).py|day11/part2 (1).py"),
    ],
)
@pytest.mark.parametrize("tasks", [PUZZLES, [PEBBLES]], ids=["three", "one"])
def test_a_usual_layout_needs_no_review(layout, tasks):
    work, files = work_of(layout, tasks), layout.split("|")
    assert entries(work, "pebbles") == [files[0], files[-1]]
    assert not list(work.doubts())
    assert set(entries(work, "guard")) <= {NONE}


@pytest.mark.parametrize(
    "other",
    [
        *("day11_old.py", "day11 - Kopie.py", "backup/day11.py", "alt/day11.py", "out/day11.py"),
        *("2023/day11.py", "aoc23/day11.py", "day11_v2.py", "day11/scratch.py", "versuch.py"),
    ],
)
def test_what_is_passed_over_matters_only_when_points_are_lost(other):
    work = work_of(f"day11.py|{other}", PUZZLES)
    assert entries(work, "pebbles") == ["day11.py"] * 2
    assert doubts(work, "pebbles") == [other] * 2


@pytest.mark.parametrize(
    "beside",
    [
        {"test_day11.py": "import day11\ndef test_one():\n    assert day11.part_one('') == 1"},
        {"tests/day11.py": "from pebbles import *\ndef test_one():\n    assert part_one('') == 1"},
        {"day11_test.py": "import day11\nprint(day11.part_one('1'))"},
        {"main.py": "import day11\nprint(day11.part_one('1'))"},
        {"conftest.py": "import sys\nsys.path.append('.')", "setup.py": "setup(name='x')"},
        {"notes.py": "# To do", "__init__.py": "", "package-info.java": "package a;"},
        {"module-info.java": "module a { requires b; }", "notes.txt": "It was hard."},
        {"day11.py.bak": "print(1)", "target/day11.py": SOLVER},
        {f"day{number:02}/{name}.py": None for number in range(1, 6) for name in "12"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_is_never_the_work_raises_no_doubt(beside):
    work = work_of({"day11.py": SOLVER} | beside, PUZZLES)
    assert entries(work, "pebbles") == ["day11.py"] * 2
    assert doubts(work, "pebbles", fails_mostly=True) == [None] * 2
    assert entries(work, "guard") == [NONE] * 2


MAIN = "class Main { public static void main(String[] a) { Part1.go(); Part2.go(); } }"
PART = "class Part{} {{ static void {}(String[] a) {{ }} }}"
STUB = "def mean(xs):\n    raise NotImplementedError\n"


@pytest.mark.parametrize(
    ("files", "tasks", "expected"),
    [
        ("day11.py|pebbles.py", PUZZLES, SEVERAL),
        ("day11.py|day11 (1).py", PUZZLES, SEVERAL),
        ("day11/stones.py|day11/blink.py", PUZZLES, SEVERAL),
        ("2023/day11.py|2024/day11.py", [PEBBLES._replace(aliases=("day11",))], SEVERAL),
        ("day12.py", PUZZLES, STRAY),
        ("day6_day11.py", PUZZLES, STRAY),
        ("day06_11.py", PUZZLES, STRAY),
        ("guard.py|guard_stones.py", PUZZLES, STRAY),
        ("day111.py|input11.py|day12_pebbles.py", PUZZLES, STRAY),
        ("guard.zip/guard.py|guard.zip/steine.py", PUZZLES, STRAY),
        ({"test_day11.py": "import pytest\ndef test_it():\n    assert f()"}, [PEBBLES], STRAY),
        ("2023/day11.py|2024/day11.py|2024/day12.py", PUZZLES, "2024/day11.py"),
        ("test.py", [PEBBLES], "test.py"),
        ("day12.py", [PEBBLES], "day12.py"),
        ({"mine.py": "import tools\ntools.go()", "tools.py": None}, [PEBBLES], "mine.py"),
        ({"day11.py": "# To do", "day11 - Kopie.py": None}, PUZZLES, "day11 - Kopie.py"),
        ({"day11/__init__.py": SOLVER, "day11/__main__.py": "from . import *\nprint(part_one(''))"}, PUZZLES, "day11/__init__.py"),
        ({"day11/main.py": "import stones\nstones.part_one('')", "day11/stones.py": SOLVER}, PUZZLES, "day11/stones.py"),
        ({"day11/main.py": "from s import *\npart_one(read())", "day11/s.py": SOLVER + "def read(): pass"}, PUZZLES, "day11/main.py"),
        ({"day11/Main.java": MAIN} | {f"day11/Part{n}.java": PART.format(n, "go") for n in "12"}, PUZZLES, "day11/Main.java"),
        ({"day11/Main.java": MAIN} | {f"day11/Part{n}.java": PART.format(n, "main") for n in "12"}, PUZZLES, ["day11/Part1.java", "day11/Part2.java"]),
        ({"day11/Main.java": "class Main { void main() { new Pebbles(); } }", "day11/Pebbles.java": "class Pebbles { void blink() {} }"}, PUZZLES, "day11/Main.java"),
        ({"stats.py": STUB, "homework.py": BOTH}, [STATS, WORDS], "homework.py"),
        ({"stats.py": "", "homework.py": BOTH}, [STATS, WORDS], "homework.py"),
        ({"stats.py": "from mine import mean\nprint(mean(input()))", "mine.py": BOTH}, [STATS], "mine.py"),
        ({"stats.py": "mean = median = lambda xs: 1", "scratch.py": BOTH}, [STATS], "stats.py"),
        ({"stats-1.py": BOTH, "stats-2.py": BOTH + "x = 1"}, [STATS], SEVERAL),
        ({"a.py": "def median(xs): pass", "b.py": "def mean(xs): pass"}, [STATS, WORDS], ["b.py", "a.py"]),
        ({"Greet.java": "class Greet { void hi() {} }", "Main.java": "class Main { void main() { new Greet(); } }"}, [GREET], "Main.java"),
    ],
    ids=lambda each: "|".join(each) if isinstance(each, dict) else "",
)  # fmt: skip
def test_the_evidence_decides(files, tasks, expected):
    found = entries(work_of(files, tasks), tasks[0].id)
    assert found == (expected if isinstance(expected, list) else [expected] * len(found))


@pytest.mark.parametrize(
    ("files", "tasks", "doubted"),
    [
        ("2023/day11.py", PUZZLES, "2023/day11.py"),
        ("pebbles_picture.py", PUZZLES, "pebbles_picture.py"),
        ("homework.py", [PEBBLES], None),
        ({"homework.py": None, "mine.pdf": "%PDF-1.7"}, [PEBBLES], "mine.pdf"),
        ({"day11.py": "", "day11.txt": "print(1)"}, PUZZLES, "day11.txt"),
    ],
)
def test_a_guess_that_fails_most_cases_is_doubted(files, tasks, doubted):
    work = work_of(files, tasks)
    assert doubts(work, "pebbles") == [None] * 2
    assert doubts(work, "pebbles", fails_mostly=True) == [doubted] * 2


def test_a_number_that_may_be_a_part_or_a_task_gives_no_silent_zero():
    tasks = [Wanted(f"ex{n}", (), ("one", "two"), functions=((), ())) for n in (1, 2)]
    assert entries(work_of("01/1.py|01/2.py", tasks), "ex2") == [STRAY] * 2
