"""A class that has a little of everything that a run can store."""

from downloads import NOTHING, as_csv, moodle, saved, worksheet
from support import DOUBLE_YAML, RIGHT, WRONG, doubling

YAML = DOUBLE_YAML.replace("title: Doubling", "title: {en: Doubling, de: Verdoppeln}").replace(
    "      - id: double\n", "      - id: double\n        title: {en: Twice, de: Zweimal}\n"
) + ("deadline: 2025-12-02 23:59\ntimezone: Europe/Berlin\nlate_penalty: {percent: 10, per: day}\n")
TEACHERS_FILES = {
    "overrides.yaml": "Ben Berg: {comment: Nearly.}\nDora Dahl: {total: 1.5}\n",
    "reference/double/hints.en.md": "## double\n1. Add it to itself.\n",
    "reference/double/hints.de.md": "## double\n1. Addiere sie zu sich selbst.\n",
}
PEOPLE = {
    1: {"name": "Ada Alt", "team": "Rot", "time": "Thursday, 4 December 2025, 10:37 AM"},
    2: {"name": "Ben Berg", "team": "Blau"},
    3: {"name": "Cem Can", "team": "Blau"},
    4: {"name": "Dora Dahl", "team": "Gelb"},
    5: {"name": "Emil Ek", "team": "Grau"},
    6: {"name": "Fay Falk", "team": "Lila"} | NOTHING,
}
DOWNLOAD = {
    moodle("Rot", 51): RIGHT,
    moodle("Blau", 52): WRONG,
    moodle("Gelb", 53): "def double(n):\n    return n // 0\n",
    moodle("Grau", 54, "double.pdf"): b"%PDF-1.7",
}


def full_course(root):
    """Returns the course, its Moodle download and its gradebook."""
    return (
        doubling(root / "course", {}, YAML, **TEACHERS_FILES),
        saved(root / "download.zip", DOWNLOAD),
        saved(root / "grades.csv", as_csv(worksheet(PEOPLE))),
    )
