"""A teacher's week on the command line, with the commands and files of her guide."""

import json
import re
import shlex
import shutil

import pytest
from downloads import NOTHING, as_csv, by_api, column, feedback, moodle, saved, uploaded, worksheet
from support import (
    DATA,
    DOUBLE_YAML,
    RIGHT,
    ROOT,
    WRONG,
    Graded,
    doubling,
    grade_here,
    grader_here,
    write,
)

from grader import GraderError

GUIDE = (ROOT / "docs/how-to/week.md").read_text("utf-8")
RULES, WORDS = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)
GRADE, REPLAY, REGRADE_ONE, GRADE_TASK = re.findall(r"^grader (.*)", GUIDE, re.MULTILINE)
YAML = """\
title: Week 1
tasks:
  - id: stats
    parts:
      - id: mean
        groups:
          - {id: shown, visible: true, cases: [{args: [[2, 4]]}]}
          - {id: secret, cases: [{args: [[1, 2]]}]}
  - id: double
    parts: [{id: double, groups: [{id: all, points: 2, cases: [{args: [21]}]}]}]
"""
MEAN = "def mean(xs):\n    return sum(xs) / len(xs)\n"
ROUNDED = MEAN.replace("/", "//")
TALKATIVE = "def mean(xs):\n    print('.' * 100_000, '\\x1b[2J')\n    return sum(xs) / 4\n"


class Week:
    def __init__(self, course):
        self.course, self.people, self.files = course, {}, {}

    def hand_in(self, number, name, mean, **cells):
        self.people[number] = {"name": name, **cells}
        if mean:
            self.files[moodle(name, number, "stats.py")] = mean
            self.files[moodle(name, number, "double.py")] = RIGHT
        saved(self.course / "download.zip", self.files)
        saved(self.course / "grades.csv", as_csv(worksheet(self.people, maximum="15.00")))

    def run(self, command):
        one_job = ["--jobs", "1"] * command.startswith("grade")
        done = grader_here(*shlex.split(command), "--trust", *one_job)
        assert done.exit_code == 0, done.output
        self.graded = Graded.read(self.course / "reports", done.stderr + done.stdout)
        return self.graded.terminal

    @property
    def marks(self):
        return list(column(uploaded(self.graded), "Grade").values())

    @property
    def changes(self):
        return re.findall(r"^  (.*→.*)", self.graded.terminal, re.MULTILINE)


def test_a_newcomer_and_a_leaver_are_not_said_to_have_changed_their_work(tmp_path):
    grade_here(doubling(tmp_path, {"ada": RIGHT, "ben": RIGHT}))
    (tmp_path / "submissions/ben").rename(tmp_path / "submissions/cem")
    said = grade_here(tmp_path).terminal
    assert "cem: not in the class → 2 of 2 points (new in this run)" in said
    assert "ben: 2 of 2 points → not in the class (no submission in this run)" in said


