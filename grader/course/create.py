"""Writes a small course to start from."""

import os
import secrets
from pathlib import Path

from grader.course.sample_words import in_language
from grader.course.schema import SCHEMA_FILE, schema_text
from grader.errors import GraderError
from grader.wording import told
from grader.writing.files import create_files

IGNORED = "/.grader/\n/reports/\n__pycache__/\n"
_SAMPLE = Path(__file__).with_name("sample")


def create_course(folder: Path, lang: str = "en") -> None:
    """Writes the sample course with a seed of its own, unless that would overwrite a file."""
    if not _SAMPLE.is_dir():
        raise GraderError(told("sample_not_packed"))
    files = {
        path.relative_to(_SAMPLE).as_posix(): in_language(path.read_text("utf-8"), lang)
        for path in _SAMPLE.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    files["tasks.yaml"] = files["tasks.yaml"].replace("SEED_GOES_HERE", secrets.token_hex(16))
    files[SCHEMA_FILE] = schema_text()
    if not os.path.lexists(folder / ".gitignore"):
        files[".gitignore"] = IGNORED
    create_files(folder, {name: text.encode() for name, text in files.items()})
