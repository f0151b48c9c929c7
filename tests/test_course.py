import json

import jsonschema
import pytest
import yaml
from support import DOUBLE_YAML, RIGHT, ROOT, doubling, grade_here, grader, grader_here, write

from grader import CourseError, load_course
from grader.course.schema import SCHEMA_FILE, schema_text
from grader.grading.answers import build_answers
from grader.grading.workers import Options, local_runner

ECHO = {
    "reference/echo/solution.py": "def echo(*arguments): return list(arguments)",
    "reference/echo/inputs.py": "def numbers(rng, size): return (size, rng.randrange(10**9))",
}


def answers(folder, groups):
    head = "seed: s\ntasks:\n- id: echo\n  parts:\n  - id: echo\n    groups:\n"
    course = load_course(write(folder, ECHO | {"tasks.yaml": (head + groups).encode()}))
    with local_runner(course, Options(jobs=1)) as runner:
        built = build_answers(course, runner)
    assert built.problems == []
    return {case.id: case.expected for group in built.groups for case in group.cases}


def test_all_faults_are_reported_at_once_with_file_and_line(tmp_path):
    faulty = """\
        title: One
        title: Two
        seed: s
        tasks:
          - id: double
            limits: {time: soon}
            parts:
              - id: double
                groups:
                  - {id: a, piont: 1, cases: [{args: [1], expect: 3}]}
                  - {id: b, generate: nowhere}
                  - {id: c, cases: [{args: [0]}]}
                  - {id: c, cases: [{input_file: lost.txt}]}
                  - {id: d}
              - id: triple
                groups: [{id: a, cases: [{args: [1]}]}]
          - id: other
            parts: [{id: f, groups: [{id: a, points: -1, cases: [{args: [1]}]}]}]
    """
    course = doubling(tmp_path, {"a": RIGHT}, faulty)
    crashing = "def double(n):\n    return 2 * n * n // n\n"
    write(course, {"reference/double/solution.py": crashing, "reference/double/inputs.py": ""})
    done = grader("grade", "--course", course)
    assert done.returncode == 2
    expected = [
        "reference/double/solution.py:2: ZeroDivisionError",
        "tasks.yaml:2: `title` is repeated",
        "tasks.yaml:6: `time` must be a number",
        "tasks.yaml:10: `expect` is 3, but the reference answers 2",
        "tasks.yaml:10: unknown key `piont`; did you mean `points`?",
        "tasks.yaml:11: reference/double/inputs.py has no function `nowhere`",
        "tasks.yaml:13: `lost.txt` cannot be read",
        "tasks.yaml:13: the id `c` is repeated",
        "tasks.yaml:14: a group needs `cases` or `generate`",
        "tasks.yaml:15: reference/double/solution.py has no function `triple`",
        "tasks.yaml:17: reference/other/solution.py is missing",
        "tasks.yaml:18: `points` must be a number of 0 or more",
    ]
    lines = done.stderr.splitlines()
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
)
UNREADABLE = {
    "empty": ("", "tasks.yaml:1: the file must be keys with values"),
    "unclosed": ("tasks: [\n", "not valid YAML"),
    "tabs": ("tasks:\n\t- id: a\n", "tasks.yaml:2: .*not tabs"),
    "pasted": (DOUBLE_YAML.replace("title: ", "title:\xa0"), "tasks.yaml:2: .*no-break space"),
    "fenced": (f"```yaml\n{DOUBLE_YAML}```\n", "tasks.yaml:1: .*Markdown fence"),
    "control": ("title: a\nseed: \x07\n", "tasks.yaml:2: the character U.0007"),
    "python-tag": ("title: !!python/name:os.system a\n", "the tag `!!python/name:os.system`"),
    "binary": ("\0\1\2", "not a text file"),
    "no-seed": (
        DOUBLE_YAML.replace("seed:", "#").replace("cases: [{args: [21]}]", "generate: g"),
        "`seed`",
    ),
    "newer": ("format: 2\n" + DOUBLE_YAML, "format 2 is unknown"),
    "two-inputs": (DOUBLE_YAML.replace("[21]", "[21], input: a"), "tasks.yaml:9: .*exactly one"),
    "path-as-id": (DOUBLE_YAML.replace("id: double", "id: ../x", 1), "tasks.yaml:4: `id` must"),
    "too-large": ("#" * (3 << 20), "limit of 2 MiB"),
    "too-deep": ("a: " + "[" * 99 + "]" * 99, "nested more than 50"),
    "alias-bomb": (ALIAS_BOMB, "more than 200,000 values"),
    "cyclic": ("a: &a [*a]", "no finished"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_course_is_refused_with_its_cause(tmp_path, name):
    text, cause = UNREADABLE[name]
    with pytest.raises(CourseError, match=cause):
        load_course(doubling(tmp_path, {}, text.encode()))


def test_wrong_calls_exit_2(tmp_path):
    assert "tasks.yaml: cannot be read" in grader("verify", "--course", tmp_path).stderr
    course = doubling(tmp_path, {})
    for call in (
        ["grade", "--jobs", "0"],
        ["grade", "nowhere"],
        ["grade", course, "--out", course],
        ["grade", course / "tasks.yaml"],
    ):
        assert grader(*call, "--course", course).returncode == 2


def test_inputs_are_read_as_typed(tmp_path):
    write(tmp_path, {"reference/echo/saved.txt": "größer\r\nb".encode("utf-16")})
    found = answers(
        tmp_path,
        """\
    - id: g
      cases:
      - {input: 007}
      - {args: [no, 1:30, 010, "1", 1e3, true, ~, 2025-01-01, {1: a}, {$tuple: [1]}]}
      - &file {input_file: saved.txt}
      - {<<: *file, expect: ["größer\\nb\\n"]}
""",
    )
    assert list(found.values()) == [
        ["007\n"],
        ["no", "1:30", 10, "1", 1000.0, True, None, "2025-01-01", {1: "a"}, (1,)],
        ["größer\nb\n"],
        ["größer\nb\n"],
    ]


def test_generated_cases_depend_on_the_seed_and_on_no_other_group(tmp_path, monkeypatch):
    group = "    - {id: g, generate: numbers, count: 3, size: [5, 6]}\n"
    alone = answers(tmp_path, group)
    # Released courses rely on these very numbers.
    assert alone == {"g-1": [5, 765550203], "g-2": [6, 521836530], "g-3": [5, 965323720]}
    assert answers(tmp_path, "    - {id: new, generate: numbers}\n" + group).items() > alone.items()
    monkeypatch.setenv("GRADER_SEED", "another")
    assert answers(tmp_path, group) != alone


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_tasks_yaml_may_be_saved_on_windows(tmp_path, encoding):
    text = DOUBLE_YAML.replace("Doubling", "Übung für Größere").replace("\n", "\r\n")
    assert load_course(doubling(tmp_path, {}, text.encode(encoding))).title == "Übung für Größere"


def test_the_published_schema_is_current_and_tells_right_from_wrong():
    assert (ROOT / SCHEMA_FILE).read_text() == schema_text()
    validator = jsonschema.Draft202012Validator(json.loads(schema_text()))
    for course in (ROOT, ROOT / "grader/course/sample", ROOT / "examples/first-year"):
        validator.validate(yaml.safe_load((course / "tasks.yaml").read_text("utf-8")))
    assert not validator.is_valid(yaml.safe_load(DOUBLE_YAML.replace("points", "piont")))


def test_init_writes_a_sound_course_with_a_seed_of_its_own(tmp_path):
    for name in "ab":
        assert grader_here("init", tmp_path / name).exit_code == 0
    assert (tmp_path / "a/tasks.yaml").read_text() != (tmp_path / "b/tasks.yaml").read_text()
    assert grader_here("verify", "--course", tmp_path / "a", "--jobs", "1").exit_code == 0
    points = grade_here(tmp_path / "a").points()
    assert points["sample-wrong"] < points["sample-right"] == 10


def test_init_overwrites_nothing(tmp_path):
    write(tmp_path, {"tasks.yaml": "mine"})
    assert grader("init", tmp_path).returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
