"""A download that is wrapped, files that a platform renamed, and another assignment's gradebook."""

import pytest
from downloads import NOTHING, as_csv, by_api, canvas_book, moodle, saved, worksheet, zipped
from support import DOUBLE_YAML, RIGHT, WRONG, doubling, write

from grader import GraderError
from grader.languages.registry import is_source, suffix_for
from grader.platforms.download import open_roster
from grader.platforms.protocol import Clues

MOODLE = zipped({moodle("Ada Alt", 1): RIGHT, moodle("Ben Berg", 2): WRONG})
CANVAS = {"altada_1_9001_double.py": RIGHT, "bergben_2_9002_double.py": WRONG}
OWN = zipped({"double.py": RIGHT, "day_11_2_final.py": "", "test_12_3_final.py": ""})


def roster_of(files, tmp_path, unpacked):
    source = write(tmp_path / "d", files) if unpacked else saved(tmp_path / "d.zip", files)
    with open_roster(source, Clues({"double"}, is_source, suffix_for)) as roster:
        return roster, {e.id: next(iter(e.read().files.values())) for e in roster.submissions}


@pytest.mark.parametrize("unpacked", [False, True])
@pytest.mark.parametrize("download", [MOODLE, zipped(CANVAS)], ids=["moodle", "canvas"])
@pytest.mark.parametrize(
    ("wrap", "strays"),
    [
        (lambda data: {"inner.zip": data}, []),
        (lambda data: {"week 1/inner.ZIP": data, "__MACOSX/._inner.zip": "x"}, []),
        (lambda data: {"second.zip": zipped({"a/third.zip": data})}, []),
        (lambda data: {"inner.zip": data, "grades.csv": "x"}, ["grades.csv"]),
        (lambda data: {"inner.zip": data, "sample/double.py": RIGHT}, ["sample/double.py"]),
    ],
)
def test_a_download_is_found_in_other_zips(tmp_path, unpacked, download, wrap, strays):
    roster, work = roster_of(wrap(download), tmp_path, unpacked)
    assert (work, roster.strays) == ({"1": RIGHT.encode(), "2": WRONG.encode()}, strays)


@pytest.mark.parametrize("unpacked", [False, True])
def test_students_own_zips_stay_theirs(tmp_path, unpacked):
    roster, work = roster_of({"ada.zip": OWN, "ben.zip": OWN}, tmp_path, unpacked)
    assert (roster.platform, list(work)) == (None, ["ada", "ben"])


def test_a_download_is_never_silently_one_student(tmp_path):
    with pytest.raises(GraderError, match=r"several downloads: a\.zip, b\.zip"):
        roster_of({"a.zip": MOODLE, "b.zip": MOODLE}, tmp_path, unpacked=False)
    roster, _ = roster_of({"a.zip": MOODLE, "b.zip": OWN, "c.zip": OWN}, tmp_path, unpacked=True)
    assert [each.id for each in roster.submissions if each.doubts] == ["a"]


