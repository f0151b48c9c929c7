"""A gradebook comes back with only the intended cells changed, or is refused."""

import codecs
import csv

import pytest
from downloads import (
    NOTHING,
    as_csv,
    by_api,
    canvas_book,
    column,
    moodle,
    rows_of,
    saved,
    uploaded,
    worksheet,
)
from support import DOUBLE_YAML, RIGHT, WRONG, doubling, snapshot, write

from grader import GraderError

HALF = "def double(n):\n    return 42\n"
PEOPLE = {1: "Ada Alt", 2: "Jördis Berg", 3: "Cem Celik"}
MOODLE = {moodle("Ada Alt", 1): RIGHT, moodle("Jördis Berg", 2): HALF}
MOODLE[moodle("Cem Celik", 3, "double.pdf")] = b"%PDF-1.7"
CANVAS = {"altada_1_9001_double.py": RIGHT, "bergjördis_2_9002_double.py": HALF}
CANVAS["celikcem_3_9003_double.pdf"] = b"%PDF-1.7"
ROWS = {1: ("Alt, Ada", ""), 2: ("Berg, Jördis", ""), 3: ("Celik, Cem", "")}
FORMS = {
    "as-exported": {},
    "excel": {"separator": ";", "encoding": "cp1252"},
    "unicode-text": {"separator": "\t", "encoding": "utf-16"},
    "all-quoted": {"quoting": csv.QUOTE_ALL, "lineterminator": "\n", "encoding": "utf-8"},
}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return tmp_path_factory.mktemp("gradebooks")


@pytest.fixture
def fill(shared, tmp_path):
    def fill(download, book, yaml="", words="", **options):
        doubling(shared, {}, DOUBLE_YAML + yaml, **{"overrides.yaml": words})
        book = saved(tmp_path / "grades.csv", book if isinstance(book, bytes) else as_csv(book))
        return by_api(shared, saved(tmp_path / "d.zip", download), gradebook=book, **options)

    return fill


@pytest.mark.parametrize(("form", "lang"), [*zip(FORMS.values(), ["en", "de"] * 2, strict=True)])
def test_a_worksheet_changes_only_in_marks_and_comments(fill, form, lang):
    people = PEOPLE | {4: {"name": "Dora Dahl", "mark": "3", "comment": "a,\n“b”; c", **NOTHING}}
    people[1] = {"name": "Ada Alt", "comment": '<p>My "own" words.</p>'}
    rows = [*worksheet(people, lang, "15,00" if lang == "de" else "15.00"), [], ["", ""]]
    before = as_csv([["Exported in week 1"], *rows], **form)
    graded = fill(MOODLE, before)
    after = (graded.out / "upload/grades.csv").read_bytes()
    reading = {key: form[key] for key in form.keys() & {"separator", "encoding"}}
    _, *filled = rows_of(after, **reading)
    assert [row[3] for row in filled[1:5]] == ["15", "7.5", "", "3"]
    assert filled[1][-1].startswith('<p>My "own" words.</p><p>Automatic grading: 2 of 2 points.')
    assert "not final" in filled[3][-1]
    for old, new in zip(rows[1:4], filled[1:4], strict=True):
        assert old[:3] + old[4:-1] == new[:3] + new[4:-1]
    title, tail = (as_csv(some, **form) for some in ([["Exported in week 1"], rows[0]], rows[4:]))
    assert after.startswith(title)
    assert after.endswith(tail.removeprefix(codecs.BOM_UTF8).removeprefix(codecs.BOM_UTF16))
    assert (fill(MOODLE, after).out / "upload/grades.csv").read_bytes() == after


