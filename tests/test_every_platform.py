"""What holds for every platform. A new platform needs one entry in SAMPLES."""

from typing import NamedTuple

import pytest
from downloads import (
    as_csv,
    by_api,
    canvas_book,
    column,
    feedback,
    moodle,
    rows_of,
    saved,
    uploaded,
    worksheet,
)
from support import RIGHT, WRONG, doubling, write

from grader.languages.registry import is_source, suffix_for
from grader.platforms.download import open_roster
from grader.platforms.protocol import Clues
from grader.platforms.registry import PLATFORMS


class Sample(NamedTuple):
    files: dict[str, str]
    """Where the download has each student's `double.py`, by their id. The first one is right."""
    gradebook: list[list[str]] | None = None
    """With a maximum of 10."""
    marks: str = ""
    """The title of the gradebook's column to fill in."""


SAMPLES = {
    "Moodle": Sample(
        {"811": moodle("Ada Alt", 811), "812": moodle("Ben Berg", 812)},
        worksheet({811: "Ada Alt", 812: "Ben Berg"}),
        "Grade",
    ),
    "Canvas": Sample(
        {"811": "altada_811_998877_double.py", "812": "bergben_812_998878_double.py"},
        canvas_book({811: ("Alt, Ada", ""), 812: ("Berg, Ben", "")}),
        "Doubling (5501)",
    ),
    "ILIAS": Sample(
        {
            "811": "Blatt 1/Abgaben/Alt_Ada_aalt_811/double.py",
            "812": "Blatt 1/Abgaben/Berg_Ben_bberg_812/double.py",
        }
    ),
    "Blackboard": Sample(
        {
            "aalt": "Blatt_aalt_attempt_2025-12-01-10-37-05_double.py",
            "bberg": "Blatt_bberg_attempt_2025-12-01-11-00-00_double.py",
        }
    ),
}
PLAIN_CLASSES = (
    ("ada/double.py", "ben/double.py"),
    ("Ada Alt/src/double.py", "Ben Berg/src/double.py"),
    ("811/double.py", "812/double.py"),
    ("Ada_Alt_Blatt_1/double.py", "Ben_Berg_Blatt_1/double.py"),
    ("ada/day_11_2_final.py", "ben/day_11_2_final.py"),
)
CLUES = Clues({"double"}, is_source, suffix_for)


def each_of(platforms):
    return pytest.mark.parametrize("platform", list(platforms), ids=lambda each: each.name)


def work_on(platform):
    return dict(zip(SAMPLES[platform.name].files.values(), (RIGHT, WRONG), strict=True))


@pytest.fixture(params=["zipped", "unpacked"])
def download(request, tmp_path):
    if request.param == "zipped":
        return lambda files: saved(tmp_path / "download.zip", files)
    return lambda files: write(tmp_path / "download", files)


def test_every_platform_has_a_sample():
    assert sorted(each.name for each in PLATFORMS) == sorted(SAMPLES)
    with_gradebook = {name for name, sample in SAMPLES.items() if sample.gradebook}
    assert {each.name for each in PLATFORMS if each.gradebook} == with_gradebook


@each_of(PLATFORMS)
def test_a_download_becomes_submissions(platform, download):
    with open_roster(download(work_on(platform)), CLUES) as roster:
        found = {each.id: each.read().files for each in roster.submissions}
    right, wrong = SAMPLES[platform.name].files
    assert found == {right: {"double.py": RIGHT.encode()}, wrong: {"double.py": WRONG.encode()}}
    assert (roster.platform, roster.strays) == (platform.name, [])


@each_of(PLATFORMS)
def test_no_other_platform_claims_a_download(platform, download, monkeypatch):
    others = tuple(each for each in PLATFORMS if each is not platform)
    monkeypatch.setattr("grader.platforms.download.PLATFORMS", others)
    files = work_on(platform)
    if not any("/" in name for name in files):  # Loose files alone would be no class at all.
        files["someone/double.py"] = RIGHT
    with open_roster(download(files), CLUES) as roster:
        assert roster.platform is None


@pytest.mark.parametrize("paths", PLAIN_CLASSES, ids=lambda paths: paths[0])
def test_no_platform_claims_plain_folders(paths, download):
    with open_roster(download(dict.fromkeys(paths, RIGHT)), CLUES) as roster:
        assert roster.platform is None
        assert [each.id for each in roster.submissions] == [path.split("/")[0] for path in paths]


@each_of(each for each in PLATFORMS if each.gradebook)
def test_no_other_platform_claims_a_gradebook(platform):
    header = SAMPLES[platform.name].gradebook[0]
    assert [e for e in PLATFORMS if e.gradebook and e.gradebook.is_header(header)] == [platform]


@each_of(PLATFORMS)
def test_marks_and_pages_go_back(platform, tmp_path):
    sample = SAMPLES[platform.name]
    right, wrong = sample.files
    book = sample.gradebook and saved(tmp_path / "grades.csv", as_csv(sample.gradebook))
    source = saved(tmp_path / "download.zip", work_on(platform))
    graded = by_api(doubling(tmp_path / "course", {}), source, gradebook=book)
    assert graded.points() == {right: 2, wrong: 0}
    assert (graded.out / "upload/grades.csv").exists() == bool(platform.gradebook)
    assert (graded.out / "upload/feedback.zip").exists() == bool(platform.feedback_name)
    if platform.gradebook:
        assert column(uploaded(graded), sample.marks) == {int(right): "10", int(wrong): "0"}
        before = rows_of(book.read_bytes())
        assert [row[:2] for row in uploaded(graded)] == [row[:2] for row in before]
    if platform.feedback_name:
        assert sorted(feedback(graded).values()) == sorted(map(graded.html, sample.files))
