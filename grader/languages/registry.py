"""The languages that there are, and which of them a file is in."""

import re
from functools import lru_cache

from grader.execution.model import Program, Runtime
from grader.languages.c.language import CPP, C
from grader.languages.java.language import JAVA
from grader.languages.protocol import Language
from grader.languages.python.language import PYTHON

LANGUAGES: tuple[Language, ...] = (PYTHON, JAVA, C, CPP)
"""The first is the one in which a course's own tools are written."""
HOSTS = tuple((language.name, language.host) for language in LANGUAGES)
_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
_SUFFIXES = "|".join(map(re.escape, _BY_SUFFIX))
_SOURCE = re.compile(
    rf"(?P<stem>.*?)(?P<suffix>{_SUFFIXES})((?P=suffix)|\.txt|\.json)?",
    re.IGNORECASE | re.DOTALL,
)


def is_source(path: str) -> bool:
    return _SOURCE.fullmatch(path) is not None


def without_suffix(path: str) -> str:
    """Returns the path without a language's ending, and without one that an editor added."""
    return found["stem"] if (found := _SOURCE.fullmatch(path)) else path


@lru_cache(maxsize=4096)
def language_of(path: str) -> Language:
    """Returns the file's language, or the first one if it is no source."""
    found = _SOURCE.fullmatch(path)
    return _BY_SUFFIX[found["suffix"].casefold()] if found else LANGUAGES[0]


def suffix_for(text: str) -> str | None:
    """Returns the ending for nameless code, by the last language that recognises it."""
    return next((e.suffixes[0] for e in reversed(LANGUAGES) if e.reader.recognises(text)), None)


def notebook_ending(path: str, data: bytes) -> str:
    """Returns the ending that a file lacks if it is a notebook all the same, or else ""."""
    found = (each for each in LANGUAGES if not is_source(path) and each.from_notebook(path, data))
    return next((each.suffixes[-1] for each in found), "")


def short_versions(runtime: Runtime) -> dict[str, str]:
    """Returns each present language's version, as far as it decides what code may use."""
    found = dict(runtime.versions)
    return {e.name: e.short_version(found[e.name]) for e in LANGUAGES if e.name in found}


def program_of(files: dict[str, bytes], entry: str, functions: tuple[str, ...] = ()) -> Program:
    return Program(files, entry, language_of(entry).name, functions)
