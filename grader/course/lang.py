"""Reads a course's `lang` alone, so that even a faulty course is told of in its language."""

import re
from pathlib import Path

from grader.course import document
from grader.errors import CourseError
from grader.text import decode
from grader.wording import message

_MOST_BYTES = 2 << 20
_LINE = re.compile(r"""^["']?lang["']?[^\S\n]*:[^\S\n]*["']?(\w+)""", re.MULTILINE)


def declared_lang(tasks_file: Path) -> str | None:
    with tasks_file.open("rb") as file:
        text = decode(file.read(_MOST_BYTES)) or ""
    if "lang" not in text:
        return None
    try:
        tree, _ = document.parse(text, tasks_file.name, message("shrink_tasks"))
    except CourseError:
        tree = None
    if isinstance(tree, dict) and "lang" in tree:
        return str(tree["lang"])
    return found[1] if (found := _LINE.search(text)) else None
