"""Run by `.ci/run` after `run.py grade`: the sample class still gets the first release's marks."""

import json

from support import DATA, ROOT


def test_the_sample_class_gets_the_marks_of_the_first_release():
    students = json.loads((ROOT / "reports/results.json").read_text("utf-8"))["students"]
    assert json.loads((DATA / "release-1/sample-class.json").read_text()) == {
        student["id"]: {
            "points": student["points"],
            "needs_review": student["needs_review"],
            "parts": {
                f"{task['id']}.{part['id']}": [part["points"], part["mistake"]]
                for task in student["tasks"]
                for part in task["parts"]
            },
        }
        for student in students
    }
