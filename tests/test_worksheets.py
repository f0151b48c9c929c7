"""Scales, due dates, comments, backslashes and teams, as Moodle treats them."""

import re
from datetime import datetime

import pytest
from downloads import NOTHING, as_csv, by_api, canvas_book, moodle, saved, uploaded, worksheet
from moodle_import import exported, imported
from support import DOUBLE_YAML, RIGHT, WRONG, doubling

from grader import GraderError, load_course
from grader.platforms.gradebook import read_gradebook
from grader.platforms.moodle.comments import kept_comment, with_our_comment
from grader.platforms.moodle.deadlines import with_due_dates
from grader.platforms.moodle.upload import write
from grader.platforms.table import MAX_ROWS

OURS = "Automatic grading: 2 of 2 points. It's good. Your feedback page has the details."
LATE = "deadline: 2025-12-02 23:59 Europe/Berlin\nlate_penalty: {percent: 10, per: day}\n"
PDF = b"%PDF-1.7"


@pytest.fixture
def fill(tmp_path):
    def fill(download, rows, yaml="", words="", **options):
        course = doubling(tmp_path / "course", {}, DOUBLE_YAML + yaml, **{"overrides.yaml": words})
        book = saved(tmp_path / "grades.csv", as_csv(rows))
        return by_api(course, saved(tmp_path / "d.zip", download), gradebook=book, **options)

    return fill


@pytest.fixture
def read(tmp_path):
    def read(data, yaml=""):
        course = load_course(doubling(tmp_path, {}, DOUBLE_YAML + yaml))
        data = data if isinstance(data, bytes) else as_csv(data)
        return read_gradebook(saved(tmp_path / "grades.csv", data), course, None, False)

    return read


def cells(graded, title="Grade"):
    return [row[title] for row in imported((graded.out / "upload/grades.csv").read_bytes())]


def with_column(rows, title, values):
    return [[*row, cell] for row, cell in zip(rows, (title, *values), strict=True)]


LONG = "Die Anforderungen wurden in vollem Umfang erfüllt"


@pytest.mark.parametrize("between", ["   ", "    ", "\n", "\r\n", "\n "])
@pytest.mark.parametrize(
    ("scale", "labels"),
    [
        ("{Bestanden: 50, Nicht bestanden: 0}", ["nicht bestanden", "bestanden"]),
        ("ihk", list("654321")),
        ("abitur", [f"{n:02}" for n in range(16)]),
        ("{'1,0': 90, '2,3': 60, '5,0': 0}", ["5.0", "2.3", "1.0"]),
        ("{1+: 95, 1: 90, 1-: 0}", ["1-", "1", "1+"]),
        ("{A: 50, a: 0}", ["a", "A"]),
        (f"{{{LONG[:40]}: 50, nein: 0}}", ["nein", LONG]),
    ],
)
def test_each_mark_is_exactly_one_label(read, scale, labels, between):
    book = read(worksheet({1: "Ada"}, scale=between.join(labels)), f"scale: {scale}\n")
    assert list(book.spellings.values()) == labels[::-1]
    assert not book.notices


@pytest.mark.parametrize(
    ("cell", "example"),
    [
        ("6   5   4   3   2   1", "ihk"),
        ("   ".join(map(str, range(16))), "abitur"),
        ("'-   o   +", '{"+": 66.7, "o": 33.3, "-": 0}'),
        ('No   Yes: "50%" #1', '{"Yes: \\"50%\\" #1": 50, "No": 0}'),
        (f"nein   {LONG}", f'{{"{LONG[:40]}": 50, "nein": 0}}'),
    ],
)
def test_a_scale_that_does_not_fit_gets_a_line_that_does(read, cell, example):
    rows = worksheet({1: "Ada"}, scale=cell)
    with pytest.raises(GraderError, match=re.escape(f"scale: {example}") + "$"):
        read(rows, "scale: {pass: 50, fail: 0}\n")
    book = read(rows, f"scale: {example}\n")
    assert tuple(book.spellings.values()) == book.labels[::-1]


@pytest.mark.parametrize(
    ("cell", "best"), [("1   2   3   4   5   6", "1"), ("Pass   Fail", "Fail")]
)
def test_the_offered_line_names_its_best_mark_as_a_scale_may_be_upside_down(read, cell, best):
    with pytest.raises(GraderError, match=f"This line has `{best}` as the best mark"):
        read(worksheet({1: "Ada"}, scale=cell))


