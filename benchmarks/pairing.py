"""Times the way from a gradebook and a download to the upload, for 500 and for 5,000 rows.

Run it as `python benchmarks/pairing.py`. It reads both files, pairs them, looks for mix-ups,
applies overrides and lateness, and fills in the gradebook. No student's code runs, and no page is
written: everyone gets one result that was graded before. A figure is the least CPU time of 5 runs.
"""

import csv
import gc
import tempfile
import time
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import grader
from grader.classroom.register import Register
from grader.classroom.students import Classroom, Request, Students
from grader.intake.names import name_words
from grader.platforms.download import open_roster
from grader.platforms.protocol import Clues
from grader.platforms.upload import filled_gradebook
from grader.results.model import StudentResult
from grader.text import name_key
from grader.wording import Wording

SIZES = (500, 5000)
RUNS = 5
_SOLUTION = "def double(n):\n    return 2 * n\n"
_TASKS = """\
title: Doubling
deadline: 2025-12-02 23:59 Europe/Berlin
late_penalty: {percent: 10, per: day}
tasks: [{id: double, parts: [{id: double, groups: [{id: all, cases: [{args: [21]}]}]}]}]
"""
_WORKSHEET = "Identifier,Full name,Status,Group,Due date,Grade,Maximum grade"
_WORKSHEET += ",Last modified (submission),Feedback comments"
_TIME = "Tuesday, 2 December 2025, 11:59 PM"


@dataclass
class Class:
    """Every tenth student hands in nothing, and as many are missing from the gradebook."""

    rows: list[list[str]]
    files: list[str] = field(default_factory=list)
    decided: list[str] = field(default_factory=list)
    """The names under which there is an override."""


def is_absent(number: int) -> bool:
    return number % 10 == 3


def name_of(number: int) -> str:
    return f"Ada {''.join(chr(ord('a') + int(digit)) for digit in str(number)).title()}"


def worksheet_row(number: int, name: str, team: str = "", has_work: bool = True) -> list[str]:
    status, handed_in = ("Submitted for grading", _TIME) if has_work else ("No submission", "-")
    return [f"Participant {number}", name, status, team, _TIME, "", "10.00", handed_in, "List<T>"]


def moodle(size: int, named: Callable[[int], str] = name_of) -> Class:
    made = Class([_WORKSHEET.split(",")], decided=list(map(str, range(1, size, 5))))
    for n in range(1, size + 1):
        made.rows.append(worksheet_row(n, named(n), has_work=not is_absent(n)))
        name, number = (f"Guest {name_of(n)}", size + n) if is_absent(n) else (named(n), n)
        made.files.append(f"{name}_{number}_assignsubmission_file/double.py")
    return made


def namesakes(size: int) -> Class:
    return moodle(size, lambda number: "Ada Alt")


def teams(size: int) -> Class:
    made = Class([_WORKSHEET.split(",")], decided=[f"R&D {n}" for n in range(0, size // 2, 5)])
    for n in range(size):
        made.rows.append(worksheet_row(n + 1, name_of(n), f"R&D {n // 2}", not is_absent(n // 2)))
    for n in range(size // 2):
        name = f"Guests {n}" if is_absent(n) else f"Ramp;D {n}"
        made.files.append(f"{name}_{size + n + 1}_assignsubmission_file/double.py")
    return made


def canvas(size: int) -> Class:
    top = [["Student", "ID", "Section", "Essay (1)", "Doubling (2)"]]
    made = Class([*top, ["Points Possible", "", "", "5", "10"]])
    for n in range(1000, 1000 + size):
        made.rows.append([name_of(n), str(n), "A", "3", ""])
        label = name_of(n).replace(" ", "").lower()
        made.files.append(f"{label}_{n + size * is_absent(n)}_{90000 + n}_double.py")
    made.decided = [name_of(n).lower() for n in range(1000, 1000 + size, 5)]
    return made


def folders(size: int) -> Class:
    made = moodle(size)
    names = (f"{name_of(n).lower()} {'x' * is_absent(n)}".strip() for n in range(1, size + 1))
    made.files = [f"{name}/double.py" for name in names]
    return made


def written(made: Class, course: Path) -> Request:
    request = Request(course.parent / "download.zip", course.parent / "grades.csv")
    with zipfile.ZipFile(course.parent / "download.zip", "w") as archive:
        for name in made.files:
            archive.writestr(name, _SOLUTION)
    with (course.parent / "grades.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(made.rows)
    overrides = "".join(f'"{name}": {{comment: Seen.}}\n' for name in made.decided)
    (course / "overrides.yaml").write_text(overrides, "utf-8")
    return request


def seconds(course: grader.Course, request: Request, graded: StudentResult, size: int) -> float:
    name_key.cache_clear()
    name_words.cache_clear()
    (course.folder / "overrides.seen.json").unlink(missing_ok=True)
    gc.collect()
    start = time.process_time()
    room = Classroom(course, request)
    with open_roster(room.source, Clues({"double"}, lambda _: True, lambda _: None)) as roster:
        students = Students(room, roster, (), None)
    register = Register(room, students, None)
    for each in students.chosen + students.teams:
        register.add(each, graded)
    assert room.gradebook
    upload, _ = filled_gradebook(room.gradebook, register.results(True, ()), Wording("en"))
    spent = time.process_time() - start
    title = room.gradebook.table.header.cell(room.gradebook.mark_column)
    marks = [row[title] for row in csv.DictReader(upload.decode().splitlines())]
    assert marks[-size:].count("10") == size * 9 // 10
    return spent


def main() -> None:
    gc.set_threshold(500_000)  # As the command does.
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "course"
        for file in ("reference/double/solution.py", "submissions/ada/double.py"):
            (folder / file).parent.mkdir(parents=True)
            (folder / file).write_text(_SOLUTION, "utf-8")
        (folder / "tasks.yaml").write_text(_TASKS, "utf-8")
        course = grader.load_course(folder)
        [graded] = grader.grade(course, jobs=1, trust=True).students
        print(f"{'class':10}", *(f"{size:>7,} rows" for size in SIZES), " ratio")
        for make in (moodle, namesakes, teams, canvas, folders):
            times = []
            for size in SIZES:
                request = written(make(size), folder)
                times.append(min(seconds(course, request, graded, size) for _ in range(RUNS)))
            cells = (f"{each:10.3f} s" for each in times)
            print(f"{make.__name__:10}", *cells, f"{times[-1] / times[0]:6.1f}", flush=True)


if __name__ == "__main__":
    main()
