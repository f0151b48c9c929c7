"""Times, scales, lateness, changes, names and tables."""

from datetime import UTC, datetime
from fractions import Fraction

import pytest
from pydantic import TypeAdapter

from grader import GraderError
from grader.course.fields import Marks
from grader.course.model import LatePenalty
from grader.course.overrides import Override
from grader.course.policy import read_number
from grader.intake.names import NameIndex
from grader.marks.changes import following
from grader.marks.lateness import timing
from grader.platforms.table import read_table
from grader.results.model import StudentResult, TaskResult
from grader.results.run import Basis, Record, Results
from grader.times import HandIn, read_time


@pytest.mark.parametrize(
    "text", ["2025-12-02", "2.12.25, 23:59 Uhr", "Tuesday, 2 December 2025, 11:59 PM"]
)
def test_a_time_in_any_spelling(text):
    assert read_time(text) == datetime(2025, 12, 2, 23, 59)


@pytest.mark.parametrize("text", ["02/12/2025", "2025-02-30", "soon"])
def test_a_doubtful_time_is_refused(text):
    with pytest.raises(ValueError):
        read_time(text)


def test_numbers_and_scales():
    assert list(map(read_number, ("1,5", "1/4", "1,000", "-1"))) == [1.5, 0.25, None, None]
    scale = TypeAdapter(Marks).validate_python({"fail": 0, "pass": "50%"})
    assert [scale.mark(Fraction(n), Fraction(100)) for n in (49, 50)] == ["fail", "pass"]


@pytest.mark.parametrize(
    ("rule", "time", "penalty"),
    [
        ({"percent": 10}, "2025-12-02 23:59:59", None),
        ({"percent": 10}, "2025-12-03 00:00", 1),
        ({"percent": 10, "grace": 5}, "2025-12-03 00:04", None),
        ({"percent": 10, "per": "day"}, "2025-12-04 00:00", 2),
        ({"percent": 10, "per": "hour", "at_most": 30}, "2025-12-04 00:00", 3),
        ({"percent": 60, "per": "day"}, "2025-12-04 00:00", 10),
    ],
)
def test_what_lateness_costs_of_ten_points(rule, time, penalty):
    due, hand_in = datetime(2025, 12, 2, 23, 59, tzinfo=UTC), HandIn(read_time(time))
    late = timing(due, LatePenalty(**rule), hand_in, Override("ada", 1), Fraction(10)).late
    assert (late and late.penalty) == penalty


def run_with(points, work="w", course="c", overrides="o"):
    student = StudentResult("ada", "Ada", (TaskResult("t", "T", (), given=Fraction(points)),))
    record = Record({"t": Basis(points, (points,), work, course, overrides)}, policy="p")
    return Results("T", "en", (student,), True, (), records={"ada": record})


@pytest.mark.parametrize(
    ("other", "cause"),
    [("work", "submission"), ("course", "course"), ("overrides", "override")],
)
def test_a_change_names_its_cause(other, cause):
    [change] = following(run_with(1), run_with(2, **{other: "new"})).changes
    assert (change.before.points, change.after.points, change.causes) == (1, 2, (cause,))
    assert following(run_with(1), run_with(1, **{other: "new"})).changes == ()


def test_names():
    known = {"1": ["Jördis Beispiel"], "2": ["Ada Alt"], "3": ["Ada Alt"]}
    texts = ("beispiel, joerdis", "Ada Alt", "Ada Alt (3)", "Ada")
    assert [NameIndex(known).named(text) for text in texts] == [["1"], ["2", "3"], ["3"], []]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_filled_table_keeps_every_other_byte(tmp_path, encoding):
    text, file = 'ID;Name;Mark\r\n1;"Öz; ""Ü""";\r\n', tmp_path / "book.csv"
    file.write_bytes(text.encode(encoding))
    table = read_table(file, lambda cells: cells[0] == "ID")
    assert table.rows[0].cells == ["1", 'Öz; "Ü"', ""]
    assert table.filled({2: {2: "7"}}) == f"{text[:-2]}7\r\n".encode(encoding)
    file.write_text('ID;Name\n1;"open')
    with pytest.raises(GraderError, match="quote is not closed"):
        read_table(file, lambda cells: cells[0] == "ID")