def test_labels_that_run_together_are_refused(read):
    with pytest.raises(GraderError, match="csv:2: the marks of the scale `fail pass` cannot"):
        read(worksheet({1: "Ada"}, scale="fail pass"), "scale: {pass: 50, fail: 0}\n")


def test_a_reversed_scale_goes_by_name_and_earlier_labels_are_named(fill):
    people = {n: {"name": name, "mark": "3"} for n, name in enumerate(("Ada", "Ben", "Cem"), 1)}
    people[3] |= NOTHING
    download = {moodle("Ada", 1): RIGHT, moodle("Ben", 2, "double.pdf"): PDF}
    graded = fill(download, worksheet(people, scale="1   2   3   4   5   6"), "scale: ihk\n")
    assert cells(graded) == ["1", "", "3"]
    assert "`1` is the best mark, but the scale in Moodle ranks it below `6`" in graded.terminal
    assert re.findall(r"(\w+) has no mark yet.*`3` stays in Moodle", graded.terminal) == ["Ben"]


def test_a_mark_of_an_earlier_upload_is_named_though_the_worksheet_is_older(fill):
    rows = worksheet({1: "Ada", 2: "Ben"})
    ada = {moodle("Ada", 1): RIGHT}
    assert "stays" not in fill(ada | {moodle("Ben", 2): RIGHT}, rows).terminal
    for _ in range(2):
        said = fill(ada | {moodle("Ben", 2, "double.pdf"): PDF}, rows).terminal
        assert re.findall(r"(\w+) has no mark now, but had `(\d+)`", said) == [("Ben", "10")]
    assert "stays" not in fill(ada | {moodle("Ben", 2): WRONG}, rows).terminal


def december(day, lang="en"):
    return {
        "en": f"Friday, {day} December 2025, 11:59 PM",
        "de": f"Freitag, {day}. Dezember 2025, 23:59",
    }[lang]


@pytest.mark.parametrize(("lang", "title"), [("en", "Due date"), ("de", "Fälligkeitsdatum")])
def test_the_latest_of_a_students_deadlines_counts(fill, lang, title):
    granted = {
        "en": "Submitted - Extension granted until: ",
        "de": "Abgegeben - Verlängerung bis: ",
    }
    # Each student's due date, the day on which they handed in, and their mark.
    students = {
        "usual": (2, 5, "7"),
        "own": (5, 5, "10"),
        "missed": (4, 5, "9"),
        "granted": (3, 5, "10"),
        "granted less": (5, 5, "10"),
        "overridden": (3, 5, "10"),
        "overridden less": (5, 5, "10"),
        "earlier": (1, 2, "10"),
    }
    people = {name: {"name": name, "time": december(s[1], lang)} for name, s in students.items()}
    people["granted"]["status"] = granted[lang] + december(5, lang)
    people["granted less"]["status"] = granted[lang] + december(3, lang)
    people["earlier"]["status"] = "Submitted for grading - 1 day late"
    dates = [december(due, lang) for due, _, _ in students.values()]
    rows = with_column(worksheet(dict(enumerate(people.values(), 1)), lang), title, dates)
    words = "overridden: {extension: 2025-12-05}\noverridden less: {extension: 2025-12-03}\n"
    graded = fill({moodle(name, n): RIGHT for n, name in enumerate(students, 1)}, rows, LATE, words)
    assert cells(graded, rows[0][3]) == [mark for _, _, mark in students.values()]
    assert "The deadline was 2025-12-04 23:59" in graded.text("3")
    assert "so nothing is taken off: earlier." in graded.terminal
    assert "Nobody's due date" not in graded.terminal


def test_due_dates_that_are_all_later_count_with_a_warning(fill):
    people = {n: {"name": f"S{n}", "time": december(4)} for n in (1, 2)}
    people[2] |= NOTHING  # The worksheet is older than this student's work.
    rows = with_column(worksheet(people), "Due date", [december(3), december(9)])
    download = {moodle(f"S{n}", n): RIGHT for n in people}
    graded = fill(download, rows, LATE, "S2: {handed_in: 2025-12-08}")
    assert cells(graded) == ["9", "10"]
    assert "Nobody's due date in Moodle is the course's deadline" in graded.terminal


def test_one_earlier_due_date_does_not_hide_that_the_others_are_later(read):
    dates = [december(9), december(9), december(1)]
    rows = with_column(worksheet({1: "Ada", 2: "Ben", 3: "Cem"}), "Due date", dates)
    assert [each.key for each in read(rows, LATE).notices] == ["moodle_due_later"]


