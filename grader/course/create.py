"""Writes a small course to start from."""

import secrets
from pathlib import Path

from grader.course.sample_words import in_language
from grader.course.schema import SCHEMA_FILE, schema_text
from grader.errors import GraderError

_SAMPLE = Path(__file__).with_name("sample")


def create_course(folder: Path, lang: str = "en") -> None:
    """Writes the sample course with a seed of its own, unless that would overwrite a file."""
    if not _SAMPLE.is_dir():
        raise GraderError("This copy of the grader was packed without the sample course.")
    files = {
        path.relative_to(_SAMPLE).as_posix(): in_language(path.read_text("utf-8"), lang)
        for path in _SAMPLE.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    files["tasks.yaml"] = files["tasks.yaml"].replace("SEED_GOES_HERE", secrets.token_hex(16))
    files[SCHEMA_FILE] = schema_text()
    if taken := sorted(name for name in files if (folder / name).exists()):
        raise GraderError(f"{folder / taken[0]} exists already. Nothing was written.")
    if not (folder / ".gitignore").exists():
        files[".gitignore"] = "/.grader/\n/reports/\n__pycache__/\n"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8", newline="\n")