@pytest.mark.parametrize(("form", "sign"), [("as-exported", "."), ("excel", ",")])
def test_a_canvas_gradebook_changes_only_in_one_column(fill, form, sign):
    def book(*marks, kept=range(7)):
        rows = {n: (name, mark) for (n, (name, _)), mark in zip(ROWS.items(), marks, strict=True)}
        rows |= {4: ("Dahl, Dora", "4"), 5: ("Ek, Ida", "EX"), 6: ("Student, Test", "")}
        titles = ("Doubling again (5500)", "Doubling (5501)")
        whole = canvas_book(rows, titles, f"15{sign}00")
        return as_csv([[row[n] for n in kept] for row in whole], **FORMS[form])

    download = CANVAS | {"ekida_5_9005_double.py": RIGHT, "gast_9_9009_double.py": RIGHT}
    graded = fill(download, book("1", "", "0"))
    upload = (graded.out / "upload/grades.csv").read_bytes()
    assert upload == book("15", f"7{sign}5", "", kept=(0, 1, 2, 3, 5))
    assert "gast (9) is in the download but not in the gradebook" in graded.terminal
    assert "had `0` for Celik, Cem" in graded.terminal
    assert graded.students["4"]["handed_in"] is False
    assert "Dahl, Dora" in (graded.out / "index.html").read_text("utf-8").split('id="missing"')[1]
    assert "6" not in graded.students


def test_what_the_worksheet_says_of_each_student(fill):
    people = {
        1: {"name": "Ada Alt", "status": "Draft (not submitted)", "open": "No"},
        2: {"name": "Jördis Berg", **NOTHING},
        4: {"name": "Dora Dahl", **NOTHING},
        5: "Ida Ek",
        6: {"name": "Finn Falk", "mark": "7.00", **NOTHING},
        7: {"name": "Gil Graf", "status": "Reopened"},
        8: {"name": "Hal Horn", **NOTHING},
        9: {"name": "Jo Jung", **NOTHING},
        10: {"name": "Kim Kern", **NOTHING},
        11: {"name": "Lu Lang", **NOTHING},
    }
    words = "9: {work_of: 10}\n10: {work_of: 1}\n11: {work_of: 4}"
    download = MOODLE | {"horn.py": RIGHT}
    graded = fill(download, worksheet(people), "no_submission: zero\n", words)
    marks = {1: "10", 2: "5", 4: "0", 5: "", 6: "7.00", 7: "", 8: "", 9: "10", 10: "10", 11: ""}
    assert column(uploaded(graded), "Grade") == marks
    assert column(uploaded(graded), "Feedback comments")[5] == ""
    assert "says `7.00` for Finn" in graded.terminal and "Horn gets no zero" in graded.terminal
    assert "the download does not hold it" in graded.students["5"]["review"][0]
    for said in ("still a draft", "locked", "no submission for Jördis", "Cem Celik (3) is in the"):
        assert said in graded.terminal


@pytest.mark.parametrize(("label", "mark"), [("bergjrdis", "0"), ("bergundalt", "")])
def test_no_zero_for_those_who_may_be_in_a_canvas_team(fill, label, mark):
    graded = fill({f"{label}_2_9002_double.py": RIGHT}, canvas_book(ROWS), "no_submission: zero\n")
    assert column(uploaded(graded), "Doubling (5501)") == {1: mark, 2: "10", 3: mark}


ABITUR = "\n".join(f"{n:02} Punkte" for n in range(16))
WORDS = "ungenügend\nmangelhaft\nausreichend\nbefriedigend\ngut\nsehr gut"


@pytest.mark.parametrize(
    ("scale", "book", "marks"),
    [
        ("abitur", {"maximum": "15.00"}, ["15", "6"]),
        ("abitur", {"scale": ABITUR}, ["15 Punkte", "06 Punkte"]),
        ("ihk", {"scale": WORDS}, ["sehr gut", "ausreichend"]),
        ("{pass: 50.5, fail: 0}", {"scale": "Fail\nPass"}, ["Pass", "Fail"]),
        ("{'1,0': 90, '3,7': 50, '5,0': 0}", {"maximum": "5"}, ["1", "3.7"]),
    ],
)
def test_the_courses_marks_are_written(fill, scale, book, marks):
    graded = fill(MOODLE, worksheet(PEOPLE, **book), f"scale: {scale}\n")
    assert list(column(uploaded(graded), "Grade").values()) == [*marks, ""]


