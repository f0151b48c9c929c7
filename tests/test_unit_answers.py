"""Comparing values and output, and finding an answer in what is printed."""

import pytest

from grader.kinds import output
from grader.kinds.puzzle.printed import Scanner, Style, as_number
from grader.kinds.puzzle.sieve import Condenser
from grader.values.compare import Comparison
from grader.values.differences import first_difference
from grader.wording import Wording

EXACT, LOOSE, ANY_ORDER = Comparison(), Comparison(tolerance=0.01), Comparison(ignore_order=True)


@pytest.mark.parametrize(
    ("expected", "printed", "comparison", "passes"),
    [
        ("a\nb", "a  \r\nb\n\n", EXACT, True),
        ("a", " a", EXACT, False),
        ("4", "Number: 4\n", EXACT, False),
        ("1.50", "1.5", EXACT, False),
        ("0.3", "0.30000000000000004", EXACT, True),
        ("x 1.0", "x 1.01", LOOSE, True),
        ("x 1.0", "y 1.0", LOOSE, False),
        ("a\nb", "b\na", ANY_ORDER, True),
        ("a\nb", "b\na", EXACT, False),
    ],
)
def test_output(expected, printed, comparison, passes):
    assert output.same_text(expected, output.tidy(printed), comparison) == passes


def test_a_diff_shows_invisible_differences():
    assert output.diff("a\nb c", "a\nb\tc") == ((" ", "a"), ("-", "b·c↵"), ("+", "b→c↵"))


def test_tolerance_and_order_of_values():
    assert LOOSE.accepts([1], [1.01]) and not LOOSE.accepts([1], [1.02])
    assert ANY_ORDER.accepts([1, 2], {2, 1}) and not ANY_ORDER.accepts([1, 1, 2], [1, 2, 2])
    assert not ANY_ORDER.accepts([[1, 2]], [[2, 1]])


def test_the_first_difference_is_named():
    found = first_difference({"a": [1, 2]}, {"a": [1, 3]}, EXACT)
    assert "['a'][1]" in Wording("en")(found)


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("Part 1: 42", [42]),
        ("1,234,567 and 1.234.567", [1234567] * 2),
        ("\x1b[32m-7\x1b[0m", [-7]),
        ("9 cells, took 0.5 s", [9]),
    ],
)
def test_printed_numbers_without_labels_and_timings(line, numbers):
    items = Scanner(Style(), "").items(line)
    assert [as_number(item.text) for item in items if not item.is_timing] == numbers


def test_a_heading_labels_what_follows():
    items = Scanner(Style(), "").items("Teil 2\n5\nPart one: 6")
    assert [(item.text, item.label) for item in items] == [("5", 1), ("6", 0)]


def test_an_answer_survives_amid_debugging():
    condenser, noise = Condenser("", None), b"step 1\n" * 1000
    condenser.add(noise + b"Sum: 42\n" + noise)
    assert "Sum: 42" in condenser.text() and len(condenser.text()) < len(noise)