def test_the_deadline_of_a_later_task_is_nobodys_own_date(tmp_path):
    course = doubling(tmp_path, {}, LATE + DOUBLE_YAML)
    settings = load_course(course).settings
    deadlines = [settings.deadline, settings.deadline.replace(day=9)]
    book = saved(tmp_path / "grades.csv", as_csv(worksheet({1: "Ada", 2: "Ben"})))
    book = read_gradebook(book, load_course(course), None, False)
    seats = with_due_dates(book, [datetime(2025, 12, d, 23, 59) for d in (9, 12)], deadlines).seats
    assert [bool(seat.hand_in.extension) for seat in seats] == [False, True]


def test_an_empty_due_date_neither_excuses_nor_punishes(fill):
    days = {"usual": 2, "early": 2, "open": 5, "excused": 5, "late": 5, "granted": 5}
    people = {name: {"name": name, "time": december(day)} for name, day in days.items()}
    people["granted"]["status"] = "Submitted - Extension granted until: " + december(4)
    dates = [december(2), *[""] * 5]
    rows = with_column(worksheet(dict(enumerate(people.values(), 1))), "Due date", dates)
    words = "excused: {extension: true}\nlate: {handed_in: 2025-12-05 23:59}\n"
    graded = fill({moodle(name, n): RIGHT for n, name in enumerate(days, 1)}, rows, LATE, words)
    assert cells(graded) == ["10", "10", "", "10", "7", "9"]
    assert "came at 2025-12-05 23:59, after the course's deadline" in graded.text("3")
    assert "To settle an open late penalty" in graded.terminal


def test_an_empty_due_date_excuses_nobody_if_the_assignment_may_have_none(read):
    rows = with_column(worksheet({1: "Ada", 2: "Ben"}), "Due date", ["", december(9)])
    ada, ben = (seat.hand_in for seat in read(rows, LATE).seats)
    assert not ada.extension and not ada.may_be_excused and ben.extension


def test_an_ambiguous_due_date_is_refused_only_if_it_matters(read):
    rows = with_column(worksheet({1: "Ada"}), "Due date", ["09/12/2025 23:59"])
    assert read(rows).seats
    with pytest.raises(GraderError, match="csv:2: the date `09/12/2025 23:59` must leave no doubt"):
        read(rows, LATE)


@pytest.mark.parametrize(
    "plain",
    [
        "Use List<String> here",
        "a < b && c > d",
        "<b>bold</b> is a tag, and so is </p>",
        "<p>A paragraph</p>   ",
        "Write &lt; for <   ",
        "First.   Second, with 'quotes'.   ",
        'print("\\"") in C:\\',
    ],
)
@pytest.mark.parametrize("has_mark", [True, False])
def test_a_comment_survives_every_round(plain, has_mark):
    def upload(cell):
        return with_our_comment(cell, OURS) if has_mark else kept_comment(cell)

    first = upload(plain)
    assert exported(first).partition("Automatic")[0].strip() == plain.strip()
    assert "\\" not in first
    assert upload(exported(first)) == first
    assert upload(first) == first


@pytest.mark.parametrize(
    "cell", ['<p dir="ltr">A <b>List&lt;T&gt;</b></p>', "Hm.<ul><li>x</li></ul>"]
)
def test_a_comment_that_was_exported_as_html_stays_as_it_is(cell):
    assert kept_comment(cell) == cell
    assert with_our_comment(cell, "Ours.") == cell + "<p>Ours.</p>"


def test_a_teachers_comment_may_begin_like_ours():
    first = with_our_comment("Automatic grading: too harsh here.   ", OURS)
    assert "too harsh" in first and with_our_comment(exported(first), OURS) == first


def test_an_apostrophe_that_the_export_left_as_an_entity_stays_one():
    assert exported(kept_comment("Tom&#39;s <T>   ")).strip() == "Tom's <T>"


def test_the_comments_of_all_rows_are_escaped(fill):
    people = {n: {"name": f"S{n}", "comment": "List<String>, please"} for n in (1, 2)}
    people[2] |= NOTHING
    comments = cells(fill({moodle("S1", 1): RIGHT}, worksheet(people)), "Feedback comments")
    assert [exported(each).split("   ")[0] for each in comments] == ["List<String>, please"] * 2


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_backslash_makes_moodle_misread_a_cell(read, separator):
    texts = [
        'say \\"hi\\", ok',
        "ends\\",
        "ends in two \\\\",
        '\\\\", "',
        "\\",
        "a\\\nb",
        "C:\\x \\n",
    ]
    rows = with_column(worksheet(dict(enumerate(texts, 1))), "Online text", texts)
    back = imported(write(read(as_csv(rows, separator)), {}), separator)
    assert [[c.replace("&#92;", "\\") for c in row.values()] for row in back] == rows[1:]
    assert back[-1]["Online text"] == texts[-1]


