"""The exports of a real Moodle, from download to upload, for the course of `grader init`."""

import csv
import re
from datetime import datetime

import pytest
from downloads import as_csv, by_api, feedback, rows_of, saved
from moodle_import import imported
from support import DATA

from grader import GraderError
from grader.course.create import create_course

EXPORTS = DATA / "moodle"
RULES = (
    "deadline: 2025-12-02 23:59\ntimezone: Europe/Berlin\nlate_penalty: {percent: 10, per: day}\n"
)
SCALE = "scale: {bestanden: 75, nicht bestanden: 0}\n"
WRONG = "2.6"
"""What the sample's wrong solution earns with our seed."""
MARKS = {
    "solo": {1: "10", 2: "10", 5: "10", 8: WRONG, 3: "10", 6: "10", 4: "10", 7: ""},
    "teams": {9: "10", 16: "10", 15: WRONG, 13: WRONG, 14: "", 12: "10", 11: "10", 10: "10"},
    "blind": {21: "10", 17: WRONG} | dict.fromkeys((18, 19, 20, 22, 23, 24), ""),
    "scale": {28: "bestanden", 27: "nicht bestanden"} | dict.fromkeys((25, 26, *range(29, 33)), ""),
    "flow": {36: "10", 40: WRONG} | dict.fromkeys((33, 34, 35, 37, 38, 39), ""),
}
PAGES = {
    "solo": "Ada Alt_1, Ben Berg_2, Cem Çelik_5, Dora ODorn_8, Emil Eck_3, Fay Fern_6, Gus Gast_4",
    "teams": "Ramp;D Toms BC_2, Team A_1",
    "blind": "Participant_17, Participant_21",
    "scale": "Ada Alt_28, Ben Berg_27",
    "flow": "Ada Alt_36, Ben Berg_40",
}
# How a spreadsheet saves the file, and what it makes of dates and of the maximum.
SPREADSHEETS = {
    "english": ({"encoding": "utf-8"}, "%Y-%m-%d %H:%M:%S", "10"),
    "german": ({"separator": ";", "encoding": "cp1252"}, "%d.%m.%Y %H:%M", "10,00"),
    "unicode-text": ({"separator": "\t", "encoding": "utf-16"}, "%d-%b-%y %I:%M %p", "10"),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    create_course(folder := tmp_path_factory.mktemp("exports") / "course")
    tasks = re.sub(r"(?m)^seed: .*", "seed: fixed", (folder / "tasks.yaml").read_text("utf-8"))
    return folder, tasks


def graded_with(course, name, worksheet=None, yaml=None):
    folder, tasks = course
    yaml = RULES + SCALE * (name == "scale") if yaml is None else yaml
    (folder / "tasks.yaml").write_text(tasks + yaml, "utf-8")
    worksheet = worksheet or EXPORTS / f"{name}-worksheet.csv"
    graded = by_api(folder, EXPORTS / f"{name}-download.zip", gradebook=worksheet)
    return graded, (graded.out / "upload" / worksheet.name).read_bytes()


def marks_in(rows):
    return {int(row["Identifier"].split()[-1]): row["Grade"] for row in rows}


@pytest.mark.parametrize("name", MARKS)
def test_from_download_to_upload(course, name):
    graded, upload = graded_with(course, name)
    rows = imported(upload)
    assert marks_in(rows) == MARKS[name]
    assert not any(student["needs_review"] for student in graded.students.values())
    header, *before = rows_of((EXPORTS / f"{name}-worksheet.csv").read_bytes())
    for old, new in zip(before, rows, strict=True):
        assert new["Feedback comments"].startswith("<p>Automatic grading") == bool(new["Grade"])
        new |= {"Grade": "", "Feedback comments": ""}
        assert [cell.replace("&#92;", "\\") for cell in new.values()] == old
        assert list(new) == header
    assert ", ".join(page.partition("_assignsub")[0] for page in feedback(graded)) == PAGES[name]


@pytest.mark.parametrize("spreadsheet", SPREADSHEETS)
@pytest.mark.parametrize("name", MARKS)
def test_the_same_marks_after_a_spreadsheet_saved_it(course, tmp_path, name, spreadsheet):
    form, dates, maximum = SPREADSHEETS[spreadsheet]

    def resaved(cell):
        if re.fullmatch(r"\w+day, .* [AP]M", cell):
            return datetime.strptime(cell, "%A, %d %B %Y, %I:%M %p").strftime(dates)
        return maximum if cell == "10.00" else cell

    header, *rows = rows_of((EXPORTS / f"{name}-worksheet.csv").read_bytes())
    rows = [list(map(resaved, row[:-1])) for row in sorted(rows)]  # Without the empty last cell.
    quoting = csv.QUOTE_ALL if spreadsheet == "english" else csv.QUOTE_MINIMAL
    worksheet = saved(tmp_path / "again.csv", as_csv([header, *rows], quoting=quoting, **form))
    _, upload = graded_with(course, name, worksheet)
    assert marks_in(imported(upload, **form)) == MARKS[name]


def test_moodle_refuses_its_own_export_with_a_backslash_before_a_quote():
    with pytest.raises(ValueError, match="number of columns"):
        imported((EXPORTS / "solo-worksheet.csv").read_bytes())


def test_only_those_without_a_later_date_of_their_own_are_late(course):
    graded, _ = graded_with(course, "solo", yaml=RULES)
    assert "Your deadline was extended to 2025-12-09 23:59" in graded.text("2")
    assert "deadline was extended" not in graded.text("1")
    assert "late" not in graded.terminal


def test_a_team_has_its_own_name_and_not_the_downloads(course):
    graded, _ = graded_with(course, "teams")
    assert graded.students["15"]["team"] == 'R&D: Tom\'s "B/C"'


def test_a_scale_is_not_guessed_and_the_message_has_a_line_that_works(course):
    with pytest.raises(GraderError, match="takes the marks nicht bestanden, bestanden") as refusal:
        graded_with(course, "scale", yaml="")
    line = re.search(r"scale: \{.*", str(refusal.value))[0]
    assert line == 'scale: {"bestanden": 50, "nicht bestanden": 0}'
    assert marks_in(imported(graded_with(course, "scale", yaml=line)[1]))[28] == "bestanden"
