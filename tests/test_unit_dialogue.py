"""Telling prompts from messages. `|` is a read, and `~` starts the argument of `input`."""

import sys

import pytest

from grader.execution.model import PROMPT_MARK, READ_MARK
from grader.kinds.program.dialogue import Dialogue
from grader.kinds.program.screen import without_prompts
from grader.kinds.program.script import Script
from grader.values.compare import Comparison

EXACT = Comparison()


def marked(text):
    return text.replace("|", READ_MARK).replace("~", PROMPT_MARK)


def is_right(reference, printed, comparison=EXACT, has_screen=True):
    screen, typed = marked(reference), "".join(f"{7 + n}\n" for n in range(reference.count("|")))
    expected = without_prompts(screen, keeps_lines="~" in reference)
    script = Script(typed, expected, screen if has_screen else None)
    return Dialogue(script, [], list).hear(marked(printed), comparison).is_right


@pytest.mark.parametrize(
    ("reference", "printed", "verdict"),
    [
        ("|4\n", "Number: |4\n", True),
        ("|4\n", "|Number: 4\n", False),
        ("|4\n", "|4\n5\nPress Enter\n|", False),
        ("|4\n", "|\n4\n", False),
        ("|1 |2 |3\n", "~n: |1 ~n: |2 ~n: |3\n", True),
        ("|1 |2 |3\n", "|||1 2 3\n", True),
        ("|a: |b\n", "|a: |b\n", True),
        ("|1 |2 |3\n", "|1 |3 |2\n", False),
        ("~Name: |Name: 7\n", "Name: |Name: 7\n", True),
        ("|Names:\n7\n", "~Names: |Names:\n7\n", True),
        ("|a\n\n|b\n", "|a\n~\nNext: |b\n", True),
        ("|a\n\n|b\n", "|a\n|b\n", False),
        ("|Too low\n|Yes\n", "|~Too low! |Yes\n", True),
        ("|Prime?\nYes\n", "Prime?\n~n: |Prime?\nYes\n", True),
        ("|a\n\nNext:\n|b\n", "|a\n|b\n", True),
        ("|a\nb\n|c\n", "|a\nhere\nb\n|c\n", False),
        ("|7\n|8\n", "~1. number: |~7 Next: |8\n", True),
        ("Title\n~n: |4\n", "Welcome\nTitle\n~n: |4\n", True),
        ("Title\n~n: |4\n", "~n: |4\n", False),
        ("Title\n|4\n", "~n: |4\n", None),
        ("1) Add\n2) Quit\n~> |4\n", "a) add\nb) quit\n|4\n", None),
        ("Enter a side\n~> |4\n", "|4\n", True),
        ("~n: |~n: |~n: |4\n", "~n: |Skipped\n~n: |~n: |4\n", None),
    ],
)
def test_one_case_alone(reference, printed, verdict):
    assert is_right(reference, printed) is verdict


def test_options_hold_beside_prompts():
    assert is_right("|a\n|b\n", "x: |b\ny: |a\n", Comparison(ignore_order=True))
    assert not is_right("|a\n|b\n", "x: |b\nb\ny: |a\n", Comparison(ignore_order=True))
    assert is_right("|1.0\n|2.0\n", "x: |1.01\ny: |2.0\n", Comparison(tolerance=0.1))


def test_a_key_without_the_screen():
    assert is_right("Title\n~n: |4\n", "~Title\nSide: |4\n", has_screen=False)
    assert is_right("|No\n|4\n", "No\n|No\n|4\n", has_screen=False) is False


def steps_of(work):
    """Returns how many lines of Python the work takes."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize(
    ("turn", "verdict"),
    [
        ("~Number: |{0}\n", True),
        ("Round {0}\nNext one\n|{0}\n", True),
        ("n: |{0}\n{0}\n", False),
        ("|{0} and ", False),
    ],
)
def test_the_work_grows_linearly_with_the_reads(turn, verdict):
    def hear(reads):
        reference, printed = ("".join(map(t.format, range(reads))) for t in ("|{0}\n", turn))
        assert is_right(reference, printed) is verdict

    assert steps_of(lambda: hear(500)) < 11 * steps_of(lambda: hear(50))
