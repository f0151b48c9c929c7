"""Scales, deadlines and the teacher's overrides."""

import csv
import shutil

import pytest
from downloads import as_csv, by_api, moodle, saved, worksheet
from support import DOUBLE_YAML, RIGHT, WRONG, doubling, write

from grader import CourseError, load_course

ESSAY = "      - {id: essay, manual: true, points: 28}\n"
DEADLINE = "deadline: 2025-10-25 23:59\ntimezone: Europe/Berlin\n"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return tmp_path_factory.mktemp("policy")


@pytest.fixture
def course(shared):
    for folder in ("reports", "submissions"):
        shutil.rmtree(shared / folder, ignore_errors=True)
    (shared / "overrides.seen.json").unlink(missing_ok=True)
    return doubling(shared, {}, **{"overrides.yaml": ""})


@pytest.mark.parametrize(
    ("scale", "marks"),
    [
        ("abitur", {8.1: "2", 8.099: "1", 28.5: "15", 28.499: "14", 6: "1", 5.999: "0", 9.9: "3"}),
        ("ihk", {27.45: "2", 27.6: "1", 20.1: "3", 20.099: "4", 0: "6"}),
        ("{B: 33.3, A: 66.7%, C: 0}", {9.99: "B", 9.989: "C", 20.01: "A", 20: "B"}),
    ],
)
def test_scales_are_exact_at_their_boundaries(course, scale, marks):
    words = "".join(f"'s{points}':\n  total: {points}\n" for points in marks)
    students = {f"s{points}": RIGHT for points in marks} | {"open": RIGHT}
    yaml = f"{DOUBLE_YAML}{ESSAY}scale: {scale}\n"
    graded = by_api(doubling(course, students, yaml, **{"overrides.yaml": words}), lang="de")
    expected = {f"s{points}": mark for points, mark in marks.items()}
    assert {id_: each["mark"] for id_, each in graded.students.items()} == expected | {"open": None}
    with (graded.out / "grades.csv").open(encoding="utf-8-sig") as file:
        cells = {row["id"]: row["mark"] for row in csv.DictReader(file, delimiter=";")}
    assert cells == expected | {"open": ""}


TIMES = {  # Summer time ends on the 26th.
    1: "Samstag, 25. Oktober 2025, 23:59",
    2: "Sunday, 26 October 2025, 12:00 AM",
    3: "Sunday, October 26, 2025, 11:59\u202fPM",
    4: "27.10.2025 00:00",
    5: "Monday, 1 December 2025, 10:00",
}


@pytest.mark.parametrize(
    ("penalty", "points"),
    [
        ("{percent: 10, per: day}", [2, 1.8, 1.8, 1.6, 0]),
        ("{percent: 1, per: hour, at_most: 50}", [2, 1.98, 1.5, 1.48, 1]),
        ("{points: 0.5, grace: 5}", [2, 2, 1.5, 1.5, 1.5]),
    ],
)
def test_late_penalties(course, tmp_path, penalty, points):
    people = {n: {"name": "S", "time": time} for n, time in TIMES.items()}
    extended = "Submitted for grading - Extension granted until: Monday, 1 December 2025, 1:00 PM"
    people[6] = people[5] | {"status": extended}
    people[7] = people[8] = people[9] = people[5]
    words = "7: {extension: 1.12.2025}\n8: {extension: yes}\n9: {handed_in: 2025-10-25 21:59Z}"
    yaml = f"{DOUBLE_YAML}{DEADLINE}late_penalty: {penalty}\n"
    write(course, {"tasks.yaml": yaml, "overrides.yaml": words})
    download = saved(tmp_path / "d.zip", {moodle("S", n): RIGHT for n in people})
    graded = by_api(
        course, download, gradebook=saved(tmp_path / "w.csv", as_csv(worksheet(people)))
    )
    assert list(graded.points().values()) == [*points, 2, 2, 2, 2]
    assert "Handed in late: 2025-12-01 10:00. The deadline was 2025-10-25 23:59." in graded.text(
        "5"
    )
    assert "S is late by the course's deadline, though not by Moodle's" in graded.terminal
    assert graded.students["5"]["automatic_points"] == 2


def test_lateness_is_never_guessed(course, tmp_path):
    yaml = DOUBLE_YAML + DEADLINE + "late_penalty: {percent: 10, per: day}\n"
    graded = by_api(doubling(course, {"saved-just-now": RIGHT}, yaml))
    assert graded.points() == {"saved-just-now": 2}
    assert "nothing tells when the work came" in graded.terminal
    graded = by_api(course, saved(tmp_path / "d.zip", {"ada_LATE_1_9001_double.py": RIGHT}))
    assert "came late, but not when" in graded.students["1"]["review"][0]


