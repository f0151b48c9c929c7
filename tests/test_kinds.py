"""What holds for every kind of part. A new kind needs one entry in SAMPLES."""

import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from support import contents, grade_here, grader_here, write

from grader import GraderError
from grader.exports.protocol import Audience
from grader.exports.registry import EXPORTS
from grader.key.file import key_text, read_key
from grader.kinds.registry import KINDS, kind_of
from grader.results.store import load_run
from grader.wording import Wording

MARKER = "QZXhidden"


class Sample(NamedTuple):
    part: str
    """The keys that make a part of this kind."""
    case: str | None
    """A case that passes the word WORD, or None if the kind has no cases."""
    right: str
    wrong: str
    """Gives back its input, so that a hidden one would show."""
    raising: str
    """Prints its input, and raises it."""
    test: str = ""
    """For a kind whose cases are tests: a file with one, which passes the word WORD."""
    hidden_id: str = "secret-1"
    reference: str = ""
    """For a kind that grades students' tests. Its secret is then in a mistake's code."""

    @property
    def file(self):
        return "test_echo.py" if self.reference else "echo.py"

    @property
    def shows_input(self):
        return bool(self.case) and not self.reference


def function(body):
    return f"def work(word, times=2):\n    {body}\n"


def box(body):
    return f"class Box:\n    def work(self, word):\n        {body}\n"


RAISE = "print(word); raise ValueError(word)"
FUNCTIONS = tuple(map(function, ("return word * times", "return word", RAISE)))
SAMPLES = {
    "function": Sample("function: work", "{args: [WORD, 2]}", *FUNCTIONS),
    "puzzle": Sample(
        "function: work",
        "{input: WORD}",
        *map(function, ("return word.strip() * times", "return word.strip()", RAISE)),
    ),
    "program": Sample(
        "program: true",
        "{input: WORD}",
        "print(input() * 2)\n",
        "print(input())\n",
        f"word = input()\n{RAISE}\n",
    ),
    "objects": Sample(
        "class: Box",
        "{calls: [[work, WORD]]}",
        *map(box, ("return word * 2", "return word", RAISE)),
    ),
    "suite": Sample(
        "title: Tests",
        "test_GROUP.py",
        *FUNCTIONS,
        test="from echo import work\ndef test_GROUP():\n    assert work('WORD') == 'WORDWORD'\n",
        hidden_id="test_secret",
    ),
    "student_tests": Sample(
        "student_tests: true, points: 3",
        "return word + 'WORD'",
        "from echo import work\ndef test_it():\n    assert work('a') == 'aa'\n",
        "from echo import work\ndef test_it():\n    print(work('a'))\n",
        "from echo import work\ndef test_it():\n    raise ValueError(work('a'))\n",
        hidden_id="secret",
        reference=FUNCTIONS[0],
    ),
    "manual": Sample("manual: true, points: 3", None, *FUNCTIONS),
}
STUDENTS = ("right", "wrong", "raising")
NAMES = [kind.name for kind in KINDS]


def course_files(sample):
    keys, tests = sample.part, {}
    if sample.reference:
        for name, word in (("shown", "plain"), ("secret", MARKER)):
            tests[f"reference/echo/mistakes/{name}.py"] = function(
                sample.case.replace("WORD", word)
            )
    elif sample.test:
        for group, word in (("shown", "plain"), ("secret", MARKER)):
            test = sample.test.replace("GROUP", group).replace("WORD", word)
            tests[f"reference/echo/tests/{sample.case.replace('GROUP', group)}"] = test
        keys += """, groups: [{id: shown, visible: true, tests: test_shown.py},
            {id: secret, points: 2, tests: test_secret.py}]"""
    elif sample.case:
        shown, secret = (sample.case.replace("WORD", word) for word in ("plain", MARKER))
        keys += f""", groups: [{{id: shown, visible: true, cases: [{shown}]}},
            {{id: secret, points: 2, cases: [{secret}]}}]"""
    files = {
        "tasks.yaml": f"seed: s\ntasks: [{{id: echo, parts: [{{id: it, {keys}}}]}}]",
        "reference/echo/solution.py": sample.reference or sample.right,
        **tests,
    }
    files |= {f"submissions/{name}/echo.py": sample.reference for name in STUDENTS}
    return files | {f"submissions/{name}/{sample.file}": getattr(sample, name) for name in STUDENTS}


@pytest.fixture(scope="module", params=NAMES)
def tried(request, tmp_path_factory):
    """A graded course with one part of the kind, its handout, and its key for Gradescope."""
    sample, root = SAMPLES[request.param], tmp_path_factory.mktemp(request.param)
    course = write(root / "course", course_files(sample))
    graded = grade_here(course)
    assert grader_here("handout", root / "handout", "--course", course).exit_code == 0
    assert grader_here("gradescope", root / "autograder.zip", "--course", course).exit_code == 0
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        archive.extract("answer-key.json", root)
    return SimpleNamespace(name=request.param, sample=sample, root=root, course=course, run=graded)


