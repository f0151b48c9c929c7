"""Recognises what a handout brought along, which is not yet a student's work."""

import posixpath
import re
from collections.abc import Collection

from grader.intake.submission import Contents
from grader.java_text import java_code

KEY_FILE = "practice/answer-key.json"
CHECK_MARK = b"Runs your solutions on the practice set."
_PYTHON_NOISE = re.compile(r'(?s)""".*?"""|#[^\n]*')
_PYTHON_EMPTY = re.compile(r"\s*(def|class)\s.*:|\s+(raise NotImplementedError.*|pass)")
_JAVA_EMPTY = re.compile(
    r"throw\s+new\s+UnsupportedOperationException\s*\(\s*\)\s*;"
    r"|\b(import|package)\s[^;]*;|\b(readInput|printInput)\s*\(\s*\)\s*;"
)


def is_untouched(path: str, source: str, starters: Collection[bytes]) -> bool:
    """Whether a file is a starter of the teacher's, or holds only functions not yet written."""
    if any(_lines(source) == _lines(each.decode(errors="replace")) for each in starters):
        return True
    if ".java" in path.lower():
        code = java_code(source) if "UnsupportedOperationException" in source else ";"
        return ";" not in _JAVA_EMPTY.sub("", code)
    if "NotImplementedError" not in source:
        return False
    lines = _lines(_PYTHON_NOISE.sub("", source))
    return lines == ["raise NotImplementedError"] or all(map(_PYTHON_EMPTY.fullmatch, lines))


def _lines(source: str) -> list[str]:
    """Indentation stays, as mending it may be the whole task."""
    return [line.rstrip() for line in source.split("\n") if line.strip()]


def without_handout(contents: Contents) -> Contents:
    """Students hand in their whole copy. Its tools would look like work that fits no task."""
    roots = [path.removesuffix(KEY_FILE) for path in contents.files if path.endswith(KEY_FILE)]
    folders = tuple(f"{root}{name}/" for root in roots for name in ("practice", "tasks", "reports"))

    def is_ours(path: str, data: bytes) -> bool:
        name = posixpath.basename(path)
        if name == "Check.java":
            return CHECK_MARK in data
        return path.startswith(folders) and not name.endswith((".py", ".java"))

    files = {path: data for path, data in contents.files.items() if not is_ours(path, data)}
    return Contents(files, contents.unreadable, contents.refusal)
