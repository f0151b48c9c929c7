"""No rewrite that keeps a solution's behaviour changes its mark, unless it asks for a review.

REWRITE_SEED picks other rewrites.
"""

import os
import random
import re
import shutil

import pytest
import yaml
from rewrites import Work, java, python
from support import DATA, ROOT, grade_here, write

SEED = os.environ.get("REWRITE_SEED", "1")
FIRST_YEAR = ROOT / "examples" / "first-year"
REWRITES = {".py": python.REWRITES, ".java": java.REWRITES}
EACH = 3
"""How many rewritten copies a solution gets."""
SLOW_GROUPS = ("real_size", "large", "long_walks", "rows")


def quick(task):
    """Returns a task without the cases whose verdict could depend on the machine's speed."""
    for part in task["parts"]:
        if "groups" in part:
            part["groups"] = [g for g in part["groups"] if g["id"] not in SLOW_GROUPS]
        if task["id"] == "pebbles":  # A list of all stones takes a second for each.
            part["groups"] = [
                {"id": "examples", "visible": True, "cases": [{"input": "7"}, {"input": "30 1"}]},
                {"id": "more", "cases": [{"input": text} for text in ("0", "4 4", "1000", "2005")]},
            ]
    return task


def originals(course, task, suffix):
    """Yields right and wrong solutions that stand alone, each with its name."""
    folder = course / "reference" / task["id"]
    files = [*folder.glob("accepted/*"), *folder.glob("mistakes/*")]
    files = files if course == FIRST_YEAR else [f for f in files if f.parent.name == "accepted"]
    files += [folder / "solution.py", *DATA.glob(f"buggy/{task['id']}_*/*")]
    is_program = any(part.get("program") for part in task["parts"])
    for file in sorted(each for each in files if each.suffix == suffix):
        code = file.read_text("utf-8")
        if re.search(r"(from|import) solution", code):
            continue
        stem = file.stem if suffix == ".java" else task["id"]
        if stem == "Taught":
            stem, code = task["id"].title(), code.replace("Taught", task["id"].title())
        yield (
            f"{file.parent.name}-{file.stem}".lower(),
            Work(
                task=task["id"],
                kind="puzzle" if course == ROOT else "program" if is_program else "function",
                names=tuple(part.get("class", part["id"]) for part in task["parts"]),
                aliases=tuple(each for each in task.get("aliases", ()) if each.isidentifier()),
                entry=stem + suffix,
                code=code,
            ),
        )


def rewritten(work, rewrites, rng):
    used = []
    for rewrite in rewrites:
        if rng.random() < 0.4 and (new := rewrite(work, rng)) and new != work:
            work, used = new, [*used, rewrite]
    return work, used


def marks_of(course, task, suffix, root):
    """Yields each copy's rewrites, its points or None, and its original's points."""
    students, copies = {}, {}
    for name, work in originals(course, task, suffix):
        students[name] = work
        for number in range(EACH):
            copy, rng = f"{name}-{number}", random.Random(f"{SEED} {task['id']} {name} {number}")
            students[copy], used = rewritten(work, REWRITES[suffix], rng)
            copies[copy] = name, used
    if not students:
        return
    shutil.copytree(course / "reference" / task["id"], root / "reference" / task["id"])
    write(root, {"tasks.yaml": yaml.safe_dump({"seed": "rewrites", "tasks": [quick(task)]})})
    for name, work in students.items():
        write(root / "submissions" / name, {p: code.encode() for p, code in work.files().items()})
    graded = grade_here(root, explained=False)

    def points(name):
        return [part["points"] for part in graded.parts(name) if part["cases"]]

    for copy, (name, used) in copies.items():
        assert not is_doubted(graded, name), graded.text(name)
        got = None if is_doubted(graded, copy) else points(copy)
        yield root / "submissions" / copy, used, got, points(name)


def is_doubted(graded, student):
    manual = sum(not part["cases"] for part in graded.parts(student))
    return len(graded.students[student]["review"]) > manual


@pytest.mark.timeout(1800)
@pytest.mark.parametrize("suffix", REWRITES)
def test_no_rewrite_changes_a_mark_without_a_review(suffix, tmp_path, request):
    if suffix == ".java":
        request.getfixturevalue("jdk")
    marks = [
        each
        for course in (ROOT, FIRST_YEAR)
        for task in yaml.safe_load((course / "tasks.yaml").read_text("utf-8"))["tasks"]
        for each in marks_of(course, task, suffix, tmp_path / task["id"])
    ]
    lines = {
        f"{folder}: {got} for {wanted} after {', '.join(each.__name__ for each in used)}": got
        for folder, used, got, wanted in marks
        if got != wanted
    }
    print(f"{len(marks)} copies", *lines, sep="\n")
    assert not [line for line, got in lines.items() if got is not None]
    assert len(lines) <= len(marks) / 10, "too many reviews"
    assert {each for _, used, *_ in marks for each in used} == set(REWRITES[suffix])
