"""Tables, objects and iterators as plain data: their encoding, their equality and their cells."""

import json

import pytest

from grader import values
from grader.execution.reply import read_reply
from grader.values import Array, Record, Table, Yielded
from grader.values.cells import Cell, marked_cells
from grader.values.compare import Comparison
from grader.values.show import show

STRICT, ANY_ORDER = Comparison(), Comparison(ignore_order=True)
NUMBERED = Table([[1, "a"], [2, None]], ["n", "word"])
LABELLED = Table(NUMBERED.rows, NUMBERED.columns, ["x", "y"])


@pytest.mark.parametrize(
    "value",
    [
        NUMBERED,
        LABELLED,
        Table([[1.5]], None, [("a", 1)]),
        Array([[1, 2]]),
        Array([], (0, 3)),
        {Record("P", {"x": [Yielded([1], True)]})},
        {"$table": 1},
    ],
    ids=show,
)
def test_a_value_survives_its_encoding(value):
    again = values.loads(values.dumps(value))
    assert show(again) == show(value) and STRICT.accepts(value, again)


@pytest.mark.parametrize(
    "data",
    [
        {"$table": {"columns": ["a"], "rows": [[]]}},
        {"$table": {"columns": ["a"], "rows": [[1]], "index": []}},
        {"$table": 1},
        {"$series": {"values": [1], "other": 2}},
        {"$array": {"shape": [10**9]}},
        {"$object": ["P", [[1, 2]], ""]},
        {"$yields": [1, True]},
        {"$date": "soon"},
        {"$duration": 10**30},
    ],
    ids=json.dumps,
)
def test_a_forged_tag_is_no_reply(data):
    assert read_reply(json.dumps({"values": [data]})) is None


@pytest.mark.parametrize(
    ("expected", "rows", "index", "is_right"),
    [
        (NUMBERED, [[2, None], [1, "a"]], [0, 1], True),
        (NUMBERED, [[2, None], [1, "a"]], [1, 0], True),
        (NUMBERED, [[2, None], [1, "a"]], [5, 7], False),
        (NUMBERED, [[2, "a"], [1, None]], [0, 1], False),
        (LABELLED, [[2, None], [1, "a"]], ["y", "x"], True),
        (LABELLED, [[2, None], [1, "a"]], ["x", "y"], False),
    ],
)
def test_rows_in_any_order_keep_their_labels(expected, rows, index, is_right):
    got = Table(rows, ["n", "word"], index)
    assert (ANY_ORDER.accepts(expected, got), STRICT.accepts(expected, got)) == (is_right, False)


def test_no_tolerance_holds_between_labels():
    loose = Comparison(tolerance=2)
    assert loose.accepts(Table([[1.0]], None, [1]), Table([[2.0]], None, [1.0]))
    assert not loose.accepts(Table([[1.0]], None, [1]), Table([[1.0]], None, [2.0]))


def test_only_the_references_fields_count_and_each_in_its_place():
    expected = [Record("Line", {"end": Record("Point", {"x": 1})})]
    assert STRICT.accepts(expected, [Record("L", {"n": 0, "end": Record("P", {"x": 1, "end": 2})})])
    assert not STRICT.accepts(expected, [Record("L", {"end": Record("P", {"y": 1})})])
    assert not STRICT.accepts(expected, [{"end": {"x": 1}}])


def test_the_cells_around_a_difference_are_shown_and_that_one_is_marked():
    rows = [[row * 100 + column for column in range(30)] for row in range(50)]
    got = [list(row) for row in rows]
    got[40][20] = "4020"
    cells = marked_cells(Array(rows), got, STRICT)
    assert len(cells) <= 12 and len(cells[0]) <= 10
    assert [cell for row in cells for cell in row if cell.expected] == [Cell("'4020'", "4020")]
    assert Cell("40") in [row[0] for row in cells] and Cell("20") in cells[0]


def test_a_lacking_row_and_a_wrong_label_are_marked():
    cells = marked_cells(LABELLED, Table([[1, "a"]], ["n", "Word"], ["x"]), STRICT)
    assert cells == (
        (Cell(""), Cell("n"), Cell("Word", "word")),
        (Cell("x"), Cell("1"), Cell("a")),
        (Cell("–", "y"), Cell("–", "2"), Cell("–", "NaN")),
    )
