"""A refusal at a limit says what to do, and feedback stays small whatever it is about."""

import io
import re
import zipfile
from dataclasses import replace
from functools import partial

import pytest
from support import RIGHT, doubling, grade_here, grader_here, write

from grader import values
from grader.execution import scratch, watch
from grader.execution.model import Limits, Outcome, Stop
from grader.exports.plain_text import feedback_lines
from grader.intake.entries import Entry
from grader.intake.submission import Submission
from grader.kinds.failures import explain_not_plain, explain_stop
from grader.pages.render import Pages
from grader.results.model import Example, Json
from grader.results.store import load_run
from grader.wording import LANGS, Wording

KIB = 1 << 10
ADVICE = r"\. (Take out|Use|Unpack|Pack|Move|Look for|Return) "


def entry(path, data=b"", size=None):
    return Entry(path, partial(io.BytesIO, data), len(data) if size is None else size)


def zip_of(name, data, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        archive.writestr(name, data)
    return packed.getvalue()


NESTED = zip_of("b.zip", zip_of("c.zip", zip_of("d.zip", zip_of("e.py", ""))))
SUBMISSIONS = {
    "bytes": ([entry("film.mp4", size=31 << 20), entry("z", size=2 << 20)], "film.mp4", "32 MiB"),
    "files": ([entry("a.py"), *(entry(f"lib/{n}") for n in range(2000))], "lib/", "2000 files"),
    "zips": ([entry("all.zip", size=257 << 20)], "all.zip", "256 MiB"),
    "depth": ([entry("a.zip", NESTED)], "a.zip/b.zip/c.zip/d.zip", "3 zips"),
    "path": ([entry("long/" * 50 + "a.py")], "long/long/", "240 bytes"),
    "method": ([entry("a.zip", zip_of("b.py", "", zipfile.ZIP_LZMA))], "a.zip/b.py", "deflated"),
}


@pytest.mark.parametrize("limit", SUBMISSIONS)
def test_a_refused_submission_names_the_file_the_limit_and_what_to_do(limit):
    entries, file, size = SUBMISSIONS[limit]
    contents = Submission("a", "a", lambda: entries).read()
    [reason] = [contents.refusal] if contents.refusal else contents.unreadable.values()
    english, german = (Wording(lang)(reason) for lang in LANGS)
    assert f"`{file}" in english and size in english and re.search(ADVICE, english)
    assert f"`{file}" in german and size.split()[0].removesuffix("ed").lower() in german.lower()


def stopped(stop):
    outcome = Outcome(*[None] * len(Outcome._fields))._replace(stop=stop)
    return explain_stop(outcome, Limits(time=2, memory=70, output=9))


CASES = [
    (stopped(Stop.MEMORY), [70]),
    (stopped(Stop.OUTPUT), [9]),
    (stopped(Stop.DISK), [scratch.MAX_BYTES >> 20, scratch.MAX_FILES]),
    (stopped(Stop.PROCESSES), [watch.MAX_PROCESSES, watch.MAX_THREADS]),
    (explain_not_plain("size", ""), [values.MAX_BYTES >> 20, values.encoding.MAX_DIGITS]),
    (explain_not_plain("nesting", ""), [values.MAX_DEPTH]),
]


@pytest.mark.parametrize(("finding", "limits"), CASES, ids=[f.reason.key for f, _ in CASES])
def test_a_stopped_case_names_the_limit_and_what_to_do(finding, limits):
    assert re.search(ADVICE, Wording("en")(finding.reason))
    for lang in LANGS:
        numbers = re.findall(r"\d+(?:[.,]\d{3})*", Wording(lang)(finding.reason))
        assert [int(re.sub(r"\D", "", each)) for each in numbers] == limits


def test_a_picture_that_is_too_large_is_named(tmp_path):
    inputs = "def draw(*given, **more):\n    return '<svg>' + ' ' * 200_000 + '</svg>'\n"
    course = doubling(tmp_path, {}, **{"reference/double/inputs.py": inputs})
    said = grader_here("verify", "--course", course, "--jobs", "1").output
    assert re.search(r"inputs\.py.* 200000 characters\. Draw less", said)


def test_a_source_file_that_is_too_large_is_named(tmp_path):
    graded = grade_here(doubling(tmp_path, {"a": RIGHT + "#" * (1 << 20)}))
    review = graded.students["a"]["review"][0]
    assert "`double.py`" in review and "1 MiB" in review and re.search(ADVICE, review)


HUGE = """
title: Huge
seed: a-test-seed
tasks:
  - id: function
    parts: [{id: f, groups: &groups [
      {id: shown, visible: true, cases: [{input_file: line.txt}]},
      {id: secret, cases: [{input_file: lines.txt}]}]}]
  - id: program
    parts: [{id: f, program: true, groups: *groups}]
  - id: puzzle
    parts: [{id: part_one, groups: *groups}]
  - id: objects
    parts: [{id: f, class: Box, groups: [{id: shown, visible: true, cases: [{calls: CALLS}]}]}]
""".replace("CALLS", str([["put", "<" * 200]] * 1500 + [["count"]]))
LINE, LINES = '"<' * 200_000 + "\n", "<'>\n" * 100_000
BOX = "class Box:\n    def put(self, x): pass\n    def count(self): return 1\n"
SOLUTIONS = {
    "function": "def f(text):\n    return [text, text]\n",
    "program": "import sys\nprint(sys.stdin.read())\n",
    "puzzle": "def part_one(text):\n    return len(text)\n",
    "objects": BOX,
}
WORK = {
    "function.py": f"D = {LINE!r}\ndef f(text):\n    print(text)\n    return [text, text[1:]]\n",
    "program.py": "import sys\nprint(sys.stdin.read().replace('<', '&'))\n",
    "puzzle.py": "def part_one(text):\n    raise ValueError(text)\n" + "#\n" * 50_000,
    "objects.py": BOX.replace("1", "'&' * 10**6"),
}


@pytest.fixture(scope="module")
def huge(tmp_path_factory):
    files = {"tasks.yaml": HUGE} | {f"submissions/a/{n}": text for n, text in WORK.items()}
    for task, solution in SOLUTIONS.items():
        own = {"solution.py": solution, "line.txt": LINE, "lines.txt": LINES}
        files |= {f"reference/{task}/{name}": text for name, text in own.items()}
    course = write(tmp_path_factory.mktemp("huge"), files)
    grade_here(course, "--reveal", "--junit", course / "junit.xml")
    return course


def test_pages_and_junit_stay_small_for_every_kind(huge):
    [student] = load_run(huge / "reports").students
    assert student.points == 0
    for task in student.tasks:
        page = Pages(Wording("en")).student("", replace(student, tasks=(task,)))
        without_code = re.sub(r'<pre class="source">.*?</pre>', "", page, flags=re.DOTALL)
        assert len(without_code.encode()) < 150 * KIB, task.id
        assert len(page.encode()) - len(without_code.encode()) < 310 * KIB, task.id
        assert "This input is too long for the page" in page, task.id
    for name in ("junit.xml", "reports/index.html"):
        assert (huge / name).stat().st_size < 100 * KIB


@pytest.mark.parametrize("task", ["program", "objects"])
def test_check_stays_short_and_saves_the_whole_input(huge, task):
    said = grader_here("check", huge / f"submissions/a/{task}.py", "--course", huge, "--trust")
    assert len(said.output) < 20 * KIB
    whole = (huge / re.search(r"The whole input is in (.*)", said.output)[1]).read_text()
    if task == "program":
        assert whole == LINE
    else:
        assert (whole.count("obj.put("), "obj.count()" in said.output) == (1500, True)


def test_many_cases_files_and_a_huge_counterexample_leave_pages_small(full_run):
    results, text = full_run[0], "\x01<" * 50_000
    files = tuple((f"{n}.txt", text) for n in range(500))
    example = Example(text, text, text, text, text, diff=(("-", text),) * 40, files=files)
    [task] = results.by_id["2"].tasks
    [part] = task.parts
    shown = part.explanation.counterexample._replace(example=example, data=Json(input=text))
    cases = [part.groups[0].cases[0]._replace(example=example)] * 300
    cases += [results.by_id["1"].parts[0].groups[0].cases[0]._replace(example=example)] * 300
    found = part.explanation._replace(counterexample=shown)
    part = replace(part, groups=(replace(part.groups[0], cases=tuple(cases)),), explanation=found)

    def student(number):
        own = replace(part, explanation=found._replace(answers=str(number)))
        return replace(results.by_id["2"], tasks=(replace(task, parts=(own,)),))

    pages = Pages(Wording("en"))
    page = pages.student("", student(0))
    everyone = replace(results, students=tuple(map(student, range(60))), pages={"2": "2.html"})
    texts = page, pages.overview(everyone), "".join(feedback_lines(task, part, Wording("en")))
    # Only numbers are asserted, as pytest would take minutes to print the rest.
    own, overview, terminal = (len(each.encode()) // KIB for each in texts)
    notes = page.count("more cases are left out")
    assert (own < 500, overview < 200, terminal < 50, notes) == (True, True, True, 2)
