import re
from textwrap import indent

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
