"""Notebooks as files, as references and in handouts. `awkward/notebooks/` has their cells."""

import json

import pytest
from support import DOUBLE_YAML, RIGHT, WRONG, doubling, grade_here, grader_here, notebook, write

from grader import GraderError
from grader.languages.python.notebook_file import read_notebook
from grader.notebooks import as_written, cells_of

CELLS = ("%matplotlib inline\nNAME = 'größe'", "def double(n):\n    return (len(NAME) - 3) * n")
PLAIN = notebook(*CELLS)
PICTURE = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * (2 << 20)}}
OLD = {"cells": [{"cell_type": "code", "input": c, "outputs": [], "metadata": {}} for c in CELLS]}


def saved(data, encoding):
    return json.dumps(json.loads(data), indent=1, ensure_ascii=False).encode(encoding)


FORMS = {
    "windows": {
        "double.ipynb": saved(
            notebook(*(c.replace("\n", "\r\n") for c in CELLS)), "utf-8-sig"
        ).replace(b"\n", b"\r\n")
    },
    "utf-16": {"double.ipynb": saved(PLAIN, "utf-16")},
    "code-page": {"double.ipynb": saved(PLAIN, "cp1252")},
    "colab": {
        "Copy_of_double.ipynb": notebook(*({"source": c, "id": "twice"} for c in CELLS), colab={})
    },
    "format-3": {"double.ipynb": json.dumps({"nbformat": 3, "metadata": {}, "worksheets": [OLD]})},
    "large-outputs": {"double.ipynb": notebook(*CELLS, {"source": "1", "outputs": [PICTURE]})},
    "second-download": {"double (2).ipynb": PLAIN},
    "untitled": {"Untitled3.ipynb": PLAIN},
    "as-json": {"double.ipynb.json": PLAIN},
    "as-text": {"double.txt": PLAIN},
    "no-ending": {"double": PLAIN},
    "renamed": {"double.py": PLAIN},
    "with-checkpoint": {
        "double.ipynb": PLAIN,
        ".ipynb_checkpoints/double-checkpoint.ipynb": notebook(WRONG),
    },
    "with-export": {"double.ipynb": PLAIN, "double.py": RIGHT},
}
UNREADABLE = {
    "cut-off": (PLAIN[:-30], "cannot be read as a notebook"),
    "pasted": (b"```json\n" + PLAIN + b"\n```", "cannot be read as a notebook"),
    "odd-cell": (notebook({"cell_type": "Code", "source": RIGHT}), "cannot be read as a notebook"),
    "no-cells": (b'{"nbformat": 4, "cells": 3}', "cannot be read as a notebook"),
    "web-page": (b"\n<!DOCTYPE html><html></html>", "is a saved web page"),
    "in-r": (notebook("x <- 1", kernelspec={"language": "R"}), "is a notebook in R."),
    "vast": (notebook("x = 1\n" * 200_000), "more text than the limit of 1 MiB"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    students = FORMS | {name: {"double.ipynb": data} for name, (data, _) in UNREADABLE.items()}
    students["marked-up"] = {
        "double.ipynb": notebook({"cell_type": "markdown", "source": "<b>Hi"}, "%%time\n" + WRONG)
    }
    return grade_here(doubling(tmp_path_factory.mktemp("notebooks"), students), explained=False)


@pytest.mark.parametrize("form", FORMS)
def test_a_notebook_gets_the_same_mark_however_it_is_saved_and_named(graded, form):
    assert (graded.points()[form], graded.students[form]["review"]) == (2, [])


@pytest.mark.parametrize("form", UNREADABLE)
def test_an_unreadable_notebook_gets_a_review_that_names_the_cause(graded, form):
    [review] = graded.students[form]["review"]
    assert "double.ipynb" in review and UNREADABLE[form][1] in review


def test_the_page_shows_the_cells_as_they_were_written(graded):
    page = graded.html("marked-up")
    assert (
        page.index("Cell 1")
        < page.index("&lt;b&gt;Hi")
        < page.index("Cell 2")
        < page.index("%%time")
    )
    assert "\ufdd0" not in page and "was taken as" not in page


def test_each_line_of_a_cell_is_kept_as_written():
    cells = [
        "!ls \\\n -l\nx = %time 1\n\nif x:\n    %pwd",
        "def (:\n  '''",
        "%%bash\nit's",
        "#\ufdd0code 9",
    ]
    source = read_notebook("a.ipynb", notebook(*({"source": each} for each in cells)))
    lines = source.split("\n")
    shown = ["\n".join(as_written(lines[n - 1]) for n in own) for _, _, own in cells_of(source)]
    assert shown == [*cells[:3], "#\ufffdcode 9"]
    assert compile(source, "a", "exec")


def with_reference(root, *cells, **files):
    doubling(root, {"right": RIGHT, "wrong": WRONG}, DOUBLE_YAML, **files)
    (root / "reference/double/solution.py").unlink()
    return write(root, {"reference/double/solution.ipynb": notebook(*cells)})


def test_a_reference_and_its_mistakes_and_starter_may_be_notebooks(tmp_path):
    starter = notebook({"cell_type": "markdown", "source": "Double it."}, "def double(n): ...")
    files = {
        "reference/double/starter/double.ipynb": starter,
        "reference/double/accepted/other.ipynb": PLAIN,
        "reference/double/mistakes/more.py": "# en: Less.\nimport solution\ndef double(n): return solution.double(n) + 1",
    }
    course = with_reference(tmp_path / "course", *CELLS, "for n in range(10**8): pass", **files)
    assert grade_here(course).points() == {"right": 2, "wrong": 0}
    assert "solutions and mistakes: 2" in grader_here("verify", "--course", course).output
    handout = tmp_path / "handout"
    grader_here("handout", handout, "--course", course)
    assert (handout / "double.ipynb").read_bytes() == starter
    assert (
        not (handout / "double.py").exists()
        and "`double.ipynb`" in (handout / "README.md").read_text()
    )
    assert "not begun" in grader_here("check", handout, "--course", handout).output
    write(
        handout,
        {
            "two.py": "TWO = 2",
            "double.ipynb": notebook("from two import TWO", "double = lambda n: TWO * n"),
        },
    )
    assert grader_here("check", handout / "double.ipynb", "--course", handout).exit_code == 0


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["1", "def double(n):\n    return n / 0"], "solution.ipynb: cell 2, line 2: ZeroDivision"),
        (
            ["def double(n): pass", "x = y\ndef double(n): return 2 * n"],
            "cell 2, line 1: NameError",
        ),
        (["T = 1", "T = 2 * y", "def double(n): return T * n"], "cell 2, line 1: NameError"),
        (["def double(n): pass", "def double(n) return 2 * n"], "cell 2, line 1: SyntaxError"),
        (["x = 1\ndef double(n)\n    pass"], "solution.ipynb: cell 1, line 2: SyntaxError"),
        (
            ["T = {}\nT[1] = open('t.txt')", "def double(n): return len(T)"],
            "cell 1, line 2: FileNotFound",
        ),
    ],
)
def test_a_fault_of_the_reference_names_its_cell(tmp_path, cells, said):
    done = grader_here("verify", "--course", with_reference(tmp_path, *cells), "--jobs", "1")
    assert done.exit_code == 1 and said in done.output


def test_a_damaged_reference_is_named(tmp_path):
    write(with_reference(tmp_path), {"reference/double/solution.ipynb": PLAIN[:-9]})
    with pytest.raises(GraderError, match=r"reference/double/solution\.ipynb` cannot be read"):
        grader_here("verify", "--course", tmp_path)


def test_only_the_classes_that_cases_name_must_be_sound(tmp_path):
    box = "class {}:\n    def __init__(self, n):\n        self.n = n\n"
    cells = (
        box.format("Sketch") + "s = Sketch(1)\ns.grow()",
        box.format("Weight"),
        box.format("Box") + "    def holds(self, w):\n        return w.n < self.n",
    )
    case = "{args: [2], calls: [[w = Weight, 1], [holds, $w]], expect: true}"
    part = f"{{id: box, class: Box, groups: [{{id: g, cases: [{case}]}}]}}"
    yaml = f"tasks:\n  - {{id: box, parts: [{part}]}}"
    write(tmp_path, {"tasks.yaml": yaml, "reference/box/solution.ipynb": notebook(*cells)})
    done = grader_here("verify", "--course", tmp_path, "--jobs", "1")
    assert done.exit_code == 0, done.output
