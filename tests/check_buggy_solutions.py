"""Counterexamples and diagnoses for solutions that were written before the search was."""

import json
import shutil

import pytest
import yaml
from support import DATA, ROOT
from support import grade_here as grade
from test_puzzles import puzzle

BUGGY = DATA / "buggy"
ROWS = [
    [cell.strip() for cell in line.split("|")[1:5]]
    for line in (BUGGY / "README.md").read_text("utf-8").splitlines()
    if line.startswith(("| guard_", "| dish_", "| pebbles_"))
]
PARTS = [(name, task, part) for name, task, parts, _ in ROWS for part in parts.split(",")]


def sample_course(folder, change):
    shutil.copytree(ROOT / "reference", folder / "reference")
    settings = yaml.safe_load((ROOT / "tasks.yaml").read_text("utf-8"))
    for task in settings["tasks"]:
        for part in task["parts"]:
            part["groups"] = change(task["id"], part["id"], part["groups"])
    (folder / "tasks.yaml").write_text(json.dumps(settings))
    return folder


def with_quick_examples(task, examples):
    """Each shape of program is tried on them, and those of `pebbles` take long."""
    return (
        examples | {"cases": [{"input": "7"}, {"input": "30 1"}]} if task == "pebbles" else examples
    )


def part_of(graded, name, task, part):
    [found] = (each for each in graded.students[name]["tasks"] if each["id"] == task)
    return next(each for each in found["parts"] if each["id"] == part)


@pytest.fixture(scope="module")
def explained(tmp_path_factory, jdk):
    def without_the_slowest(task, part, groups):
        slow = ("real_size", "large", "long_walks", "rows")
        kept = [group for group in groups if group["id"] not in slow]
        return [with_quick_examples(task, kept[0]), *kept[1:]]

    graded = grade(sample_course(tmp_path_factory.mktemp("buggy"), without_the_slowest), BUGGY)
    return {each: part_of(graded, *each) for each in PARTS}


def test_every_solution_is_counted(explained):
    assert {name for name, *_ in ROWS} == {path.name for path in BUGGY.iterdir() if path.is_dir()}
    assert len(ROWS) == 36
    assert all(part["points"] < part["max_points"] for part in explained.values())


def test_nine_in_ten_get_a_small_counterexample(explained):
    def is_small(task, found):
        text = found and found["input"]
        return text and (
            len(text.split()) <= 2 if task == "pebbles" else len("".join(text.split())) <= 40
        )

    large = {
        name for (name, task, _), p in explained.items() if not is_small(task, p["counterexample"])
    }
    assert len(large) <= len(ROWS) / 10, large


def test_listed_mistakes_are_named_and_no_others(explained):
    listed = {name: None if mistake == "-" else mistake for name, _, _, mistake in ROWS}
    assert {k: p["mistake"] for k, p in explained.items()} == {k: listed[k[0]] for k in PARTS}


def test_each_counterexample_is_valid_and_fails_when_graded(explained, tmp_path):
    found = {
        key: part["counterexample"] for key, part in explained.items() if part["counterexample"]
    }

    def inputs(task, part):
        return sorted({each["input"] for key, each in found.items() if key[1:] == (task, part)})

    def only_these(task, part, groups):
        """For no points, so that nothing is explained again."""
        found_ones = {"id": "found", "cases": [{"input": text} for text in inputs(task, part)]}
        return [
            group | {"points": 0, "give_up_after": 99}
            for group in (with_quick_examples(task, groups[0]), found_ones)
        ]

    graded = grade(sample_course(tmp_path, only_these), BUGGY)
    for (name, task, part), each in found.items():
        assert puzzle(task).inputs.valid(each["input"]), name
        assert (
            getattr(puzzle(task).solution, part)(each["input"]) == each["expected"] != each["got"]
        )
        case = f"found-{inputs(task, part).index(each['input']) + 1}"
        verdicts = {c["id"]: c["verdict"] for c in part_of(graded, name, task, part)["cases"]}
        assert verdicts[case] == ("error" if each["got"] is None else "wrong_answer"), name
