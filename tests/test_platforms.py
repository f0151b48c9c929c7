"""From each platform's download to the marks, and to the upload where there is one."""

import html
import re

import pytest
from downloads import (
    NOTHING,
    as_csv,
    by_api,
    canvas_book,
    column,
    feedback,
    moodle,
    saved,
    uploaded,
    worksheet,
    zipped,
)
from support import DOUBLE_YAML, RIGHT, WRONG, doubling, grade_here, write

LATE_YAML = DOUBLE_YAML + (
    "deadline: 2025-12-02 23:59\ntimezone: Europe/Berlin\nlate_penalty: {percent: 25}\n"
)
MOODLE_FORMS = {
    "flat": "{}_{}_assignsubmission_file_{}",
    "folders-3.1": "{}_{}_assignsubmission_file_/{}",
    "folders-4.1": "{}_{}_assignsubmission_file/{}",
    "wrapped": "Inf 10-Blatt 1-77/{}_{}_assignsubmission_file/{}",
}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One course, so that its cache serves every test."""
    return tmp_path_factory.mktemp("platforms")


@pytest.fixture
def course(shared):
    (shared / "reports/results.json").unlink(missing_ok=True)
    return doubling(shared, {}, **{"overrides.yaml": ""})


def run(course, tmp_path, files, rows=None, unpacked=False):
    source = write(tmp_path / "d", files) if unpacked else saved(tmp_path / "d.zip", files)
    return by_api(course, source, gradebook=rows and saved(tmp_path / "grades.csv", as_csv(rows)))


def names(graded):
    return {id_: student["name"] for id_, student in graded.students.items()}


@pytest.mark.parametrize(("lang", "unpacked"), [("en", False), ("de", True)])
@pytest.mark.parametrize("form", MOODLE_FORMS.values(), ids=MOODLE_FORMS)
def test_moodle(course, tmp_path, form, lang, unpacked):
    files = {
        form.format("Jo\u0308rdis Beispiel", 4711, "double.py"): RIGHT,
        form.format("Jördis Beispiel", 4712, "main.py"): WRONG,
        form.format("Ümit Öz", 4713, "my_work.zip"): zipped({"src/double.py": RIGHT}),
        form.format("Ümit Öz", 4713, ".DS_Store"): b"\0",
        "notes/solution.py": RIGHT,
        "__MACOSX/._Ümit Öz_4713_assignsubmission_file_x.py": b"\0",
    }
    people = {4711: "Jördis Beispiel", 4712: "Jördis Beispiel", 4713: "Ümit Öz"}
    graded = run(course, tmp_path, files, worksheet(people, lang), unpacked)
    assert graded.points() == {"4711": 2, "4712": 0, "4713": 2}
    assert names(graded) == {str(number): name for number, name in people.items()}
    assert graded.terminal == "`notes/solution.py` belongs to no student, and was not graded."
    marks = column(uploaded(graded), "Grade" if lang == "en" else "Bewertung")
    assert marks == {4711: "10", 4712: "0", 4713: "10"}
    assert feedback(graded) == {
        f"{name}_{number}_assignsubmission_file_/feedback.html": graded.html(str(number))
        for number, name in people.items()
    }


@pytest.mark.parametrize(("lang", "word"), [("en", "Participant"), ("de", "Teilnehmerin")])
def test_moodle_blind(course, tmp_path, lang, word):
    files = {moodle(word, 7): RIGHT, moodle(word, 8): WRONG}
    graded = run(course, tmp_path, files, worksheet({7: "", 8: ""}, lang, blind=True))
    assert [row[2] for row in uploaded(graded)[1:]] == ["10", "0"]
    assert graded.terminal == ""
    assert names(run(course, tmp_path, files)) == {"7": f"{word} 7", "8": f"{word} 8"}


def test_moodle_teams(course, tmp_path):
    files = {
        moodle("Team Rot", 58): RIGHT,
        moodle("Team Blau", 3): WRONG,
        "Default group_assignsubmission_file/double.py": RIGHT,
    }
    teams = {1: "Team_Rot", 3: "Team_Rot", 58: "Team Blau", 4: "Default group", 5: "Team Gelb"}
    people = {n: {"name": f"Member{n}", "team": team} for n, team in teams.items()}
    people[5] |= NOTHING
    people[1]["status"] = "Submitted for grading - Extension granted until: 9 May 2026, 1:00 PM"
    write(course, {"tasks.yaml": LATE_YAML})
    words = "Team Rot: {comment: Good team.}\nMember3: {points: 1, comment: Private.}"
    graded = run(write(course, {"overrides.yaml": words}), tmp_path, files, worksheet(people))
    assert column(uploaded(graded), "Grade") == {1: "10", 3: "5", 58: "0", 4: "10", 5: ""}
    pages, rows = feedback(graded), uploaded(graded)
    assert sorted(name.partition("_assign")[0] for name in pages) == ["Team Blau_3", "Team Rot_58"]
    assert not re.search("Member|Private|extended", "".join(pages.values()))
    red = pages["Team Rot_58_assignsubmission_file_/feedback.html"]
    assert "Good team." in red and "Your own mark may differ" in red
    assert "no number for Member4" in graded.terminal
    regraded = grade_here(course, "--student", "Team Blau")
    assert (feedback(regraded), uploaded(regraded)) == (pages, rows)
    assert "4 other students were kept" in regraded.terminal
    alone = run(write(course, {"overrides.yaml": ""}), tmp_path, files)
    assert alone.points() == {"58": 2, "3": 0, "Default group": 2}


def test_moodle_teams_before_4_4(course, tmp_path):
    files = {moodle(f"Rot-{name}", n): RIGHT for n, name in ((1, "Ada Alt"), (2, "Ben Berg"))}
    people = {1: {"name": "Ada Alt", "team": "Rot"}, 2: {"name": "Ben Berg", "team": "Rot"}}
    graded = run(course, tmp_path, files, worksheet(people))
    assert column(uploaded(graded), "Grade") == {1: "10", 2: "10"}
    assert len(feedback(graded)) == 2


def test_moodle_online_text(course, tmp_path):
    page = "<!DOCTYPE html><html><body>{}</body></html>".format
    texts = {
        1: "<p>def double(n):</p><p>&nbsp; &nbsp; return 2 * n</p>",
        2: "<p>def double(n):<br>return 2 * n</p>",
        3: '<p>It is <a href="https://example.org/mine">here</a>.</p>',
        4: "<p>Have fun marking!</p>",
    }
    files = {
        f"S_{n}_assignsubmission_onlinetext/onlinetext.html": page(t) for n, t in texts.items()
    }
    files[moodle("S", 4)] = WRONG
    files[moodle("S", 5, "Double.class")] = b"\xca\xfe\xba\xbe"
    graded = run(course, tmp_path, files, worksheet(dict.fromkeys([*texts, 5], "S")))
    assert column(uploaded(graded), "Grade") == {1: "10", 2: "", 3: "", 4: "0", 5: ""}
    assert "text box" in graded.text("2") and "text box" in graded.text("3")


def test_odd_names_stay_text_and_pages_hold_nobody_else(course, tmp_path):
    odd = ["<b>Bold</b>", "=1+1", "../../up", "C:\\x", ".hidden", "Ä" * 300, "a_b_9", "CON"]
    people = dict(enumerate(odd, 1))
    files = {moodle(name, n): f"{RIGHT}# private{n}" for n, name in people.items()}
    words = "".join(f"{n}: {{comment: '<i>said{n}\\'}}\n" for n in people)
    graded = run(write(course, {"overrides.yaml": words}), tmp_path, files, worksheet(people))
    assert column(uploaded(graded), "Grade") == dict.fromkeys(people, "10")
    assert "&lt;i&gt;said1&#92;" in column(uploaded(graded), "Feedback comments")[1]
    pages = feedback(graded)
    assert len(pages) == len(people)
    for name, page in pages.items():
        safe = r"\w[\w ]{0,99}_(\d)_assignsubmission_file_/feedback\.html"
        number = re.fullmatch(safe, name)[1]
        assert name.count("_") == 4
        assert set(re.findall(r"(?:private|said)(\d)", page)) == {number}
        shown = [each for each in odd if each in html.unescape(page)]
        assert shown == [people[int(number)]]
        assert "<b>Bold" not in page and "<i>said" not in page
    assert "<b>Bold" not in (graded.out / "index.html").read_text("utf-8")
    assert ",'=1+1," in (graded.out / "grades.csv").read_text("utf-8")


@pytest.mark.parametrize("unpacked", [False, True])
def test_canvas(course, tmp_path, unpacked):
    files = {
        "beispieljördis_3021_998877_double.py": WRONG,
        "beispieljördis_3021_998901_double-1.py": RIGHT,
        "beispieljördis_LATE_3022_998878_double-2.py": "from tools import double",
        "beispieljördis_late_3022_998879_tools-1.py": RIGHT,
        "teamrot_1_3023_998880_work.zip": zipped({"double.py": RIGHT}),
        "linklena_3025_link.html": "<h1>Lena Link</h1><a href='https://example.org'>Go</a>",
        "lost.py": RIGHT,
    }
    people = {3021: "Beispiel, Jördis", 3022: "Beispiel, Jördis", 3023: "Oz, Udo", 3024: "Ek, Ida"}
    book = canvas_book({n: (name, "") for n, name in (people | {3025: "Link, Lena"}).items()})
    write(course, {"tasks.yaml": LATE_YAML, "overrides.yaml": "Ida Ek: {work_of: Udo Oz}"})
    graded = run(course, tmp_path, files, book, unpacked)
    marks = column(uploaded(graded), "Doubling (5501)")
    assert marks == {3021: "10", 3022: "7.5", 3023: "10", 3024: "10", 3025: ""}
    assert "`lost.py` belongs to no student" in graded.terminal
    assert "If that is a team" in graded.terminal


@pytest.mark.parametrize("first", [11, 3011])
def test_digits_in_a_canvas_file_name_are_not_an_id(course, tmp_path, first):
    files = {
        f"ada_{first}_998877_20251202_work.zip": zipped({"double.py": RIGHT}),
        f"ben_{first + 1}_998878_sheet_1_2025_1202_work.zip": zipped({"double.py": RIGHT}),
        f"cem_{first + 2}_998879_Double.class": b"\xca\xfe\xba\xbe\0",
    }
    graded = run(course, tmp_path, files)
    assert graded.points() == {str(first): 2, str(first + 1): 2, str(first + 2): 0}
    assert graded.students[str(first + 2)]["needs_review"]


def test_the_teacher_may_choose_an_earlier_canvas_upload(course, tmp_path):
    files = {"ada_1_9001_double.py": RIGHT, "ada_1_9002_double-1.py": WRONG}
    assert run(course, tmp_path, files).points() == {"1": 0}
    graded = run(write(course, {"overrides.yaml": "ada: {file: double.py}"}), tmp_path, files)
    assert (graded.points(), graded.students["1"]["needs_review"]) == ({"1": 2}, False)


def test_canvas_anonymous(course, tmp_path):
    files = {"anon_aB3x9_998877_double.py": RIGHT, "LATE_anon_12345_998878_double.py": RIGHT}
    graded = run(write(course, {"tasks.yaml": LATE_YAML}), tmp_path, files)
    assert graded.points() == {"anon_aB3x9": 2, "anon_12345": 1.5}


@pytest.mark.parametrize("unpacked", [False, True])
def test_ilias(course, tmp_path, unpacked):
    files = {
        "Beispiel_Joerdis_jbeispiel_812/double.py": RIGHT,
        "Beispiel_Joerdis_jbeispiel2_813/Verspaetete Abgabe - double.py": RIGHT,
        "Team 9/Alt_Ada_aalt_814/double.py": "from tools import double",
        "Team 10/double.py": WRONG,
        "Team 9/Berg__bberg_815/tools.py": RIGHT,
    }
    files = {f"Blatt 1/Abgaben/{name}": text for name, text in files.items()}
    files["Blatt 1/Blatt 1.xlsx"] = b"PK"
    graded = run(write(course, {"tasks.yaml": LATE_YAML}), tmp_path, files, None, unpacked)
    assert graded.points() == {"812": 2, "813": 1.5, "814": 2, "815": 2, "Team 10": 0}
    assert names(graded)["812"] == "Joerdis Beispiel"
    assert "`Blatt 1/Blatt 1.xlsx` belongs to no student" in graded.terminal


@pytest.mark.parametrize("unpacked", [False, True])
def test_blackboard(course, tmp_path, unpacked):
    receipt = (
        "Name: {} ({})\nAssignment: Blatt_1\n\nSubmission Field:\n"
        "There is no student submission text data for this assignment.\n\nComments:\nHi\n"
    ).format
    attempt = "Blatt_1_{}_attempt_2025-12-{}".format
    files = {
        attempt("jbeispiel", "01-10-37-05_double.py"): WRONG,
        attempt("jbeispiel", "02-23-59-59_double.py"): RIGHT,
        attempt("jbeispiel", "02-23-59-59.txt"): receipt("Jördis Beispiel", "jbeispiel"),
        attempt("j_berg", "03-00-00-00_" + attempt("j_berg", "01-09-00-00_work.zip")): zipped(
            {"double.py": RIGHT}
        ),
        attempt("empty", "01-10-00-00_double.py"): RIGHT,
        attempt("empty", "02-10-00-00.txt"): receipt("Emil Leer", "empty"),
    }
    graded = run(write(course, {"tasks.yaml": LATE_YAML}), tmp_path, files, None, unpacked)
    assert graded.points() == {"jbeispiel": 2, "j_berg": 1.5, "empty": 0}
    assert graded.students["empty"]["needs_review"]
    assert names(graded)["jbeispiel"] == "Jördis Beispiel"
    assert "The latest of your 2 attempts" in graded.text("jbeispiel")


@pytest.mark.parametrize(
    "students",
    [
        ("Ada_Alt_Blatt_1/double.py", "Ben_Berg_Blatt_1/double.py"),
        ("Alt_Ada_aalt_814/double.py", "Berg_Ben_bberg_815/double.py"),
        ("ada_2025_12_blatt.zip", "ben_2025_12_blatt.zip"),
        ("ada/day_11_2_final.py",),
        ("ada/double.py", "ben/double.py", "X_1_assignsubmission_file/double.py"),
    ],
)
def test_plain_folders_that_look_like_a_platform_keep_their_ids(course, tmp_path, students):
    files = {n: zipped({"double.py": RIGHT}) if n.endswith(".zip") else RIGHT for n in students}
    graded = run(course, tmp_path, files, unpacked=True)
    assert set(graded.students) == {name.split("/")[0].removesuffix(".zip") for name in students}


def test_a_download_may_lie_in_the_folder_as_it_is(course, tmp_path):
    files = {"download.zip": zipped({moodle("Ada", 1): RIGHT})}
    assert run(course, tmp_path, files, unpacked=True).points() == {"1": 2}


def test_plain_folders_find_their_rows_by_name(course, tmp_path):
    files = {"beispiel_joerdis/double.py": RIGHT, "nobody/double.py": RIGHT}
    book = canvas_book({1: ("Beispiel, Jördis", ""), 2: ("Body, Noah", "")})
    write(course, {"tasks.yaml": DOUBLE_YAML + "no_submission: zero"})
    graded = run(course, tmp_path, files, book, unpacked=True)
    assert column(uploaded(graded), "Doubling (5501)") == {1: "10", 2: ""}
    assert "nobody (nobody) is in the download but not in the gradebook" in graded.terminal
