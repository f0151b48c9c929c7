"""Which file answers a task, and what it imports."""

import pytest

from grader.grading.matching import match
from grader.grading.wanted import Wanted
from grader.intake.submission import Contents
from grader.languages.imports import with_imports
from grader.reasons import Cause


@pytest.mark.parametrize(
    ("names", "entries"),
    [
        (["Sums (1).py", "other.py"], ["Sums (1).py"] * 2),
        (["day01/mine.py"], ["day01/mine.py"] * 2),
        (["main.py"], ["main.py"] * 2),
        (["day1_part2.py", "day1_part1.py"], ["day1_part1.py", "day1_part2.py"]),
        (["sums.py", "new/sums.py"], [Cause.SEVERAL_FILES] * 2),
        (["other.py"], ["other.py"] * 2),
        ([], [Cause.NO_WORK] * 2),
    ],
)
def test_the_file_of_each_part(names, entries):
    files = {name: f"print({number})".encode() for number, name in enumerate(names)}
    work = match(Contents(files), [Wanted("sums", ("day1",), ("one", "two"))])
    assert [getattr(each, "cause", each) for each in work.entries.values()] == entries


def test_imports_are_followed_and_nothing_else():
    files = {
        "a.py": b"import b",
        "b.py": b"from c import x",
        "c.py": b"import a",
        "d.py": b"import a",
    }
    assert set(with_imports(files, "a.py")) == {"a.py", "b.py", "c.py"}
