"""Measures what explanations cost: `python benchmarks/feedback.py`.

The Python solutions in tests/data/buggy are graded on the sample course, once with the search
switched off and once with it.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import measure

ROOT = Path(__file__).resolve().parents[1]
WITHOUT = "from grader.feedback import explainer; explainer.has_lost = lambda part: False; "
GRADE = "from grader.cli import main; main()"


def cpu_of(course: Path, explained: bool, *options: str) -> float:
    code = GRADE if explained else WITHOUT + GRADE
    command = [sys.executable, "-c", code, "grade", "--course", str(course), *options]
    return measure(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)).cpu


def failing_parts(course: Path) -> int:
    students = json.loads((course / "reports/results.json").read_text())["students"]
    parts = (part for student in students for task in student["tasks"] for part in task["parts"])
    return sum(
        part["points"] < part["max_points"] and part["cases"][0]["verdict"] != "missing"
        for part in parts
    )


def copy_of_course(folder: Path) -> Path:
    shutil.copytree(ROOT / "reference", folder / "reference")
    shutil.copy(ROOT / "tasks.yaml", folder)
    return folder


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        course = copy_of_course(Path(folder, "buggy"))
        for file in ROOT.glob("tests/data/buggy/*/*.py"):
            shutil.copytree(file.parent, course / "submissions" / file.parent.name)
        cpu_of(course, False)
        marks_only = cpu_of(course, False)
        first, again = cpu_of(course, True), cpu_of(course, True)
        parts = failing_parts(course)
        print(f"{parts} failing parts: {(first - marks_only) / parts:.2f} CPU s each;", end=" ")
        print(f"from the cache {(again - marks_only) / parts:.2f}")

        course = copy_of_course(Path(folder, "right"))
        shutil.copytree(ROOT / "submissions/amira", course / "submissions/amira")
        cpu_of(course, False)
        marks_only, explained = cpu_of(course, False), cpu_of(course, True)
        print(f"6 passing parts: {(explained - marks_only) / 6:.2f} CPU s each")


if __name__ == "__main__":
    main()
