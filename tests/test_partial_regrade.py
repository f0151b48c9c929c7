"""`--student` remembers the options of its run, as far as they decide what is written."""

import os
from unittest.mock import patch

from downloads import as_csv, canvas_book, column, moodle, saved, uploaded, worksheet
from support import RIGHT, WRONG, doubling, grade_here, grader, grader_here

from grader.results.store import RUN_FILE, load_run

SECRET = "4321"


def test_a_regrade_needs_no_option_again(tmp_path):
    course, junit = doubling(tmp_path / "course", {}), tmp_path / "junit.xml"
    download = {moodle("Ada Alt", 1): RIGHT, moodle("Ben Berg", 2): WRONG}
    book = saved(tmp_path / "grades.csv", as_csv(worksheet({1: "Ada Alt", 2: "Ben Berg"})))
    options = ("--gradebook", book, "--lang", "de", "--reveal", "--junit", junit)
    first = grade_here(course, saved(tmp_path / "d.zip", download), *options)
    before, page, failures = uploaded(first), first.html("2"), junit.read_text("utf-8")
    assert SECRET in page and "Automatische Bewertung" in before[1][-1]
    for _ in range(2):
        junit.unlink()
        again = grade_here(course, "--student", "Ben Berg")
        assert (uploaded(again), again.html("2")) == (before, page)
        assert junit.read_text("utf-8").count("<failure") == failures.count("<failure") > 0
        assert "Die Ergebnisse einer anderen Person" in again.terminal

    refused = grader("grade", "--course", course, "--trust", "--student", "Ben Burg")
    assert "enthält keine Person `Ben Burg`; meinten Sie `Ben Berg`?" in refused.stderr
    assert (
        "Antwort der Referenz" in grader_here("replay", "2", "--course", course, "--trust").output
    )

    junit.unlink()
    whole = grade_here(course, tmp_path / "d.zip")
    assert SECRET not in whole.html("2") and '<html lang="en"' in whole.html("2")
    assert not junit.exists()


def test_the_last_junit_file_never_stops_a_regrade(tmp_path):
    course, junit = doubling(tmp_path, {"ada": RIGHT}), tmp_path / "junit.xml"
    grade_here(course, "--junit", junit)
    junit.write_text("my own", "utf-8")
    assert "junit.xml has changed since" in grade_here(course, "--student", "ada").terminal
    assert junit.read_text("utf-8") == "my own"
    assert load_run(grade_here(course, "--junit", os.devnull).out).origin.junit == ""


def test_other_line_ends_make_a_regrade_forget_nothing(tmp_path):
    out = grade_here(doubling(tmp_path, {"ada": WRONG}), "--reveal").out
    for file in out.glob("results*.json"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert load_run(out).origin.reveal


def test_trust_is_not_remembered(tmp_path):
    grade_here(doubling(tmp_path, {"ada": RIGHT}))
    with patch("grader.cli.grade.grade_class", side_effect=KeyboardInterrupt) as grading:
        grader_here("grade", "--course", tmp_path, "--student", "ada")
    assert grading.call_args.args[2].trust is False


def test_what_was_revealed_to_one_student_stays_with_them(tmp_path):
    grade_here(doubling(tmp_path, {"ada": WRONG, "ben": WRONG}))
    grade_here(tmp_path, "--student", "ada", "--reveal")
    assert SECRET not in grade_here(tmp_path, "--student", "ben").html("ben")
    assert SECRET in grade_here(tmp_path, "--student", "ada").html("ada")
    doubling(tmp_path, {"new": WRONG})
    assert SECRET not in grade_here(tmp_path, "--student", "ada", "--student", "new").html("new")


def test_the_column_is_remembered_for_a_fresh_export(tmp_path):
    course = doubling(tmp_path / "course", {})
    rows = as_csv(canvas_book({1: ("Alt, Ada", "")}, ("Doubling (1)", "Second try (2)")))
    source = saved(tmp_path / "d.zip", {"altada_1_9001_double.py": RIGHT})
    grade_here(course, source, "--gradebook", saved(tmp_path / "old.csv", rows), "--column", "2")
    fresh = saved(tmp_path / "grades.csv", rows)
    graded = grade_here(course, "--student", "1", "--gradebook", fresh)
    assert column(uploaded(graded), "Second try (2)") == {1: "10"}


def test_without_a_stored_run_the_pages_tell_the_language(tmp_path):
    out = grade_here(doubling(tmp_path, {"ada": RIGHT, "ben": RIGHT}), "--lang", "de").out
    (out / RUN_FILE).unlink()
    assert '<html lang="de"' in grade_here(tmp_path, "--student", "ada").html("ada")
