"""Which sources go to the compiler: the student's that are needed, and our own."""

import os
import re
from importlib.resources import files as package_files

from grader.languages.java.text import java_code, java_types

_EXTENDS = re.compile(r"\bclass\s+\w+\s+extends\s+(\w+)")
_SCHOOL_BASE = re.compile(r"(aoc|advent)\w*|\w*\d{4}", re.IGNORECASE)


def own_source(name: str) -> str:
    return package_files(__package__).joinpath("inside", name).read_text("utf-8")


def needed_sources(files: dict[str, bytes], entry: str) -> dict[str, str]:
    """Returns the entry first, then the files whose types it names, and so on."""
    # No others, so that a broken file beside the entry does no harm.
    texts = {
        path: data.decode(errors="replace")
        for path, data in files.items()
        if path.lower().endswith((".java", ".java.txt"))
    }
    codes = {path: java_code(text) for path, text in texts.items()}
    # Where a class exists twice, as in one project a task, the copy nearest the entry counts.
    nearest_last = sorted(codes, key=lambda p: (len(os.path.commonpath([p, entry])), -len(p)))
    homes = {name: path for path in (*nearest_last, entry) for name in java_types(codes[path])}
    needed = [entry]
    for path in needed:
        own = set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", codes[path]))
        own |= set(re.findall(r"\bimport\s+javax?\.[\w.]*\.(\w+)", codes[path]))
        names = sorted(set(re.findall(r"\w+", codes[path])) - own)
        needed += {homes[n]: None for n in names if n in homes and homes[n] not in needed}
    chosen = {path: texts[path] for path in needed}
    for path in needed:
        for base in _EXTENDS.findall(codes[path]):
            if base not in homes and _is_school_base(base, codes[path]):
                package = "".join(re.findall(r"\bpackage\s+[\w.]+\s*;", codes[path])[:1])
                chosen[f"{base}.provided"] = package + own_source("Base.java").replace("Base", base)
    return chosen


def _is_school_base(name: str, code: str) -> bool:
    if re.search(rf"\b(class\s+|import\s[\w.]+\.){name}\b", code):
        return False
    is_library = name in ("Thread", "Object") or name.endswith(("Exception", "Error"))
    return bool(_SCHOOL_BASE.fullmatch(name)) or ("inputLines" in code and not is_library)