DAY_YAML = """\
title: Day 6
seed: s
tasks:
  - id: day6
    parts:
      - {id: double, groups: [{id: all, points: 1, cases: [{args: [3]}]}]}
      - {id: triple, groups: [{id: all, points: 2, cases: [{args: [3]}]}]}
"""
THRICE = "def triple(n):\n    return 3 * n\n"
BOTH, BAD = RIGHT + THRICE, WRONG + THRICE
UUID = "0a1b2c3d-1111-2222-3333-444455556666"
USES_TOOLS = "from tools import double, triple\n"
READS = "def double(n):\n    return int(open('{}').read()) * n\n" + THRICE
ONE_PART = {
    "counted": ({"double-1.py": WRONG, "double-2.py": RIGHT}, 2),
    "worse": ({"double-1.py": RIGHT, "double-2.py": WRONG}, 0),
    "gap": ({"double.py": WRONG, "double-3.py": RIGHT}, 2),
    "uuid": ({"double-7.py": WRONG, f"double-{UUID}.py": RIGHT}, 2),
    "out of order": ({"double-2.py": RIGHT, "double-1.py": WRONG}, "review"),
    "other name": ({"homework-1.py": WRONG, "homework-2.py": RIGHT}, 2),
    "other name worse": ({"homework-1.py": RIGHT, "homework-2.py": WRONG}, "review"),
    "zips": ({f"w-{n}.zip": zipped({"double.py": t}) for n, t in ((1, WRONG), (2, RIGHT))}, 2),
}
TWO_PARTS = {
    "versions": ({"day6-1.py": BAD, "day6-2.py": BOTH}, 3),
    "versions worse": ({"day6-1.py": BOTH, "day6-2.py": BAD}, "review"),
    "original": ({"day6.py": BOTH, "day6-1.py": BAD}, 2),
    "numbers are parts": ({"day6-1.py": RIGHT, "day6-2.py": THRICE}, 3),
    "second part": ({"day6.py": RIGHT, "day6-2.py": THRICE}, 3),
    "parts": ({"part-1.py": RIGHT, "part-2.py": THRICE}, 3),
    "part again": ({"part-1.py": WRONG, "part-2.py": THRICE, "part-1-1.py": RIGHT}, 3),
    "only part again": ({"day6-1-1.py": RIGHT, "day6-2.py": THRICE}, 3),
    "days": ({"day-6.py": BOTH, "day-7.py": BAD}, 3),
    "day again": ({"day-6.py": BAD, "day-6-1.py": BOTH, "day-7.py": BAD}, 3),
    "zipped days": ({f"day-{n}.zip": zipped({"main.py": t}) for n, t in ((6, BOTH), (7, BAD))}, 3),
    "helper": ({"tools-1.py": BAD, "day6-2.py": USES_TOOLS, "tools-2.py": BOTH}, 3),
    "data": ({"day6.py": READS.format("n.txt"), "n-1.txt": "5", "n-2.txt": "2"}, 3),
    "own data": (
        {"day6.py": READS.format("n.txt") + "# or n-1.txt\n", "n.txt": "2", "n-1.txt": "5"},
        3,
    ),
}


@pytest.mark.parametrize(("yaml", "students"), [(DOUBLE_YAML, ONE_PART), (DAY_YAML, TWO_PARTS)])
def test_canvas_counts_uploads_and_students_count_other_things(tmp_path, yaml, students):
    solution = "reference/day6/solution.py" if yaml == DAY_YAML else "reference/double/solution.py"
    write(tmp_path, {"tasks.yaml": yaml, solution: BOTH})
    files = {
        f"{student}_{1000 + number}_{9000 + order}_{name}": text
        for number, (student, (uploads, _)) in enumerate(students.items())
        for order, (name, text) in enumerate(uploads.items())
    }
    graded = by_api(tmp_path, saved(tmp_path / "d.zip", files)).students.values()
    marks = {each["name"]: "review" if each["needs_review"] else each["points"] for each in graded}
    assert marks == {student: mark for student, (_, mark) in students.items()}


TEAMS = {moodle("Rot", 58): RIGHT, moodle("Blau", 59): WRONG}
MEMBERS = {n: {"name": f"M{n}", "team": t} for n, t in enumerate(("Rot", "Rot", "Blau"), 1)}
YELLOW = {4: {"name": "M4", "team": "Gelb"}}
ROWS = {1: ("Alt, Ada", ""), 2: ("Berg, Ben", "")}
SHEET = DOUBLE_YAML.replace("Doubling", "Sheet 1")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return tmp_path_factory.mktemp("mixups")


