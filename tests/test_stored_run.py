"""A run is stored data: it loads as it was saved, and the next run builds on it."""

import shutil
from dataclasses import fields, replace
from fractions import Fraction

import pytest
from support import DATA, DOUBLE_YAML, RIGHT, WRONG, doubling, grade_here, snapshot

from grader import write_reports
from grader.reasons import Cause
from grader.results.losses import losses
from grader.results.store import RESULTS_FILE, RUN_FILE, load_run
from grader.wording import LANGS, Wording, catalogue, message

DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-40],
    "not text": lambda data: b"\xff\x00" + data,
    "another shape": lambda data: b"[]\n[]",
    "edited": lambda data: data.replace(b"Ada Alt", b"Ida Alt"),
    "of a later version": lambda data: data.replace(b'"format": 1', b'"format": 99', 1),
}


@pytest.fixture
def out(full_run, tmp_path):
    return shutil.copytree(full_run[1], tmp_path / "reports")


def marks(run):
    return [(s.id, s.name, float(s.points), s.needs_review, s.mark) for s in run.students]


def test_a_run_loads_as_it_was_saved(full_run):
    results, out = full_run
    loaded = load_run(out)
    assert loaded == results
    # Equality overlooks types, and the other languages of a title.
    for name in (each.name for each in fields(results)):
        assert repr(getattr(loaded, name)) == repr(getattr(results, name))
    assert Wording("de").translate(loaded.title) == "Verdoppeln"
    assert (loaded.platform, len(loaded.gradebook.seats)) == ("Moodle", 6)
    assert "Blau" in [team.name for _, team in loaded.teams]
    assert loaded.by_id["1"].penalty == Fraction(2, 5)
    assert loaded.by_id["4"].given == Fraction(3, 2)
    explanation = loaded.by_id["2"].parts[0].explanation
    assert explanation.counterexample and "Addiere" in Wording("de").translate(explanation.steps[0])


def test_all_reports_can_be_made_from_a_stored_run(full_run, tmp_path):
    write_reports(load_run(full_run[1]), tmp_path)
    assert snapshot(tmp_path) == snapshot(full_run[1])


@pytest.mark.parametrize("damage", [*DAMAGE, "gone"])
def test_without_a_sound_run_file_the_marks_come_from_results_json(full_run, out, damage):
    file = out / RUN_FILE
    file.write_bytes(DAMAGE[damage](file.read_bytes())) if damage in DAMAGE else file.unlink()
    loaded = load_run(out)
    assert marks(loaded) == marks(full_run[0])
    assert loaded.gradebook is None


def test_a_run_file_that_does_not_go_with_results_json_is_not_believed(out):
    file = out / RESULTS_FILE
    file.write_text(file.read_text().replace("Ada Alt", "Ida Alt"))
    assert load_run(out).by_id["1"].name == "Ida Alt"
    file.write_text(file.read_text()[:-40])
    assert load_run(out) is None


@pytest.mark.parametrize("later", [None, "{count} and {a_new_gap}"], ids=["dropped", "other gaps"])
def test_a_sentence_that_a_later_version_lacks_still_shows(full_run, tmp_path, monkeypatch, later):
    then = {"en": "Only {count} then.", "de": "Damals nur {count}."}
    results = full_run[0]
    student = replace(results.students[0], notes=(message("of_its_time", count=Fraction(5, 2)),))
    for lang in LANGS:
        monkeypatch.setitem(catalogue(lang), "of_its_time", then[lang])
    results = replace(results, students=(student, *results.students[1:]))
    write_reports(results, tmp_path / "then", lang="de")
    for lang in LANGS:
        if later:
            monkeypatch.setitem(catalogue(lang), "of_its_time", later)
        else:
            monkeypatch.delitem(catalogue(lang), "of_its_time")
    for lang, said in {"en": "Only 2.5 then.", "de": "Damals nur 2,5."}.items():
        write_reports(load_run(tmp_path / "then"), tmp_path / lang, lang=lang)
        assert said in (tmp_path / lang / results.pages[student.id]).read_text("utf-8")
        assert Wording(lang)(load_run(tmp_path / lang).students[0].notes[0]) == said


