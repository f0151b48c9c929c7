"""Which source files use which, in any language."""

import posixpath
from collections.abc import Mapping
from functools import lru_cache

from grader.languages.protocol import Reader, Sources
from grader.languages.registry import is_source, language_of
from grader.text import stem_of


def with_imports(files: Mapping[str, bytes], *entries: str) -> dict[str, bytes]:
    """Returns the entries, the sources that they import, those that these import, and so on."""
    sources = {p: data.decode(errors="replace") for p, data in files.items() if is_source(p)}
    needed = list(entries)
    for user in needed:
        needed += [path for path in sources if path not in needed and _imports(user, path, sources)]
    return {path: files[path] for path in needed}


def _imports(user: str, path: str, sources: Sources) -> bool:
    """Returns whether a file names another with each folder on its way, or needs it for that."""
    *folders, name = path.removeprefix(posixpath.dirname(user) + "/").split("/")
    reader = language_of(path).reader
    is_on_the_way = "/" in path and not reader.may_be_entry(name)
    is_reached = reader.used_names(sources[user]).issuperset(folders)
    return is_reached and (is_on_the_way or uses(user, path, sources))


def uses(user: str, path: str, sources: Sources) -> bool:
    """Returns whether a file uses another. Another version of itself does not count."""
    reader = language_of(path).reader
    if language_of(user).reader is not reader:
        return False
    (names, _), (own, used) = (_names(reader, stem_of(p), sources[p]) for p in (path, user))
    return names.isdisjoint(own) and not names.isdisjoint(used)


@lru_cache(maxsize=2048)
def _names(reader: Reader, stem: str, source: str) -> tuple[set[str], set[str]]:
    """Returns the names by which others refer to a file, and those by which it refers to others."""
    return set(reader.declared(source) or [stem]), reader.used_names(source)
