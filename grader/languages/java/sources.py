"""Which sources go to the compiler: the student's that are needed, and our own."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from importlib.resources import files as package_files

from grader.languages.java.tree import (
    TYPES,
    identifiers,
    imported,
    java_tree,
    simple_name,
    top_types,
)
from grader.languages.syntax import field, find, inside, text

_LIBRARY = ("java.", "javax.")
_SCHOOL_BASE = re.compile(r"(aoc|advent)\w*|\w*\d{4}", re.IGNORECASE)


def own_source(name: str) -> str:
    return package_files(__package__).joinpath("inside", name).read_text("utf-8")


def needed_sources(
    files: dict[str, bytes], entry: str, also: Collection[str] = ()
) -> dict[str, str]:
    """Returns what the entry needs, and a stand-in for the school's base class if it is absent."""
    texts = {path: data.decode(errors="replace") for path, data in files.items() if _is_java(path)}
    chosen = used_sources(texts, entry, also)
    present = {name for source in texts.values() for name in top_types(source)}
    for source in list(chosen.values()):
        for base in sorted(set(_bases(source)) - present - _own_types(source)):
            if _is_school_base(base, source):
                packages = (e for e in inside(java_tree(source)) if e.type == "package_declaration")
                stand_in = own_source("Base.java").replace("Base", base)
                chosen[f"{base}.provided"] = text(next(packages, None)) + stand_in
    return chosen


def used_sources(
    sources: Mapping[str, str], entry: str, also: Collection[str] = ()
) -> dict[str, str]:
    """Returns the entry first, then the files of the types in `also`, then those that they name."""
    # No others, so that a broken file beside the entry does no harm.
    # Where a class exists twice, as in one project a task, the copy nearest the entry counts.
    paths = filter(_is_java, sources)
    nearest_last = sorted(paths, key=lambda p: (len(os.path.commonpath([p, entry])), -len(p)))
    homes = {name: path for path in (*nearest_last, entry) for name in top_types(sources[path])}
    needed = list(dict.fromkeys([entry, *(homes[name] for name in also if name in homes)]))
    for path in needed:
        library = (name for _, name in imported(sources[path]) if name.startswith(_LIBRARY))
        own = _own_types(sources[path]) | {name.rpartition(".")[2] for name in library}
        names = sorted(identifiers(sources[path]) - own)
        needed += {homes[n]: None for n in names if n in homes and homes[n] not in needed}
    return {path: sources[path] for path in needed}


def _is_java(path: str) -> bool:
    return path.lower().endswith((".java", ".java.txt"))


def _own_types(source: str) -> set[str]:
    return {field(node, "name") for node in find(java_tree(source), *TYPES)}


def _bases(source: str) -> Iterator[str]:
    for clause in find(java_tree(source), "superclass"):
        yield from (simple_name(e) for e in inside(clause) if e.type == "type_identifier")


def _is_school_base(name: str, source: str) -> bool:
    if any(path.endswith(f".{name}") for _, path in imported(source)):
        return False
    is_library = name in ("Thread", "Object") or name.endswith(("Exception", "Error"))
    has_lines = "inputLines" in identifiers(source)
    return bool(_SCHOOL_BASE.fullmatch(name)) or (has_lines and not is_library)