def test_one_student_is_regraded_in_the_last_runs_language_and_a_lost_page_returns(tmp_path):
    course = doubling(tmp_path, {"ada": RIGHT, "ben": WRONG})
    before = grade_here(course, "--lang", "de")
    pages = {name: before.html(name) for name in before.students}
    assert '<html lang="de"' in pages["ada"]
    (before.out / before.students["ben"]["report"]).unlink()
    (course / "submissions/ben/double.py").write_text(RIGHT)
    after = grade_here(course, "--student", "ada")
    assert {name: after.html(name) for name in after.students} == pages
    assert load_run(after.out).lang == "de"


def test_one_student_can_be_regraded_in_another_language(tmp_path):
    course = doubling(tmp_path, {"ada": RIGHT})
    grade_here(course)
    assert '<html lang="de"' in grade_here(course, "--student", "ada", "--lang", "de").html("ada")


def test_reviews_and_losses_carry_task_part_file_and_cause(tmp_path):
    yaml = DOUBLE_YAML.replace(
        "      - id: double\n", "      - id: twice\n        function: double\n"
    )
    students = {
        "wrong": WRONG,
        "helped": {
            "double.py": "from tools import double",
            "tools.py": "double = lambda n: n // 0",
        },
        "scanned": {"scan.pdf": b"%PDF-1.7"},
    }
    course = doubling(tmp_path, students, yaml + "      - {id: style, manual: true}\n")
    run = load_run(grade_here(course, explained=False).out)

    def reviews(student):
        return [(e.task, e.part, e.file, e.reason.cause) for e in run.by_id[student].reviews]

    def lost(student):
        [task] = run.by_id[student].tasks
        found = losses(task, task.parts[0])
        return [(e.task, e.part, e.file, e.finding.cause, e.points) for e in found]

    assert reviews("wrong") == [("double", "style", "double.py", Cause.BY_HAND)]
    assert reviews("scanned")[0] == ("double", "twice", "scan.pdf", Cause.UNREADABLE_FILE)
    assert lost("wrong") == [("double", "twice", "double.py", Cause.WRONG_VALUE, 2)]
    assert {each[:4] for each in lost("helped")} == {
        ("double", "twice", "tools.py", Cause.EXCEPTION)
    }


def test_a_deeply_nested_answer_is_stored(tmp_path):
    yaml = DOUBLE_YAML.replace("cases: [{args: [4321]}]", "inputs: [{int: [0, 999]}]")
    deep = "def double(n):\n    for _ in range(90):\n        n = {1: n}\n    return n\n"
    graded = grade_here(doubling(tmp_path, {"a": deep}, yaml))
    stored = load_run(graded.out).students[0].parts[0].explanation.counterexample
    assert stored.data == graded.parts("a")[0]["counterexample"]


def test_a_run_of_format_1_stays_readable(tmp_path):
    """The files were written for `full_run.py`'s course, and must never be written again."""
    folder = DATA / "stored-run-1"
    write_reports(load_run(folder), tmp_path)
    for name in (RESULTS_FILE, "grades.csv", "upload/grades.csv"):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()
    assert "Nearly." in (tmp_path / "students/2.html").read_text("utf-8")


def test_an_unchanged_regrade_writes_no_page_again_and_a_changed_one_does(tmp_path):
    def written():
        out = grade_here(tmp_path).out
        return {page.name: page.stat().st_ino for page in out.rglob("*.html")}

    doubling(tmp_path, {"a": RIGHT, "b": WRONG})
    first = written()
    assert written() == first
    doubling(tmp_path, {"b": RIGHT})
    assert {name for name, file in written().items() if file != first[name]} == {
        "b.html",
        "index.html",
    }