def test_a_week(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    references = {"reference/stats/solution.py": ROUNDED, "reference/double/solution.py": RIGHT}
    week = Week(write(tmp_path, {"tasks.yaml": YAML + RULES, **references}))
    week.hand_in(1, "Ada Alt", MEAN)
    week.hand_in(2, "Ben Berg", TALKATIVE)
    week.hand_in(3, "Cem Celik", None, **NOTHING)
    said = week.run(GRADE)
    assert "Found a download from Moodle, with work from 2 students." in said
    assert re.search(r"Cem Celik .* not handed in", said)
    assert re.search(r"1\. Upload \S+grades.csv .*\n  2\. Then upload \S+feedback.zip .*\n$", said)
    assert (week.marks, week.changes) == (["11", "6", ""], [])

    week.hand_in(3, "Cem Celik", ROUNDED, time="Thursday, 4 December 2025, 8:00 AM")
    week.run(GRADE)
    assert week.marks == ["11", "6", "12"]
    assert week.changes == [
        "Cem Celik: not handed in → 3.2 of 4 points, mark 12 "
        "(the submission changed; in stats, double)"
    ]
    assert "10% of the points earned for each of 2 days begun.−0.8" in week.graded.text("3")

    write(tmp_path, {"overrides.yaml": WORDS.partition("Ben")[0]})
    week.run(GRADE)
    assert week.marks == ["11", "6", "15"]
    assert week.changes == [
        "Cem Celik: 3.2 of 4 points, mark 12 → 4 of 4 points, mark 15 (an override changed)"
    ]

    said = week.run(REPLAY)
    assert said.startswith("Ben Berg, stats.mean.shown-1: Wrong answer")
    said = week.run(REPLAY + " secret-1")
    assert (
        "mean([1, 2])\n\nThe reference's answer:\n    1\n\nThe student's answer:\n    0.75" in said
    )
    assert said.endswith("." * 100_000 + " \\x1b[2J\n")

    write(tmp_path, {"overrides.yaml": WORDS})
    shutil.rmtree(tmp_path / ".grader")
    before, pages = week.graded, feedback(week.graded)
    week.run(REGRADE_ONE)
    lessons = (before.out / "index.html").read_text("utf-8").split('id="reteach"')[1]
    named = re.findall(r">(−.*? points?|\w+ \w+)</(?:span|a)>", lessons)
    assert named == ["−1.5 points", "Ada Alt", "Ben Berg"]
    assert week.marks == ["11", "13", "15"]
    assert week.changes == [
        "Ben Berg: 2 of 4 points, mark 6 → 3.5 of 4 points, mark 13 (an override changed; in stats)"
    ]
    assert [id_ for id_ in "123" if week.graded.students[id_] != before.students[id_]] == ["2"]
    assert [name[:3] for name, page in feedback(week.graded).items() if page != pages[name]] == [
        "Ben"
    ]
    assert "points given by your teacher (automatic: 0)1.5 / 2" in week.graded.text("2")

    write(tmp_path, {"reference/stats/solution.py": MEAN})
    week.run(GRADE)
    assert week.marks == ["15", "13", "11"]
    assert [line[:3] + line[line.index("(") :] for line in week.changes] == [
        "Ada(the course changed; in stats)",
        "Cem(the course changed; in stats)",
    ]

    said = week.run(GRADE_TASK)
    assert week.marks == ["15", "11", "6"]
    assert "also counted double" in said and "nobody's points have changed" in said
    assert week.run(REPLAY + " double").startswith("Ben Berg, double.double.all-1: Passed")

    week.hand_in(2, "Ben Berg", MEAN)
    shutil.rmtree(tmp_path / "reports")
    said = week.run(GRADE + " --lang de")
    assert week.marks == ["15", "", "11"]
    confirmation = re.search(r"overrides.yaml:3: Die Abgabe von Ben .*`(checked: \w+)`", said)[1]
    write(tmp_path, {"overrides.yaml": f"{WORDS}  {confirmation}\n"})
    week.run(GRADE)
    assert week.marks == ["15", "13", "11"]
    assert week.changes[0].endswith("(an override changed)")
    assert (tmp_path / "overrides.yaml").read_text().startswith(WORDS)


THIRDS = DOUBLE_YAML.replace("[{args: [4321]}]", "[{args: [0]}, {args: [1]}, {args: [2]}]")


def test_results_of_the_first_release_are_kept_whole(tmp_path):
    """The fixture was written by version 0.1.0 for this course, with a wrong solution of `a`."""
    students = {"a": RIGHT, "b": WRONG, "c": {"double.pdf": b"%PDF-1.7"}, "d": {}}
    earlier = (DATA / "results-0.1.0.json").read_bytes()
    pages = {f"reports/students/{name}.html": name for name in students}
    course = doubling(tmp_path, students, THIRDS, **{"reports/results.json": earlier, **pages})
    graded = grade_here(course, "--student", "A")
    assert list(graded.students.values())[1:] == json.loads(earlier)["students"][1:]
    assert graded.html("b") == "b"
    assert "a: 0.33 of 2 points → 2 of 2 points (the last run did not record" in graded.terminal
    assert "Review c: No file is named" in graded.terminal
    assert "b,b,0.33,2,false" in (graded.out / "grades.csv").read_text("utf-8")

    write(course, {"tasks.yaml": THIRDS.replace("points: 1", "points: 2")})
    with pytest.raises(GraderError, match="The course's tasks or points have"):
        grade_here(course, "--student", "a")


def test_regrading_one_student_tells_of_the_others_new_work(tmp_path):
    by_api(doubling(tmp_path, dict.fromkeys("abc", WRONG)))
    graded = grade_here(doubling(tmp_path, dict.fromkeys("abd", RIGHT)), "--student", "a")
    assert graded.points() == {"a": 2, "b": 0, "c": 0}
    assert re.findall(r"(\w+) has handed in new work", graded.terminal) == ["b", "d"]


@pytest.mark.parametrize("damage", [b"{", b'{"format": 1, "students": [{"id": 3}]}'])
def test_a_damaged_last_run_stops_no_grading(tmp_path, damage):
    graded = by_api(doubling(tmp_path, {"a": RIGHT}, **{"reports/results.json": damage}))
    assert graded.points() == {"a": 2}
    assert "could not be read" in graded.terminal


def test_a_task_that_nobody_handed_in_is_pointed_out(tmp_path):
    course = doubling(tmp_path, {}, YAML, **{"reference/stats/solution.py": MEAN})
    graded = by_api(course, saved(tmp_path / "d.zip", {moodle("S", n): RIGHT for n in (1, 2)}))
    assert re.findall("Nobody handed in `(.*?)`", graded.terminal) == ["stats"]


def test_a_task_is_graded_without_the_others(tmp_path):
    """Next week's reference is not written yet, and last week's file is no reason for doubt."""
    students = {"main": {"main.py": RIGHT, "stats.py": MEAN}, "old": {"stats.py": MEAN}}
    graded = by_api(doubling(tmp_path, students, YAML), tasks=["Double"])
    assert graded.points() == {"main": 2, "old": 0}
    assert graded.verdicts("old") == ["missing"]
