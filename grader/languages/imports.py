"""Which source files use which, in any language."""

from collections.abc import Iterable, Mapping

from grader.languages.protocol import Sources
from grader.languages.registry import is_source, language_of
from grader.text import stem_of


def is_helper(path: str, users: Iterable[str], sources: Sources) -> bool:
    """Returns whether another file uses this one. Another version of it does not count."""
    is_support = language_of(path).reader.is_support(path, sources[path])
    return is_support or any(_uses(user, path, sources) for user in users)


def with_imports(files: Mapping[str, bytes], entry: str) -> dict[str, bytes]:
    """Returns the entry, the sources and packages that it uses, those that they use, and so on."""
    sources = {
        path: data.decode(errors="replace") for path, data in files.items() if is_source(path)
    }
    needed = [entry]
    for user in needed:
        used = language_of(user).reader.used_names(sources[user])
        needed += [
            path
            for path in sources
            if path not in needed and (_uses(user, path, sources) or path.partition("/")[0] in used)
        ]
    return {path: files[path] for path in needed}


def _uses(user: str, path: str, sources: Sources) -> bool:
    reader = language_of(path).reader
    if language_of(user).reader is not reader:
        return False
    names, own = (set(reader.declared(sources[p]) or [stem_of(p)]) for p in (path, user))
    return names.isdisjoint(own) and not names.isdisjoint(reader.used_names(sources[user]))
