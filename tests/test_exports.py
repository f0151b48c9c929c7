"""What holds for every export. A new export needs one entry in SAMPLES."""

import csv
import io
import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from grader.exports.protocol import Audience
from grader.exports.registry import EXPORTS
from grader.results.store import load_run
from grader.wording import LANGS, Wording

HOSTILE = ('<b a="1">&amp;</b>]]>', '=1+1,"x";y', "a\r\nb\x00\x1b[2J\ufffe", "Ümit \u202e 🙂")


def csv_texts(data, lang):
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    rows = list(csv.reader(text, delimiter=";" if lang == "de" else ","))
    assert len({len(row) for row in rows}) == 1
    cells = [cell for row in rows for cell in row]
    assert not any(cell.startswith(("=", "+", "@")) for cell in cells)
    return cells


def json_texts(data, lang):
    def within(value):
        if not isinstance(value, dict | list):
            return [str(value)]
        items = value.values() if isinstance(value, dict) else value
        return [text for item in items for text in within(item)]

    return within(json.loads(data))


def xml_texts(data, lang):
    elements = ElementTree.fromstring(data).iter()
    return [text for each in elements for text in (each.text or "", *each.attrib.values())]


class Sample(NamedTuple):
    read: Callable[[bytes, str], list[str]]
    """Gives each text of the file, as its usual reader sees it."""
    says: dict[str, str]
    """Something that the file holds, for each language."""


SAMPLES = {
    "grades.csv": Sample(csv_texts, {"en": "1.6", "de": "1,6"}),
    "results.json": Sample(json_texts, dict.fromkeys(LANGS, "wrong_answer")),
    "junit.xml": Sample(xml_texts, {"en": "Wrong answer", "de": "Falsche Antwort"}),
    "gradescope.json": Sample(json_texts, {"en": "Twice", "de": "Zweimal"}),
}
each_export = pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export.file)
each_lang = pytest.mark.parametrize("lang", LANGS)


def texts(export, results, lang):
    return SAMPLES[export.file].read(export.write(results, Audience(Wording(lang))), lang)


def test_every_export_has_a_sample():
    assert sorted(export.file for export in EXPORTS) == sorted(SAMPLES)


@each_export
@each_lang
def test_a_stored_run_gives_the_same_bytes(export, lang, full_run):
    results, out = full_run
    audience, loaded = Audience(Wording(lang)), load_run(out)
    for first in range(len(results.students)):  # An export may be of the first student alone.
        fresh, stored = (replace(run, students=run.students[first:]) for run in (results, loaded))
        assert export.write(stored, audience) == export.write(fresh, audience)


@each_export
def test_every_run_writes_the_exports_that_are_reports(export, full_run):
    results, out = full_run
    assert (out / export.file).exists() == export.is_report
    if export.is_report:
        assert (out / export.file).read_bytes() == export.write(results, Audience(Wording("en")))


@each_export
@each_lang
def test_it_is_written_for_each_language(export, lang, full_run):
    wanted = SAMPLES[export.file].says[lang]
    assert any(wanted in text for text in texts(export, full_run[0], lang))


@each_export
@each_lang
@pytest.mark.parametrize("name", HOSTILE, ids=["markup", "formula", "controls", "unicode"])
def test_a_hostile_name_stays_text(export, lang, name, full_run):
    def named(text):
        student = full_run[0].by_id["2"]
        tasks = tuple(replace(task, title=text) for task in student.tasks)
        student = replace(student, name=text, team=text, comment=text, tasks=tasks)
        return texts(export, replace(full_run[0], students=(student,)), lang)

    harmless, hostile = named("Harmless"), named(name)
    places = [place for place, text in enumerate(harmless) if "Harmless" in text]
    assert places
    for place, (expected, got) in enumerate(zip(harmless, hostile, strict=True)):
        if place not in places:
            assert got == expected
        elif name.isprintable():
            assert name in got
