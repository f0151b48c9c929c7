"""Finding the work. Where it cannot be found for sure, nobody gets a silent zero."""

import io
import shutil
import zipfile

import pytest
from support import DOUBLE_YAML, RIGHT, WRONG, doubling, grade, grade_here

YAML = DOUBLE_YAML.replace("    limits", "    aliases: [day11, tag11]\n    limits")
UMLAUTS = f"# Größe verdoppeln\n{RIGHT}assert len('äöü') == 3\n".replace("\n", "\r\n")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


LINK = zipfile.ZipInfo("double.py")
LINK.external_attr = 0o120777 << 16
LITTER = {
    "__MACOSX/work/._double.py": b"\0\5",
    "work/.DS_Store": b"\0",
    "work/env/pyvenv.cfg": "",
    "work/env/lib/double.py": WRONG,
}
NAMES = ("Double.py", "double (1).py", "double-1.py", "double.py.txt", "day11.py", "Tag_011.PY")
FOUND = {
    **{name: {name: RIGHT} for name in NAMES},
    **{code: {"double.py": UMLAUTS.encode(code)} for code in ("utf-8-sig", "utf-16", "cp1252")},
    "declared-latin": {"double.py": ("# coding: latin-1\n" + UMLAUTS).encode("latin-1")},
    "subfolder": {"week 1/src/double.py": RIGHT},
    "folder-of-task": {"day11/main.py": "from tools import double", "day11/tools.py": RIGHT},
    "twice-the-same": {"double.py": RIGHT, "double (1).py": RIGHT},
    "zip": {"work.zip": zipped({"work/double.py": RIGHT} | LITTER)},
    "zip-in-zip": {"a.zip": zipped({"b.zip": zipped({"double.py": RIGHT})})},
    "m.class": {"double.py": RIGHT},
    "in-environment": {"p/double.py": RIGHT, "p/pyvenv.cfg": "", "p/lib/double.py": WRONG},
    "folder-named-as-provided": {"double.py": RIGHT, "given.py/notes.txt": ""},
    "with-a-pdf": {"double.py": RIGHT, "notes.pdf": b"%PDF-1.7"},
}
REVIEW = {
    "two-candidates": ({"double.py": RIGHT, "double (1).py": WRONG}, "Several different files"),
    "two-unnamed": ({"homework.py": RIGHT, "mine.py": WRONG}, "Several different files"),
    "code-as-text": ({"double.txt": RIGHT}, "double.txt holds code"),
    "rar": ({"work.rar": b"Rar!\x1a\7\0"}, "work.rar is a kind of file"),
    "word": ({"double.docx": zipped({"word/document.xml": ""})}, "double.docx is a kind"),
    "binary": ({"double.py": b"\0\1\2"}, "not a text file"),
    "damaged-zip": ({"work.zip": zipped({"double.py": RIGHT})[:40]}, "damaged"),
    "bzip2": ({"work.zip": zipped({"double.py": RIGHT}, zipfile.ZIP_BZIP2)}, "unusual way"),
    "escaping-zip": ({"work.zip": zipped({"../../double.py": RIGHT})}, "leads outside"),
    "link-in-zip": ({"work.zip": zipped({LINK: "/etc/hostname"})}, "a link"),
    "zip-bomb": ({"work.zip": zipped({"double.py": RIGHT, "a": bytes(40 << 20)})}, "32 MiB"),
    "many-files": ({"work.zip": zipped({f"f{n}": "" for n in range(2001)})}, "2000 files"),
    "file-and-folder": ({"work.zip": zipped({"a": "", "a/double.py": RIGHT})}, "two different"),
    "long-source": ({"double.py": RIGHT + "#" * (2 << 20)}, "limit of 1 MiB"),
    "link": ({}, "is a link"),
}
FLAGGED = {
    "numpy": ({"double.py": "import numpy\n" + RIGHT}, "imports numpy"),
    "late-numpy": (
        {"double.py": "def double(n): return np.add(n, n)\nimport numpy as np"},
        "numpy",
    ),
    "wrong-and-final": ({"double.py": WRONG, "double_final.py": RIGHT}, "Several different files"),
    "asking-helper": ({"double.py": "import tools\n" + RIGHT, "tools.py": "input()"}, "asks for"),
}
MISSING = {"nothing": {}, "only-notes": {"README.md": "Sorry.", "input.txt": "1 2 3"}}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    students = FOUND | MISSING | {name: files for name, (files, _) in (REVIEW | FLAGGED).items()}
    students["own-copy"] = {"double.py": "from given import double", "given.py": WRONG}
    extra = {
        "submissions/zipped.zip": zipped({"double.py": RIGHT}),
        "submissions/loose.py": RIGHT,
        "reference/double/files/given.py": RIGHT,
    }
    course = doubling(tmp_path_factory.mktemp("intake"), students, YAML, **extra)
    (course / "submissions/link/double.py").symlink_to(course / "reference/double/solution.py")
    return grade(course)


@pytest.mark.parametrize("student", [*FOUND, "zipped"])
def test_work_is_found(graded, student):
    assert graded.verdicts(student) == ["passed"] * 2
    assert not graded.students[student]["needs_review"]
    assert "was left out" not in graded.text(student)
    assert student not in NAMES or f"{student} was taken as your solution" in graded.text(student)


@pytest.mark.parametrize("student", REVIEW)
def test_doubtful_work_awaits_a_person(graded, student):
    assert graded.verdicts(student) == ["not_graded"] * 2
    assert graded.students[student]["needs_review"]
    assert graded.parts(student)[0]["points"] is None
    assert REVIEW[student][1] in graded.text(student)
    assert f"Review {student}:" in graded.terminal


@pytest.mark.parametrize("student", MISSING)
def test_missing_work_is_listed(graded, student):
    assert graded.verdicts(student) == ["missing"] * 2
    assert not graded.students[student]["needs_review"]
    assert student in (graded.out / "index.html").read_text().partition('id="missing"')[2]


def test_a_file_of_nobody_is_listed(graded):
    assert "`loose.py` belongs to no student" in graded.terminal


def test_a_provided_file_wins_but_not_silently(graded):
    assert graded.verdicts("own-copy") == ["passed"] * 2
    assert "provides its own given.py" in graded.text("own-copy")


@pytest.mark.parametrize("student", FLAGGED)
def test_a_doubtful_zero_is_brought_to_the_teacher(graded, student):
    assert graded.students[student]["needs_review"]
    assert FLAGGED[student][1] in graded.text(student).partition("not final")[2]


def test_a_task_does_not_take_the_file_of_another_for_one_of_its_parts(tmp_path):
    second = DOUBLE_YAML.partition("tasks:\n")[2].replace("id: double", "id: double1", 1)
    students = {
        "both": {"double.py": RIGHT, "double1.py": RIGHT + "#"},
        "one": {"double1.py": RIGHT},
    }
    course = doubling(
        tmp_path, students, DOUBLE_YAML + second, **{"reference/double1/solution.py": RIGHT}
    )
    assert grade_here(course).points() == {"both": 4, "one": 2}


@pytest.mark.parametrize("wrapped", [False, True])
def test_a_class_may_be_a_zip(tmp_path, wrapped):
    course = doubling(
        tmp_path, {"Jördis": RIGHT, "b": WRONG}, **{"submissions/double.pdf": "sheet"}
    )
    (course / "submissions").rename(course / "class 1")
    root, base = (course, "class 1") if wrapped else (course / "class 1", ".")
    source = shutil.make_archive(tmp_path / "download", "zip", root, base)
    assert grade_here(course, source).points() == {"Jördis": 2, "b": 0}