@pytest.mark.parametrize(
    ("yaml", "cause"),
    [
        ("deadline: 2025-12-02 23:59", "needs a time zone"),
        ("deadline: 02/12/2025 23:59Z", "no doubt about day and month"),
        ("deadline: 2025-02-30 23:59Z", "that exist"),
        ("timezone: Berlin", "such as Europe/Berlin"),
        ("late_penalty: {percent: 10}", "needs a `deadline`"),
        ("late_penalty: {percent: 10, pre: day}", "did you mean `per`"),
        ("scale: {A: 90, B: 50}", "a lowest mark"),
        ("scale: {A: 0.9, B: 0}", "not shares"),
        ("scale: {A: 50, B: 50, C: 0}", "the same percentage"),
    ],
)
def test_a_faulty_policy_is_explained(course, yaml, cause):
    with pytest.raises(CourseError, match=f"tasks.yaml:11: .*{cause}"):
        load_course(write(course, {"tasks.yaml": DOUBLE_YAML + yaml}))


WORDS = """\
Jördis:
  points:
    essay: 2,5
  comment: Schön gelöst.
Ben:
  points: {double.essay: 1}
  file: double (1).py
"""
TWO_FILES = {"double.py": WRONG, "double (1).py": RIGHT}


@pytest.mark.parametrize(
    "data",
    [
        WORDS.replace("\n", "\r\n").encode("cp1252"),
        WORDS.replace("  ", "\t", 4).replace("Jördis", "joerdis").encode("utf-16"),
        f"```yaml\n{WORDS}```\n".replace(" ", "\xa0").encode(),
    ],
)
def test_overrides_as_people_save_them(course, data):
    students = {"Jördis": RIGHT, "Ben": TWO_FILES, "Cem": TWO_FILES}
    graded = by_api(doubling(course, students, DOUBLE_YAML + ESSAY, **{"overrides.yaml": data}))
    assert graded.points() == {"Jördis": 4.5, "Ben": 3, "Cem": 0}
    assert [id_ for id_, each in graded.students.items() if each["needs_review"]] == ["Cem"]
    essay = graded.parts("Jördis")[1]
    assert (essay["automatic_points"], essay["teacher_points"]) == (None, 2.5)
    assert "Schön gelöst." in graded.text("Jördis")
    assert "chose the file double (1).py" in graded.text("Ben")
    assert (course / "overrides.yaml").read_bytes() == data


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("Ada:\n  point: 1", "2: unknown key `point`; did you mean `points`"),
        ("Ada:\n  points: {esay: 1}", "2: unknown task or part `esay`"),
        ("Ada:\n  points: {essay: 2,5}", "2: between .* with a point"),
        ("Ada:\n  points: {essay: 29}", "2: 29 is more than the 28 points"),
        ("Ada:\n  total: +1", "2: points must be a plain number"),
        ("Ada:\n  total: 3/5", "2: points must be a plain number"),
        ("Ada:\n  points: 3", "2: say what the points are for"),
        ("Ada:\n  extension: Friday", "2: `extension` must be a date"),
        ("Ada:\n  comment: Note: good", "2: .*put quotes"),
        ("Ada:\n  comment: See task #2", "2: `comment` ends at the `#`"),
        ("Ada:\npoints: 1", "2: `points` must be a student"),
        ("Ada: {total: 1}\nAda: {total: 2}", "2: `Ada` is repeated"),
        ("Ada: {total: 1}\nada: {total: 2}", "2: `ada` has an entry in line 1"),
        ("Adda: {total: 1}", "1: `Adda` is nobody in this class; did you mean `Ada`"),
        ("Ben Berg: {total: 1}", "1: `Ben Berg` fits several students"),
        ("format: 2", "1: format 2 is unknown"),
    ],
)
def test_a_faulty_override_is_explained(course, words, problem):
    students = dict.fromkeys(("Ada", "ben_berg", "Berg, Ben"), RIGHT)
    with pytest.raises(CourseError, match=f"^overrides.yaml:{problem}"):
        by_api(doubling(course, students, DOUBLE_YAML + ESSAY, **{"overrides.yaml": words}))


def test_an_override_is_flagged_when_the_work_changes_before_the_next_run(course):
    by_api(doubling(course, {"Ada": WRONG}))
    graded = by_api(doubling(course, {"Ada": RIGHT}, **{"overrides.yaml": "Ada: {points: 1}"}))
    assert graded.students["Ada"]["needs_review"]
    graded = by_api(write(course, {"overrides.yaml": "Ada: {points: 1.5}\nEva: {extension: yes}"}))
    assert (graded.points(), graded.students["Ada"]["needs_review"]) == ({"Ada": 1.5}, False)
    assert graded.terminal.startswith("overrides.yaml:2: `Eva` is not in this class")


def test_a_chosen_file_that_is_not_there_is_no_zero(course):
    graded = by_api(doubling(course, {"Ada": RIGHT}, **{"overrides.yaml": "Ada: {file: old.py}"}))
    assert graded.verdicts("Ada") == ["not_graded"] * 2