def test_every_kind_has_a_sample():
    assert sorted(NAMES) == sorted(SAMPLES)


def test_right_and_wrong_solutions_get_their_verdicts(tried):
    verdicts = {name: tried.run.verdicts(name) for name in STUDENTS}
    waiting = [name for name in STUDENTS if tried.run.students[name]["needs_review"]]
    if tried.sample.case:
        assert verdicts == {
            "right": ["passed"] * 2,
            "wrong": ["wrong_answer"] * 2,
            "raising": ["wrong_answer" if tried.sample.reference else "error"] * 2,
        }
        assert (tried.run.points(), waiting) == ({"right": 3, "wrong": 0, "raising": 0}, [])
    else:
        assert (verdicts, waiting) == ({name: [] for name in STUDENTS}, list(STUDENTS))


def test_the_key_keeps_its_kind_and_all_that_it_says(tried):
    file = tried.root / "answer-key.json"
    stored = read_key(file)
    [task] = stored.key.tasks
    assert kind_of(task, task.part("it")).name == tried.name
    assert key_text(stored) == file.read_text()
    held = contents(tried.root)
    assert (MARKER.encode() in held[file] + held[file / "decoded"]) == bool(tried.sample.case)


def test_the_stored_key_gives_the_verdicts_of_grade(tried, confinement):
    for student in ("right", "wrong"):
        root = tried.root / student
        files = {
            "source/answer-key.json": (tried.root / "answer-key.json").read_bytes(),
            f"submission/{tried.sample.file}": getattr(tried.sample, student),
        }
        (write(root, files) / "results").mkdir()
        subprocess.run([sys.executable, "-m", "grader.handout.autograder", root], check=True)
        text = (root / "results/results.json").read_text()
        results, marked = json.loads(text), tried.run.students[student]
        assert results["score"] == marked["points"]
        assert results["extra_data"]["needs_review"] == marked["needs_review"]
        assert MARKER not in text


def test_verify_agrees_with_grade(tried):
    folder = write(tried.root / "verified", course_files(tried.sample))
    start = "test_echo_" * bool(tried.sample.reference)
    write(folder, {f"reference/echo/accepted/{start}right.py": tried.sample.right})
    done = grader_here("verify", "--course", folder, "--jobs", "1")
    assert done.exit_code == 0, done.output
    write(folder, {f"reference/echo/accepted/{start}wrong.py": tried.sample.wrong})
    done = grader_here("verify", "--course", folder, "--jobs", "1")
    assert (f"accepted/{start}wrong.py" in done.output) == bool(tried.sample.case), done.output
    assert "right.py" not in done.output


def test_check_agrees_with_grade(tried):
    handout = tried.root / "handout"
    # A handout has no mistakes for tests to catch.
    for student in ("right", "raising" if tried.sample.reference else "wrong"):
        work = tried.course / "submissions" / student
        if not tried.sample.case:
            with pytest.raises(GraderError, match="cannot be checked here"):
                grader_here("check", work, "--course", handout)
            continue
        done = grader_here("check", work, "--course", handout)
        assert (done.exit_code == 0) == (tried.run.points()[student] == 3), done.output
        assert MARKER not in done.output


def test_replay_agrees_with_grade_and_shows_the_hidden_case(tried):
    call = ("replay", "wrong", tried.sample.hidden_id, "--course", tried.course, "--trust")
    if not tried.sample.case:
        with pytest.raises(GraderError, match="no case `secret-1`"):
            grader_here(*call)
        return
    output = grader_here(*call).output
    assert output.startswith(f"wrong, echo.it.{tried.sample.hidden_id}: Wrong answer\n")
    assert (MARKER * 2 in output) == tried.sample.shows_input


def test_reveal_shows_hidden_cases_and_changes_no_verdict(tried):
    revealed = grade_here(write(tried.root / "revealed", course_files(tried.sample)), "--reveal")
    assert revealed.points() == tried.run.points()
    assert list(map(revealed.verdicts, STUDENTS)) == list(map(tried.run.verdicts, STUDENTS))
    assert (MARKER in revealed.text("wrong")) == tried.sample.shows_input


def test_a_hidden_case_reaches_no_page_export_or_handout(tried):
    files = contents(tried.run.out) | contents(tried.root / "handout")
    run = load_run(tried.run.out)
    for export in EXPORTS:
        for student in run.students:
            alone = replace(run, students=(student,))
            files[export.file, student.id] = export.write(alone, Audience(Wording("en")))
    files["terminal"] = tried.run.terminal.encode()
    assert [name for name, data in files.items() if MARKER.encode() in data] == []
    assert ("plainplain" in tried.run.text("wrong")) == tried.sample.shows_input
