"""A teacher's decision stays with its week and its task, and is reopened on new grounds."""

import json
import re
import shutil

import pytest
from downloads import NOTHING, as_csv, moodle, saved, worksheet
from support import DATA, RIGHT, WRONG, Graded, grader_here, write

from grader import CourseError

TASK = """\
  - id: {0}
    deadline: 2025-12-{1} 23:59 Europe/Berlin
    parts:
      - id: {0}
        groups: [{{id: all, points: 4, cases: [{{args: [0]}}, {{args: [3]}}]}}]
"""
HEAD = "seed: s\nlate_penalty: {percent: 50}\nno_submission: zero\ntasks:\n"
DOUBLE, TRIPLE = TASK.format("double", "02"), TASK.format("triple", "09")
ESSAY = "      - {id: essay, manual: true, points: 2}\n"
THRICE = "def triple(n):\n    return 3 * n\n"
HALF = {"double.py": WRONG, "triple.py": THRICE.replace("3", "4")}
FULL = {"double.py": RIGHT, "triple.py": THRICE}
ONE, TWO = ("--task", "double"), ("--task", "triple")


class Term:
    def __init__(self, folder, several_folders=False):
        self.folder, self.several_folders = folder, several_folders
        references = {"double/solution.py": RIGHT, "triple/solution.py": THRICE}
        write(folder / "reference", references)
        self.tasks(DOUBLE, TRIPLE)
        self.hand_in("ada", HALF)
        self.hand_in("ben", FULL)

    def tasks(self, *tasks):
        write(self.folder, {"tasks.yaml": HEAD + "".join(tasks)})

    def hand_in(self, name, files):
        write(self.folder / "submissions" / name, files)

    def decide(self, words):
        write(self.folder, {"overrides.yaml": words})

    def confirm(self):
        [line] = set(re.findall(r"`(checked: \w+)`", self.said))
        words = (self.folder / "overrides.yaml").read_text()
        self.decide(re.sub(r"  checked: .*\n", "", words) + f"  {line}\n")

    def run(self, *options, student="ada"):
        """Returns the student's points, or "review"."""
        task = options[options.index("--task") + 1] if "--task" in options else "all"
        out = self.folder / "reports" / (task if self.several_folders else "")
        done = grader_here(
            "grade", "--course", self.folder, "--trust", "--jobs", "1", "--out", out, *options
        )
        assert done.exit_code == 0, done.output
        self.graded, self.said = Graded.read(out), done.output
        [self.entry] = (each for each in self.graded.students.values() if each["name"] == student)
        return "review" if self.entry["needs_review"] else self.entry["points"]

    def from_moodle(self, work, people):
        """Returns the options for a download that came after both deadlines."""
        numbers = dict(enumerate(people, 1))
        files = {
            moodle(name, n, file): text
            for n, name in numbers.items()
            for file, text in work.get(name, {}).items()
        }
        late = {"time": "Friday, 12 December 2025, 10:00 AM"}
        rows = {n: {"name": s} | (late if s in work else NOTHING) for n, s in numbers.items()}
        book = saved(self.folder / "grades.csv", as_csv(worksheet(rows)))
        return saved(self.folder / "download.zip", files), "--gradebook", book


@pytest.fixture(autouse=True)
def no_explanations(monkeypatch):
    monkeypatch.setattr("grader.feedback.explainer.has_lost", lambda part: False)


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


@pytest.mark.parametrize("several_folders", [False, True])
@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("points: {double: 3}", 3),
        ("total: 3", 3),
        ("work_of: ben", 4),
        ("file: other.py", 4),
    ],
)
def test_a_decision_stays_with_its_week(tmp_path, several_folders, words, points):
    term = Term(tmp_path, several_folders)
    term.hand_in("ada", {"other.py": RIGHT} if "file" in words else {})
    term.decide(f"ada:\n  {words}\n  comment: Week one.\n")
    assert term.run(*ONE) == points
    assert (term.run(*TWO), term.entry.get("comment")) == (2, None)
    assert "ada (double)" in term.said
    assert (term.run(*ONE), term.entry["comment"]) == (points, "Week one.")
    assert (term.run(), term.entry["comment"]) == (points + 2, "Week one.")
    assert term.run("--student", "ada") == points + 2


@pytest.mark.parametrize("words", ["extension: yes", "extension: 24.12.2025", "handed_in: 1.12.25"])
def test_lateness_is_excused_for_one_week(term, words):
    download = term.from_moodle({"ada": FULL}, ["ada"])
    term.decide(f"ada: {{{words}}}")
    assert [term.run(*download, *task) for task in (ONE, TWO, ONE, ())] == [4, 2, 4, 6]
    term.decide(f"ada: {{{words}, task: all}}")
    assert term.run(*download, *TWO) == 4


