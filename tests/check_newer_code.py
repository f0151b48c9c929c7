"""Code for a later Python or Java is a review that names it. A mistake stays a loss."""

import sys

import newer_code
from support import grade_here, write

from grader.text import version_numbers

COURSE = {
    "tasks.yaml": "tasks: [{id: a, parts: [{id: p, program: true, groups: [{id: g, cases: [{input: ''}]}]}]}]",  # noqa: E501
    "reference/a/solution.py": "print('done')",
}


def faults(root, language, file, ours, rows):
    rows = [row for row in rows if not row[0] or version_numbers(str(row[0])) > ours]
    files = {f"submissions/s{n}/{file}": source for n, (_, source) in enumerate(rows)}
    graded = grade_here(write(root, COURSE | files))
    for number, (version, source) in enumerate(rows):
        student, page = graded.students[f"s{number}"], graded.text(f"s{number}")
        is_named = student["needs_review"] and f"{language} {version} " in page
        if not (is_named if version else not (student["needs_review"] or student["points"])):
            yield f"{version}: {source}\n{page[:700]}"


def test_python(tmp_path):
    rows = [(version, f"{source}\nprint('done')") for version, source in newer_code.PYTHON]
    found = list(faults(tmp_path, "Python", "a.py", list(sys.version_info[:2]), rows))
    assert not found, "\n\n".join(found)


def test_java(tmp_path, jdk):
    found = list(faults(tmp_path, "Java", "A.java", version_numbers(jdk)[:1], newer_code.JAVA))
    assert not found, "\n\n".join(found)