@pytest.mark.parametrize(
    ("titles", "options"),
    [(("Homework (1)",), {}), (("A (1)", "B (2)"), {"column": "b"})],
)
def test_canvas_column(fill, titles, options):
    graded = fill(CANVAS, canvas_book(ROWS, titles), **options)
    assert column(uploaded(graded), titles[-1]) == {1: "10", 2: "5", 3: ""}


DEADLINE = "deadline: 2025-12-02 23:59 Europe/Berlin\n"
REFUSED = {
    "other-numbers": (worksheet({n + 10: name for n, name in PEOPLE.items()}), "", "another assi"),
    "shifted-numbers": (worksheet({n + 1: name for n, name in PEOPLE.items()}), "", "another assi"),
    "other-class": (worksheet({1: "Uwe Xu", 2: "Vic Yu"}), "", "another assignment"),
    "other-platform": (canvas_book(ROWS), "", "is from Canvas"),
    "maximum": (worksheet(PEOPLE, maximum="100.00"), "scale: abitur\n", "does not fit"),
    "labels": (worksheet(PEOPLE, scale=ABITUR), "scale: ihk\n", "csv:2: takes the marks"),
    "no-scale": (worksheet(PEOPLE, scale=WORDS), "", "that `scale`"),
    "unclear-maximum": (worksheet(PEOPLE, maximum="1,000"), "", "csv:2: the maximum `1,000`"),
    "unclear-date": (worksheet({1: {"time": "02/12/2025 10:37"}}), DEADLINE, "csv:2: the date"),
    "repeated": (worksheet(PEOPLE) + worksheet({1: "Uwe Xu"})[1:], "", "csv:5: the number 1"),
    "cut-short": (as_csv(worksheet(PEOPLE))[:-20], "", "csv:4: a quote is not closed"),
    "no-gradebook": (b"name,points\nAda,3\n", "", "is neither"),
    "excel": (b"PK\3\4\0\0", "", "is not a CSV file"),
    "huge": (b"a" * (17 << 20), "", "limit of 16 MiB"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_worksheet_that_does_not_fit_is_refused(fill, shared, fault):
    book, yaml, said = REFUSED[fault]
    before = snapshot(shared / "reports")
    with pytest.raises(GraderError, match=said):
        fill(MOODLE, book, yaml)
    assert snapshot(shared / "reports") == before


def test_a_canvas_gradebook_without_the_assignment_is_refused(fill, shared, tmp_path):
    with pytest.raises(GraderError, match=r"--column from: `A \(1\)`; `B \(2\)`"):
        fill(CANVAS, canvas_book(ROWS, ("A (1)", "B (2)")))
    with pytest.raises(GraderError, match="Is this the right gradebook"):
        fill(CANVAS, canvas_book({n: (name, "3") for n, (name, _) in ROWS.items()}, ("Essay (1)",)))
    with pytest.raises(GraderError, match="another assignment"):
        fill({"x_77_9001_double.py": WRONG}, canvas_book(ROWS))
    write(shared, {"tasks.yaml": DOUBLE_YAML.replace("Doubling", "'Blatt 1: Schleifen'")})
    source = saved(tmp_path / "d.zip", CANVAS)
    book = saved(tmp_path / "grades.csv", as_csv(canvas_book(ROWS, ("Blatt 2 (2)",))))
    with pytest.raises(GraderError, match="Is this the right gradebook"):
        by_api(shared, source, gradebook=book)
    saved(book, as_csv(canvas_book(ROWS, ("Blatt 10 (2)", "Blatt 01 (1)"))))
    assert column(uploaded(by_api(shared, source, gradebook=book)), "Blatt 01 (1)")[1] == "10"