def test_last_weeks_partner_brings_neither_points_nor_a_zero(term):
    download = term.from_moodle({"ben": FULL}, ["ada", "ben"])
    term.decide("ada: {work_of: ben}")
    assert term.run(*download, *ONE) == 2
    term.run(*download, *TWO)
    assert term.entry["blank"]
    assert term.run(*download) == "review"
    term.decide("ada: {work_of: ben, task: double}")
    assert term.run(*download) == 2


def test_each_week_can_have_its_own_entry(term):
    term.decide(
        "ada:\n- {task: double, total: 1, comment: First.}\n- {task: Triple, points: 3}\n"
        "- {task: all, comment: Always.}\n"
    )
    assert (term.run(*TWO), term.entry["comment"]) == (3, "Always.")
    assert (term.run(*ONE), term.entry["comment"]) == (1, "Always.\nFirst.")
    assert term.run() == 4
    assert "overrides.yaml" not in term.said


def test_a_deleted_decision_can_be_made_again_in_another_week(term):
    term.decide("ada: {work_of: ben}")
    term.run(*ONE)
    term.decide("")
    term.run(*ONE)
    term.decide("ada: {work_of: ben}")
    assert term.run(*TWO) == 4


def test_what_was_written_after_a_weeks_last_run_does_not_slip_into_the_next(term):
    term.run(*ONE)
    term.decide("ada: {points: {double: 3}, comment: Week one.}\nben: {total: 1}")
    assert (term.run(*TWO), term.entry.get("comment")) == (2, None)
    assert term.run(*TWO, student="ben") == "review"
    term.decide("ada: {points: {double: 3}, comment: Week one.}\nben: {total: 1, task: double}")
    assert term.run(*TWO, student="ben") == 4
    assert (term.run(*ONE), term.entry["comment"]) == (3, "Week one.")


@pytest.mark.parametrize(("words", "points"), [("total: 3", 3), ("work_of: ben", 4)])
def test_an_added_task_may_be_this_weeks_or_the_next(term, words, points):
    term.tasks(DOUBLE)
    term.decide(f"ada: {{{words}}}")
    assert term.run() == points
    term.tasks(DOUBLE, TRIPLE)
    assert [term.run(), term.run(*TWO), term.run()] == ["review", 2, points + 2]


def test_an_extension_covers_a_task_that_is_added_with_the_same_deadline(term):
    download = term.from_moodle({"ada": FULL}, ["ada"])
    term.tasks(DOUBLE)
    term.decide("ada: {extension: yes}")
    term.run(*download)
    term.tasks(DOUBLE, TRIPLE.replace("12-09", "12-02"))
    assert term.run(*download) == 8


def test_a_renamed_task_keeps_its_decisions_and_a_replaced_one_does_not(term):
    term.tasks(DOUBLE)
    term.decide("ada: {total: 3}\nben: {points: {double: 1}}")
    term.run()
    (term.folder / "reference/double").rename(term.folder / "reference/twice")
    term.tasks(DOUBLE.replace("id: double", "id: twice\n    aliases: [double]", 1))
    term.decide("ada: {total: 3}\nben: {points: {twice: 1}}")
    term.hand_in("ben", {"double.py": RIGHT + "# again\n"})
    assert term.run() == 3
    assert term.graded.students["ben"]["needs_review"]
    term.tasks(TRIPLE)
    term.decide("ada: {total: 3}")
    assert term.run() == 2


@pytest.mark.parametrize("task", [ONE, ()])
def test_only_a_change_to_the_tasks_files_reopens(term, task):
    uses = "from tools import same\n# from table.txt\ndouble = same\n"
    own = {"double.py": uses, "tools.py": "def same(n): return n", "table.txt": "1"}
    term.hand_in("ada", own)
    term.run(*task)
    term.decide("ada:\n  points: {double: 3}\n")
    points = 3 if task else 5
    for name in ("README.md", "notes.txt", "triple.py"):
        term.hand_in("ada", {name: HALF.get(name, "") + "# more\n"})
        assert term.run(*task) == points, name
    for name, text in own.items():
        term.hand_in("ada", {name: text + "\n# more\n"})
        assert [term.run(*task), term.run(*task)] == ["review"] * 2, name
        term.confirm()
        assert term.run(*task) == points


