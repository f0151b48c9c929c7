"""Grades each small course in `awkward/`, whose students are made up. Adding one takes no code.

A file has `parts` (of one task, whose id is `task` or "work"), `solution` and `students`. It may
have `course` (further keys of `tasks.yaml`) and `files` (by their path in the course). With
`sample`, it uses that task of the sample course instead.

With `explained: true`, the search for feedback runs too.

A student has `code`, `java`, `cells` (of a notebook) or `files`. `expect` is full, loses, zero or
review, or several joined by " or ". `points` are exact to a hundredth. `like` names a student whose
points must be the same. `says` must stand on the page.
"""

import shutil

import pytest
import yaml
from support import ROOT, grade_here, notebook, write

FOLDER = ROOT / "tests" / "awkward"


def build(case, root):
    task = case.get("sample") or case.get("task", "work")
    if "sample" in case:
        course = yaml.safe_load((ROOT / "tasks.yaml").read_text("utf-8"))
        course["tasks"] = [each for each in course["tasks"] if each["id"] == task]
        shutil.copytree(ROOT / "reference" / task, root / "reference" / task)
    else:
        course = {"seed": "cases", "tasks": [{"id": task, "parts": case["parts"]}]}
        write(root, {f"reference/{task}/solution.py": case["solution"]})
    write(root, {"tasks.yaml": yaml.safe_dump(course | case.get("course", {}))})
    for name, student in case["students"].items():
        named = {"code": f"{task}.py", "java": f"{task.title()}.java"}
        files = {file: student[key] for key, file in named.items() if key in student}
        files |= {f"{task}.ipynb": notebook(*student["cells"])} if "cells" in student else {}
        write(root / "submissions" / name, files | student.get("files", {}))
    return write(root, case.get("files", {}))


def outcomes(student):
    if student["needs_review"]:
        return {"review"}
    if student["points"] == student["max_points"]:
        return {"full"}
    return {"loses"} if student["points"] else {"loses", "zero"}


def faults(name, wanted, graded):
    got = graded.students[name]
    if outcomes(got).isdisjoint(wanted["expect"].split(" or ")):
        yield f"{name}: expected {wanted['expect']}, got {outcomes(got)}: {graded.text(name)[:900]}"
    if (other := wanted.get("like")) and got["points"] != graded.students[other]["points"]:
        yield f"{name}: {got['points']} points, and {other} has {graded.students[other]['points']}"
    if round(got["points"], 2) != wanted.get("points", round(got["points"], 2)):
        yield f"{name}: {got['points']} points, not {wanted['points']}: {graded.text(name)[:900]}"
    if wanted.get("says", "") not in graded.text(name):
        yield f"{name}: {wanted['says']!r} is not in {graded.text(name)[:900]}"


@pytest.mark.parametrize(
    "file", sorted(each.relative_to(FOLDER).as_posix() for each in FOLDER.rglob("*.yaml"))
)
def test_each_student_gets_the_right_outcome(file, tmp_path, request):
    text = (FOLDER / file).read_text("utf-8")
    if "java" in text:
        request.getfixturevalue("jdk")
    case = yaml.safe_load(text)
    graded = grade_here(build(case, tmp_path), explained=case.get("explained", False))
    found = [f for name, each in case["students"].items() for f in faults(name, each, graded)]
    assert not found, "\n".join(found)
