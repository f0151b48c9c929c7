"""Writes the `tasks.yaml` for exercises that were moved in."""

import json
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from grader.course.schema import SCHEMA_FILE
from grader.languages.suites import Exercise, Selection
from grader.wording import Wording

_SECONDS = 5
"""More than the default, since tests were not written with a limit in mind."""


def tasks_text(title: str, exercises: Sequence[Exercise], words: Wording) -> str:
    packages = sorted(set().union(*(each.packages for each in exercises)))
    lines = [f"# yaml-language-server: $schema={SCHEMA_FILE}", f"title: {_quoted(title)}"]
    lines += [f"lang: {words.lang}"] * (words.lang != "en")
    lines += [f"packages: [{', '.join(map(_quoted, packages))}]"] * bool(packages)
    lines += [f"limits: {{time: {_SECONDS}}} # {words('move_comment_time')}", "tasks:"]
    for exercise in exercises:
        lines += [f"  - id: {_quoted(exercise.id)}", "    parts:", "      - id: tests"]
        lines += ["        groups:", *(f"          - {each}" for each in _groups(exercise.groups))]
    return "\n".join(lines) + "\n"


def _groups(groups: Sequence[Selection]) -> Iterator[str]:
    taken: set[str] = set()
    for group in groups:
        name = re.sub(r"[^\w.-]+", "-", group.name).strip(".-")[:58] or "tests"
        names = (f"{name}-{n}" if n > 1 else name for n in range(1, len(groups) + 1))
        taken.add(id_ := next(each for each in names if each not in taken))
        fields = {"id": _quoted(id_)}
        fields |= {"title": _quoted(group.title)} if group.title not in ("", id_) else {}
        fields |= {"points": _points(group.points), "visible": json.dumps(group.visible)}
        fields |= {"tests": _quoted(group.tests)}
        yield "{" + ", ".join(f"{name}: {value}" for name, value in fields.items()) + "}"


def _points(points: Fraction) -> str:
    decimal = f"{float(points):.6f}".rstrip("0").rstrip(".")
    return decimal if Fraction(decimal) == points else str(points)


def _quoted(text: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z_][\w./-]*", text)
    is_word = text.lower() in ("null", "true", "false", "yes", "no", "on", "off")
    return text if is_plain and not is_word else json.dumps(text, ensure_ascii=False)
