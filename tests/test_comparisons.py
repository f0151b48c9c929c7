"""A handout's `Check.java` judges as the grader does, by the table in `data/comparisons.yaml`."""

import json
import re

import pytest
import yaml
from shell import sh
from support import DATA, grade_here, grader_here, write

ROWS = {
    f"row{n}": row for n, row in enumerate(yaml.safe_load((DATA / "comparisons.yaml").read_bytes()))
}


def method(name, row):
    if "prints" in row:
        return f"static void {name}(String text) {{ System.out.println({row['prints']}); }}"
    return f"static Object {name}(String text) {{ return {row['returns']}; }}"


@pytest.fixture(scope="module")
def passed(tmp_path_factory, jdk):
    """The rows that each judge lets pass."""
    root = tmp_path_factory.mktemp("comparisons")
    groups = [{"id": "shown", "visible": True, "cases": [{"input": "some text"}]}]
    task = {"id": "table", "parts": [{"id": name, "groups": groups} for name in ROWS]}
    reference = (f"def {name}(text): return {row['expected']!r}\n" for name, row in ROWS.items())
    work = "class Table {\n" + "\n".join(map(method, ROWS, ROWS.values())) + "\n}\n"
    files = {
        "tasks.yaml": json.dumps({"seed": "s", "tasks": [task]}),
        "reference/table/solution.py": "".join(reference),
        "submissions/ada/Table.java": work,
    }
    course, handout = write(root / "course", files), root / "handout"
    parts = grade_here(course, explained=False).parts("ada")
    grader_here("handout", handout, "--course", course)
    write(handout, {"java/Table.java": work})
    output = sh("javac -encoding UTF-8 *.java && java Check", handout / "java", status=1)
    counts = re.findall(r"^table, (row\d+): (\d+) of (\d+)", output, re.MULTILINE)
    assert len(counts) == len(ROWS), output
    return {
        "grade": {part["id"] for part in parts if part["points"] == 1},
        "Check": {name for name, right, total in counts if right == total},
    }


@pytest.mark.parametrize("name", ROWS)
def test_both_judges_agree_with_the_table(passed, name):
    verdicts = {judge: name in names for judge, names in passed.items()}
    assert verdicts == dict.fromkeys(passed, ROWS[name]["passes"]), ROWS[name]