@pytest.mark.parametrize(("lang", "kept"), [("en", "7.5"), ("de", "7,5")])
def test_an_earlier_mark_keeps_its_decimals_after_a_german_spreadsheet(read, lang, kept):
    rows = worksheet({1: {"name": "Ada", "mark": "7,5"}}, lang)
    assert imported(write(read(as_csv(rows, ";")), {}), ";")[0][rows[0][3]] == kept


def test_a_line_that_moodle_would_refuse_is_pointed_out(fill):
    rows = worksheet({1: "Ada"})
    for line, book in {1: [["Week 1"], *rows], 3: [*rows, ["Mean", "7"]]}.items():
        said = fill({moodle("Ada", 1): RIGHT}, book).terminal
        assert f"grades.csv:{line}: Moodle would refuse" in said


def teams_of(names, **cells):
    return worksheet({n: {"name": f"M{n}", "team": t, **cells} for n, t in enumerate(names, 1)})


def test_teams_are_found_as_moodle_cleans_their_names(fill):
    # The worksheet's name, and the download's.
    teams = {
        "A & B": "A amp; B",
        "Q&A": "QA",
        "C&amp;D": "Camp;D",
        "x < y": "x lt; y",
        "1/2": "12",
        "1 2": "1 2",
        "🐍": "🐍",
        "Tom's_Team": "Toms Team",
        "'=Ölig=": "=O\u0308lig=",
    }
    download = {moodle(label, 50 + n): RIGHT for n, label in enumerate(teams.values())}
    words = "A & B: {total: 1}\nTom's Team: {total: 0}"
    graded = fill(download, teams_of(teams), words=words)
    assert cells(graded) == ["5", *["10"] * 6, "0", "10"]
    assert graded.terminal == ""


def test_teams_with_one_name_in_the_download_are_left_to_the_teacher(fill):
    download = {moodle("AB", 1): RIGHT, moodle("AB", 2): WRONG}
    rows = teams_of(["AB", "A/B"], time=december(3))
    graded = fill(download, rows, LATE)
    assert cells(graded) == ["", ""]
    assert graded.students["1"]["needs_review"] and graded.students["2"]["needs_review"]
    assert "`AB_1` could be the work of several teams: `AB`; `A/B`" in graded.terminal
    graded = fill(download, rows, LATE, "AB: {work_of: AB_2}\nA/B: {work_of: AB_1}")
    assert cells(graded) == ["0", "9"]


def test_a_team_without_work_is_no_rival_for_a_name(fill):
    people = {1: {"name": "M1", "team": "AB", **NOTHING}, 2: {"name": "M2", "team": "A:B"}}
    assert cells(fill({moodle("AB", 7): RIGHT}, worksheet(people))) == ["", "10"]


def test_canvas_gets_only_the_students_columns_and_this_assignment(fill):
    titles = ("Notes", "Essay (5500)", "Doubling (5501)", "Quiz (5502)")
    rows = canvas_book({1: ("Alt, Ada", ""), 2: ("Berg, Ben", "")}, titles)
    assert uploaded(fill({"altada_1_9001_double.py": RIGHT}, rows)) == [
        ["Student", "ID", "SIS Login ID", "Section", "Doubling (5501)"],
        ["", "", "", "", "Manual Posting"],
        ["    Points Possible", "", "", "", "10.00"],
        ["Alt, Ada", "1", "u1", "A", "10"],
        ["Berg, Ben", "2", "u2", "A", "3.00"],
    ]


def test_a_limit_names_the_file_and_what_to_do_in_both_languages(read):
    with pytest.raises(GraderError) as refusal:
        read(as_csv(worksheet({1: "Ada"})) + b"\n" * MAX_ROWS)
    said = refusal.value.text.texts
    assert re.search(r"grades.csv:\d+: .* 20,000 rows. Delete the empty ones", said["en"])
    assert re.search(r"grades.csv:\d+: .* 20000 Zeilen. Löschen Sie", said["de"])
