import re
import sys
from textwrap import indent

from shell import blocks, sh, workflow_steps
from support import ROOT, write

from grader.course import model
from grader.course.load import read_course


def test_the_reference_names_every_key():
    text = (ROOT / "docs/course.md").read_text("utf-8")
    entries = model.Entry.__subclasses__()
    keys = {field.alias or name for entry in entries for name, field in entry.model_fields.items()}
    assert {key for key in keys if f"`{key}`" not in text} == set()


def test_the_guides_snippets_are_valid(tmp_path):
    guide = (ROOT / "docs/exercises.md").read_text("utf-8")
    parts = indent("".join(re.findall(r"```yaml\n(.*?)```", guide, re.DOTALL)), "  ")
    yaml = f"seed: s\ntasks:\n- id: a\n  parts:\n{parts}"
    course, problems = read_course(write(tmp_path, {"tasks.yaml": yaml}))
    assert problems == []
    assert len(course.settings.tasks[0].parts) == 9


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_commands_of_the_readme_and_the_guides(tmp_path):
    """As a teacher and then as a student. Installing is what test_packaging.py does."""
    in_a_clone, own_course = blocks(ROOT / "README.md")
    for line in in_a_clone.splitlines():
        assert line.partition("#")[0].strip() in (ROOT / ".ci/run").read_text().splitlines()
    sh(own_course.partition("\n")[2], tmp_path)
    course, handout = tmp_path / "week1", tmp_path / "handout"
    assert re.search(r"\d+ passed", sh(*blocks(ROOT / "docs/ci.md"), course))
    right = (course / "submissions/sample-right/stats.py").read_text()
    write(handout, {"stats.py": right, "mine.txt": "[[1, 2, 9]]"})
    output = sh(*blocks(ROOT / "docs/students.md"), handout)
    assert "mean\n  Your answer: 4.0" in output


def test_no_page_has_commands_that_no_test_runs():
    pages = {page.name for page in ROOT.glob("docs/*.md") if blocks(page)}
    tests = "".join(file.read_text("utf-8") for file in ROOT.glob("tests/*.py"))
    assert {page for page in pages if f"docs/{page}" not in tests} == set()


def test_the_steps_for_other_systems(tmp_path):
    install, *steps = workflow_steps(ROOT / ".github/workflows/ci.yml", "elsewhere")
    assert "pip install" in install
    assert "All passed" in sh("\n".join(steps), tmp_path, RUNNER_TEMP=str(tmp_path))


def test_the_command_that_rewrites_the_schema(tmp_path):
    (tmp_path / ".venv").symlink_to(sys.prefix)
    sh(*blocks(ROOT / "docs/architecture.md"), tmp_path)
    assert (tmp_path / "tasks.schema.json").read_text() == (ROOT / "tasks.schema.json").read_text()
