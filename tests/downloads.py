"""Builds platforms' downloads and gradebooks. All names are made up."""

import csv
import io
import json
import zipfile

from support import Graded

import grader

HEADERS = {
    "en": "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments",
    "de": "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,"
    "Bewertung kann geändert werden,"
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar",
}
USUAL = {
    "en": ("Participant ", "Submitted for grading", "10.00", "Yes"),
    "de": ("Teilnehmer/in", "Zur Bewertung abgegeben", "10,00", "Ja"),
}
TIMES = {"en": "Tuesday, 2 December 2025, 10:37 AM", "de": "Dienstag, 2. Dezember 2025, 10:37"}
NOTHING = {"status": "No submission - Assignment is overdue by: 2 days", "time": "-"}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(zipped(content) if isinstance(content, dict) else content)
    return path


def moodle(name, number, file="double.py"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def as_csv(rows, separator=",", encoding="utf-8-sig", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def rows_of(data, separator=",", encoding="utf-8-sig"):
    return list(csv.reader(io.StringIO(data.decode(encoding), newline=""), delimiter=separator))


def worksheet(students, lang="en", maximum=None, scale=None, blind=False):
    """The rows. A student is their number with a name, or with a dict of cells."""
    prefix, status, usual_maximum, yes = USUAL[lang]
    rows = [HEADERS[lang].split(",")]
    for number, given in students.items():
        cell = (given if isinstance(given, dict) else {"name": given}).get
        row = [f"{prefix}{number}", cell("name"), cell("status", status), cell("team", "")]
        row += [cell("mark", ""), scale or maximum or usual_maximum, cell("open", yes)]
        rows.append([*row, cell("time", TIMES[lang]), "-", cell("comment", "")])
    rows[0][5] = "Scale" if scale else rows[0][5]
    dropped = {1} if blind else set()
    dropped |= set() if any(row[3] for row in rows[1:]) else {3}
    return [[cell for n, cell in enumerate(row) if n not in dropped] for row in rows]


def canvas_book(students, columns=("Essay (5500)", "Doubling (5501)"), possible="10.00"):
    """The rows. A student is their id with a name, and what stands in the last assignment."""
    others = ["3.00"] * (len(columns) - 1)
    return [
        ["Student", "ID", "SIS Login ID", "Section", *columns, "Current Score"],
        ["", "", "", "", *["Manual Posting"] * len(columns), ""],
        ["    Points Possible", "", "", "", *[possible] * len(columns), "(read only)"],
        *([name, str(n), f"u{n}", "A", *others, mark, ""] for n, (name, mark) in students.items()),
    ]


def column(rows, title):
    """By the digits in which the row's id ends."""
    at, ids = rows[0].index(title), rows[0].index("ID") if "ID" in rows[0] else 0
    return {int(n): row[at] for row in rows[1:] if (n := "".join(filter(str.isdigit, row[ids])))}


def by_api(course, source=None, lang=None, **options):
    """Much quicker than a process of its own."""
    results = grader.grade(grader.load_course(course), source, jobs=1, trust=True, **options)
    grader.write_reports(results, course / "reports", lang=lang)
    warnings = json.loads((course / "reports/results.json").read_text())["warnings"]
    return Graded.read(course / "reports", "\n".join(warnings))


def uploaded(graded, name="grades.csv", **form):
    return rows_of((graded.out / "upload" / name).read_bytes(), **form)


def feedback(graded):
    with zipfile.ZipFile(graded.out / "upload/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