def test_what_a_person_reads_is_the_tasks_work_too(term):
    term.tasks(DOUBLE + ESSAY, TRIPLE)
    term.hand_in("ada", {"essay.txt": "Because."})
    term.decide("ada:\n  points: {essay: 1}\n")
    assert term.run(*ONE) == 3
    term.hand_in("ada", {"README.md": "Hello.", "triple.py": THRICE})
    assert term.run(*ONE) == 3
    for name in ("essay.txt", "README.md"):
        term.hand_in("ada", {name: "Better."})
        assert term.run(*ONE) == "review"
        term.confirm()
        assert term.run(*ONE) == 3


def test_a_new_file_reopens_the_choice_of_an_older_one(term):
    term.hand_in("ada", {"old.py": WRONG})
    term.decide("ada: {file: old.py}")
    assert term.run(*ONE) == 2
    term.hand_in("ada", {"final.py": RIGHT})
    assert term.run(*ONE) == "review"


@pytest.mark.parametrize("words", ["points: {double: 3}", "total: 3"])
def test_a_corrected_reference_reopens_only_what_now_costs_points(term, words):
    term.decide(f"ada:\n  {words}\n")
    assert term.run(*ONE) == 3
    write(term.folder, {"reference/double/solution.py": "def double(n): return n + 1"})
    assert term.run(*ONE) == 3
    write(term.folder, {"reference/double/solution.py": WRONG})
    shutil.rmtree(term.folder / "reports")
    assert [term.run(*ONE), term.run(*TWO), term.run(*ONE)] == ["review", 2, "review"]
    term.confirm()
    assert term.run(*ONE) == 3
    term.decide(f"ada:\n  {words}\n")
    assert term.run(*ONE) == 3


def test_a_deduction_stands(term):
    term.run(*ONE)
    term.decide("ben: {points: {double: 3}}")
    assert [term.run(*ONE, student="ben") for _ in range(2)] == [3, 3]
    write(term.folder, {"reference/double/solution.py": WRONG})
    assert term.run(*ONE, student="ben") == 3
    assert "so it now adds some" in term.said
    write(term.folder, {"reference/double/solution.py": RIGHT})
    assert term.run(*ONE, student="ben") == 3


def test_points_are_given_for_the_result_that_the_teacher_read(term):
    term.run(*ONE)
    term.decide("ada: {points: {double: 3}}")
    write(term.folder, {"reference/double/solution.py": WRONG})
    assert term.run(*ONE) == "review"
    term.decide("ada: {points: {double: 3.5}}")
    assert term.run(*ONE) == 3.5


def test_a_higher_maximum_reopens_points_for_an_essay(term):
    term.tasks(DOUBLE + ESSAY)
    term.decide("ada: {points: {essay: 2}}")
    assert term.run() == 4
    term.tasks(DOUBLE + ESSAY.replace("2", "6"))
    assert term.run() == "review"


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("ada: {task: dubble}", "1: unknown task `dubble`; did you mean `double`"),
        ("ada: {task: , comment: Hi}", "1: unknown task ``"),
        ("ada: {task: double, total: 5}", "1: the total is more than the 4 points of double"),
        ("ada: {task: double, points: {triple: 1}}", "1: `triple.triple` is not in this entry's"),
        ("ada:\n- {task: double, total: 1}\n- {task: double, total: 2}", "3: `ada` has an entry"),
    ],
)
def test_a_faulty_task_is_explained(term, words, problem):
    term.decide(words)
    with pytest.raises(CourseError, match=f"^overrides.yaml:{problem}"):
        term.run()


def test_the_first_format_is_carried_over(tmp_path):
    term = Term(tmp_path / "unused")
    term.folder = shutil.copytree(DATA / "release-1/exercises", tmp_path / "course")
    file = term.folder / "overrides.seen.json"
    before, points = (
        json.loads(file.read_text()),
        term.run("--student", "other-way", student="other-way"),
    )
    after = json.loads(file.read_text())
    assert (after["format"], points != "review") == (2, True)
    for key, (work, *tasks) in before["decisions"].items():
        assert after["decisions"][key]["tasks"] == tasks
        assert {each["files"][0] for each in after["decisions"][key]["grounds"].values()} == {work}
    term.hand_in("other-way", {"README.md": "Hello."})
    assert term.run("--student", "other-way", student="other-way") == points
    assert term.run("--student", "changed", student="changed") == "review"
    term.decide((term.folder / "overrides.yaml").read_text() + "  checked: c925960083\n")
    assert term.run("--student", "changed", student="changed") != "review"
