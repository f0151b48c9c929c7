"""What file names and `#include` lines tell. All else is left to the compiler."""

import posixpath
import re

from grader.languages.protocol import Reader

CPP_SOURCES = (".cpp", ".cc", ".cxx")
CPP_HEADERS = (".hpp", ".hh", ".hxx")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"(?:[^"\n]*/)?([^"\n./]+)', re.MULTILINE)


class CReader(Reader):
    def used_names(self, source: str) -> set[str]:
        """Returns the stems of the included files: `list.h` stands for `list.c` too."""
        return set(_INCLUDE.findall(source))

    def may_be_entry(self, name: str) -> bool:
        return suffix_of(name) not in (".h", *CPP_HEADERS)

    def is_support(self, path: str, source: str) -> bool:
        return not self.may_be_entry(path)


def suffix_of(path: str) -> str:
    """Returns a file's ending in lower case, without one that an editor added."""
    return posixpath.splitext(path.casefold().removesuffix(".txt"))[1]