@pytest.fixture
def warnings(shared, tmp_path):
    for name in ("results.json", "results.run.json"):
        (shared / "reports" / name).unlink(missing_ok=True)

    def warnings(files, rows, zip_name="d.zip", book="g.csv", yaml=SHEET, **options):
        doubling(
            shared, {}, yaml, **{"reference/triple/solution.py": THRICE} if TRIPLE in yaml else {}
        )
        download, book = saved(tmp_path / zip_name, files), saved(tmp_path / book, as_csv(rows))
        said = by_api(shared, download, gradebook=book, **options).terminal
        return "\n".join(line for line in said.split("\n") if "another assignment" in line)

    return warnings


TRIPLE = "  - {id: triple, parts: [{id: triple, groups: [{id: all, cases: [{args: [1]}]}]}]}\n"


def test_moodles_own_names_and_statuses_stop_the_run(warnings):
    rows, inner = worksheet(MEMBERS), {"Inf-10-Sheet 1-77 (1).zip": zipped(TEAMS)}
    assert warnings(inner, rows, book="Grades-Inf-10-Sheet 1-77.csv") == ""
    with pytest.raises(GraderError, match="their names end in 77 and 78"):
        warnings(inner, rows, book="Grades-Inf-10-Essay-78 (2).csv")
    assert warnings(TEAMS, worksheet(MEMBERS | YELLOW)) == ""
    with pytest.raises(GraderError, match=r"only the download has work by M3, .* work by M4"):
        warnings(TEAMS, worksheet(MEMBERS | YELLOW | {3: MEMBERS[3] | NOTHING}))


def test_other_numbers_in_titles_warn_unless_the_students_numbers_fit(warnings):
    assert "`week2` and `week1`" in warnings(TEAMS, worksheet(MEMBERS), "week1.zip", "week2.csv")
    assert "`sheet_2` and `Sheet 1`" in warnings(TEAMS, worksheet(MEMBERS), book="sheet_2.csv")
    assert warnings(TEAMS, worksheet(MEMBERS), "export (1).zip", "export (2).csv") == ""
    people = worksheet({1: "Ada Alt", 2: "Ben Berg"})
    assert warnings(MOODLE, people, "week1.zip", "week2.csv") == ""


@pytest.mark.parametrize(("day", "warns"), [("12-03", False), ("12-09", True), ("11-25", True)])
def test_a_worksheet_of_another_week_has_other_times(warnings, day, warns):
    yaml = SHEET + f"deadline: 2025-{day} 23:59 Europe/Berlin\n"
    assert ("by its times" in warnings(TEAMS, worksheet(MEMBERS), yaml=yaml)) is warns


def test_a_canvas_column_that_may_be_another_assignments(warnings):
    essay = canvas_book(ROWS, ("Essay (7)",))
    assert "go to `Essay`, which is not named like `Sheet 1`" in warnings(CANVAS, essay)
    assert warnings(CANVAS, essay, column="Essay") == ""
    ours = ("Sheet 1: Loops (8)",)
    assert "went to another one" in warnings(CANVAS, canvas_book(ROWS, ours))
    assert warnings(CANVAS, canvas_book(ROWS, ours)) == ""
    assert "different numbers" in warnings(CANVAS, canvas_book(ROWS, ours), "sheet2.zip")
    for marks, said in (
        (("10", "0"), ""),
        (("3", "4"), "other marks for 2"),
        (("N/A",) * 2, "exc"),
    ):
        rows = {n: (name, mark) for (n, (name, _)), mark in zip(ROWS.items(), marks, strict=True)}
        found = warnings(CANVAS, canvas_book(rows, ours))
        assert said in found and bool(found) == bool(said)


def test_last_weeks_worksheet_is_known_again(warnings):
    def week(task, members):
        return warnings(TEAMS, worksheet(members), yaml=SHEET + TRIPLE, tasks=[task])

    assert week("double", MEMBERS) == ""
    assert "filled it with the marks for double" in week("triple", MEMBERS)
    assert week("double", {number + 10: each for number, each in MEMBERS.items()}) == ""
